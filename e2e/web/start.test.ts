import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { pdfOf } from "../../src/documents/files.fixture.js";
import type { Received } from "../../src/models/server.fixture.js";
import { buildCardReply, buildOutlineReply } from "../../src/scenario/draft/replies.fixture.js";
import { mock, steady } from "../mock.fixture.js";
import { served, TOKEN, WELL } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const BRIEF = "The well runs dry every August. The Orchard wants equal shares. The Households want to pay by use.";
const CLAUSE = "The lease has no break clause.";

function drafting(request: Received): string {
  const at = WELL.actors.findIndex(({ name }) => request.prompt.includes(`The party is ${name}.`));
  if (at >= 0) {
    const concerns = WELL.actors[at].concerns.map(({ text }) => ({
      topic: 1,
      option: at + 1,
      side: "for",
      text,
      quotation: "",
    }));
    return JSON.stringify(buildCardReply([{ points: { [at + 1]: 10 } }], { concerns }));
  }
  if (!request.prompt.includes("Outline the negotiation")) return steady(request);
  const topics = WELL.topics.map(({ question, options }) => ({ question, options: Object.values(options) }));
  const parties = WELL.actors.map(({ name, stance }) => ({ name, wants: stance }));
  return JSON.stringify(buildOutlineReply({ title: WELL.title, situation: WELL.situation, topics, parties }));
}

function objecting(request: Received): string {
  if (!request.prompt.includes(CLAUSE) || !request.prompt.includes('"quotation"')) return steady(request);
  const objection = "We could never leave under that lease.";
  return JSON.stringify({ objections: [{ quotation: CLAUSE, objection, fix: "Ask for one." }] });
}

describe("starting in the browser", () => {
  it("takes a paragraph to a report, through forms that show their errors and outlast a reload", async () => {
    const model = await mock(drafting);
    const server = await served([...model.free, "--models", "openai-compatible:mock-1b"]);
    const { page, press, follow, fill, see, unfold, audit } = await visit(server.url, { refused: ["/check"] });
    await see(/Your text is sent to/);
    await see(/About \d+ (second|minute)/);
    await see("The AI summit of 2026");

    await follow(/^Rehearse a decision/);
    await fill("The decision", BRIEF);
    await page.reload();
    await audit("rehearse");
    const asked = model.holdAt(1);
    await press("Draft the scenario");
    await asked;
    await see("Who has a stake");
    await audit("drafting");
    await press("Pause");
    model.release();
    await press("Resume");
    await see("A model wrote the first draft");
    await see("The Orchard wants equal shares.");
    await see("Inferred");
    await audit("draft");

    const orchard = page.getByRole("group", { name: "Orchard", exact: true });
    await orchard.getByLabel("Stance").fill("");
    await orchard.getByLabel("Stance").blur();
    await orchard.getByText("“Stance” is empty. Fill it in.").waitFor();
    await see("1 thing to complete or correct");
    await unfold("1 concern");
    await unfold("Limits and secrets");
    await unfold("Character");
    await audit("cast");
    await orchard.getByLabel("Stance").fill("Our pears need water.");
    await orchard.getByLabel("Name", { exact: true }).fill("Pear growers");
    await page.keyboard.press("Tab");
    await page.reload();
    await page.getByLabel("Model").selectOption({ label: "mock-1b" });
    await see(/\d+ requests/);
    await press("Run");

    await follow("Read the report");
    await page.locator(".embedded").getByText("Pear growers").first().waitFor();
    const [run] = (await server.get("/runs")).body;
    const [started] = await server.operator.stored((store) => store.log(run.id));
    expect(started).toMatchObject({
      scenario: { actors: [{ name: "Pear growers", stance: "Our pears need water." }, { name: "Households" }] },
      settings: { model: "openai-compatible:mock-1b" },
    });
    const [download] = await Promise.all([page.waitForEvent("download"), press(/resolution\.md/)]);
    expect(readFileSync(await download.path(), "utf8")).toContain("Pear growers");
    await follow("Library");
    await see(/^Scenario ·/);
    await audit("runs");
  });

  it("challenges a PDF, and gives a memo that quotes it", async () => {
    const server = await served((await mock(objecting)).free);
    const { page, press, follow, fill, see, audit } = await visit(server.url, { refused: ["/check"] });
    await follow(/^Challenge a document/);
    const add = (name: string, buffer: Buffer) =>
      page.getByLabel("Add the documents").setInputFiles({ name, buffer, mimeType: "application/pdf" });
    await add("lease.pdf", Buffer.from("%PDF-1.7 and then nothing"));
    await page.getByRole("alert").getByText("lease.pdf").waitFor();
    await add("lease.pdf", await pdfOf([[CLAUSE]]));
    await page.getByRole("alert").waitFor({ state: "detached" });
    await fill("What is to be decided?", "Should we sign the lease?");
    await fill("Who should read it?", "Legal, Finance, Operations");
    await audit("challenge");
    await press("Start the challenge");
    await see("Read the memo");
    await audit("deliberation");
    await follow("Read the memo");
    await page.locator(".memo blockquote", { hasText: CLAUSE }).first().waitFor();
    await see("We could never leave under that lease.");
    expect(await page.locator(".memo h2").first().innerText()).toMatch(/findings? that matters? most$/);
    await audit("memo");
  });

  it("opens a scenario file as Windows saves it, and names the line of a fault", async () => {
    const server = await served(["--model", "none"]);
    const { page, press, fill, see, audit } = await visit(`${server.url}/app/scenario`, {
      refused: ["/scenarios/"],
    });
    const text = JSON.stringify({ ...WELL, title: "Le puits du café", ronds: 2 }, null, 1).replaceAll("\n", "\r\n");
    const buffer = Buffer.from(`\uFEFF${text}`, "utf16le");
    await page.getByLabel("Open a file").setInputFiles({ name: "well.json", mimeType: "text/plain", buffer });
    await press(/“Ronds” is not a key here/);
    await see(new RegExp(`Line ${text.split("\n").length - 1}: .*ronds.*rounds`));
    await expect.poll(() => page.evaluate("getSelection().toString()")).toBe(' "ronds": 2');
    await audit("yaml");
    await fill("The scenario, as YAML", text.replace("ronds", "turns"));
    await press("Forms");
    expect(await page.getByLabel("Title").inputValue()).toBe("Le puits du café");
    await press("Remove option 2");
    await press("Undo");
    expect(await page.getByLabel("Option 2", { exact: true }).inputValue()).toBe("Shares by use");
    await see("A deal is possible");
  });

  it("asks for a token where the server needs one, and says what is not there", async () => {
    const server = await served(["--model", "none"], { token: TOKEN });
    const refused = ["/models", "/runs", "/library"];
    const { page, press, fill, see, audit } = await visit(`${server.url}/app/runs`, { refused });
    await fill("Token", "not-the-token");
    await press("Sign in");
    await see("That is not one of this server's tokens.");
    await audit("sign-in");
    await fill("Token", TOKEN);
    await page.keyboard.press("Enter");
    await see("Your library is empty.");
    await audit("empty");
    await page.goto(`${server.url}/app/runs/zzzzzzzz`);
    await see('There is no run "zzzzzzzz".');
    await audit("missing");
    await page.goto(`${server.url}/app/nowhere`);
    await see("There is no such page");
    await press("Sign out");
    await page.getByLabel("Token").waitFor();
  });
});
