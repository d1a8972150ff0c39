import { expect, test } from "vitest";
import { parse } from "yaml";
import { advise, SITUATION } from "../../src/app/prepare/prepare.fixture.js";
import { pdfOf } from "../../src/documents/files.fixture.js";
import { LABELS } from "../../src/lab/prepare/labels.js";
import type { Received } from "../../src/models/server.fixture.js";
import { mock } from "../mock.fixture.js";
import { served } from "../server.fixture.js";
import { readDownload } from "./browser.fixture.js";
import { visit } from "./page.fixture.js";
import { activate, attach, type Way } from "./ways.fixture.js";

const MARKUP = "<u id=planted>&amp;</u>";
const NOTES = `The unit at Mill Lane is free from May. ${MARKUP}`;
const QUESTION = "What would you do without a deal?";
const ENTRY = "Middle rent and a middle lease";
const KEY = "a-key-of-the-tests-0123456789";

type Visitor = Awaited<ReturnType<typeof visit>>;

function adviseWithSources(request: Received): string {
  const reply = advise(request).replace("My bank is pressing me.", `My bank ${MARKUP} is pressing me.`);
  if (!reply.includes("Trade years for rent.")) return reply;
  const advice = JSON.parse(reply);
  const [summary] = advice.claims;
  const ladder = [{ term: "Rent", open: "Low rent", aim: "Low rent, for a long lease", limit: "Middle rent" }];
  const claims = [
    summary,
    { ...summary, section: "objections", lead: "Dunn", text: "Expect to hear about the term.", sources: ["R1.2"] },
    { ...summary, section: "withhold", text: `Keep the other unit to yourself. ${MARKUP}`, sources: ["D1"] },
  ];
  return JSON.stringify({ ...advice, claims, ladder });
}

async function attachPdf({ page }: Visitor, by: Way): Promise<void> {
  const file = { name: "notes.pdf", mimeType: "application/pdf", buffer: await pdfOf([[NOTES]]) };
  await attach(page.getByLabel("Add your documents"), file, by);
  await page.getByText("notes.pdf").waitFor();
}

function downloadBrief({ page, press }: Visitor): Promise<string> {
  return readDownload(page, () => press("Download Markdown"));
}

/** Opens on a concession and signs the first draft that it may, which gives the coach something to say. */
async function playToTheCoach({ page, press, fill, see }: Visitor): Promise<void> {
  const [turn, outcome] = ["Your turn", "Outcome"].map((name) => page.getByRole("region", { name }));
  for (;;) {
    await turn.or(outcome).waitFor();
    const [composer] = await turn.elementHandles();
    if (!composer) break;
    const [, worth, fallback] =
      /worth ([\d.]+) to you, and your walk-away value is (\d+)/.exec(await turn.innerText()) ?? [];
    if (/sign/.test(await turn.locator("h2").innerText())) await press(Number(worth) > Number(fallback) ? "Yes" : "No");
    else await fill("What do you say?", ENTRY).then(() => press("Say it"));
    const isSent = composer.waitForElementState("hidden").then(() => true);
    const isAsked = turn
      .getByRole("button", { name: "Confirm" })
      .waitFor()
      .then(
        () => false,
        () => true,
      );
    if (!(await Promise.race([isSent, isAsked]))) await press("Confirm");
    await isSent;
  }
  await see("The turns that cost most");
  await page.getByText("The coach is still").waitFor({ state: "detached" });
  expect(await page.locator(".coach-note").first().innerText()).toMatch(/You said\s+(Middle rent|Yes)/);
}

test.each(["touch", "keyboard"] as const)(
  "by %s, a paragraph and a PDF lead to a brief, a seat and its coach",
  async (by) => {
    const server = await served([...(await mock(adviseWithSources)).free, "--window", "64000"]);
    const visitor = await visit(server.url, { by });
    const { page, press, follow, fill, see } = visitor;
    await fill("The meeting", SITUATION);
    await fill("Who are you in it?", "Marek");
    await fill("Rehearsals", "1");
    await attachPdf(visitor, by);
    await press("Remove notes.pdf");
    await attachPdf(visitor, by);
    await press("Prepare me");
    await fill(QUESTION, "I would retire.");
    await press("Draft the cast");
    await press("Rehearse and write the brief");
    await press("Source 3");
    await page.getByRole("dialog").getByText(NOTES).waitFor();
    await press("Close");
    expect(await downloadBrief(visitor)).toContain("Trade years for rent.");

    await follow("Take the seat");
    await press("Begin the meeting");
    await see("What do you say?");
    if (by === "touch") {
      const question = page.getByRole("region", { name: "Your turn" }).locator("h2");
      for (const part of [page.getByText("read your card"), question, page.getByLabel("What do you say?")]) {
        const { y = -1, height = 0 } = (await part.boundingBox()) ?? {};
        expect([y >= 0, y + height <= 800]).toEqual([true, true]);
      }
    }
    await playToTheCoach(visitor);
    await follow("Your attempts");
    await follow("Brief");
    await see("Trade years for rent.");
  },
);

test("a newcomer brings a key and goes the same way, and no reload, step back, second tab or restart loses a word", async () => {
  const model = await mock((request) =>
    request.headers.authorization === `Bearer ${KEY}`
      ? adviseWithSources(request)
      : { status: 401, body: { error: { message: `Wrong key: ${request.headers.authorization}` } } },
  );
  const flags = ["--window", "64000", "--models", "none"];
  let server = await served(flags);
  const visitor = await visit(server.url, { refused: [server.url] });
  const { page, press, follow, fill, see, unfold, audit } = visitor;
  const countPlanted = () => page.locator("#planted").count();

  /** What was typed in a field is there after a reload, a visit elsewhere, and in a second tab. */
  async function expectKept(label: string, text: string): Promise<void> {
    await fill(label, text);
    await page.reload();
    await page.goto(`${server.url}/app/classes`);
    await page.goBack();
    const second = await page.context().newPage();
    await second.goto(page.url());
    for (const tab of [second, page]) expect(await tab.getByLabel(label, { exact: true }).inputValue()).toBe(text);
    await second.close();
  }

  async function restart(): Promise<void> {
    server.child.kill("SIGKILL");
    await server.ended;
    server = await served(["--window", "64000", "--port", new URL(server.url).port], { as: server.operator });
  }

  await follow("Add a model");
  await page.getByLabel("Provider").selectOption("openai-compatible");
  await fill("Model's name", "mock-70b");
  await fill("Address", model.url);
  await fill("Key, if one is needed", "a-wrong-key-0123456789");
  await press("Test and use it");
  await page.getByRole("alert").getByText("refused the key").waitFor();
  expect(await page.getByRole("alert").innerText()).not.toContain("a-wrong-key");
  await fill("Key, if one is needed", KEY);
  await press("Test and use it");
  await see("mock-70b answered");
  await audit("models");
  await follow("Go to your meeting");

  await fill("Who are you in it?", "Marek");
  await fill("Rehearsals", "1");
  await page.getByLabel("Add your documents").setInputFiles([
    { name: "notes.pdf", mimeType: "application/pdf", buffer: await pdfOf([[NOTES]]) },
    { name: "lease.md", mimeType: "text/plain", buffer: Buffer.from("The lease ends in June.") },
  ]);
  await page.getByLabel("Shared: lease.md").check();
  await expectKept("The meeting", SITUATION);
  await see("notes.pdf");
  await see(/Roughly \d+ requests/);
  await audit("start");
  await press("Prepare me");

  await see("If left blank: You would move.");
  await expectKept(QUESTION, "I would retire.");
  await audit("questions");
  await press("Draft the cast");

  await see("Budget for 1 rehearsal and the brief");
  const claim = page.getByRole("region", { name: "Dunn" }).getByRole("listitem").filter({ hasText: MARKUP });
  await claim.getByText("Guessed").waitFor();
  const id = page.url().split("/").at(-1);
  const path = `/preparations/${id}`;
  expect([(await server.get(path)).body.rehearsals, await countPlanted()]).toEqual([[], 0]);
  await audit("check-cast");
  const held = model.holdAt(4);
  await press("Rehearse and write the brief");
  await held;
  await audit("underway");
  model.release();
  await restart();

  await see(`Keep the other unit to yourself. ${MARKUP}`);
  await unfold(LABELS.method);
  await see("simulated draws of the guesses");
  await audit("brief");
  expect(await downloadBrief(visitor)).toContain("Trade years for rent.");
  const { brief } = (await server.get(path)).body;
  expect(brief.answers).toMatchObject([{ answer: "I would retire." }]);
  const scenario = parse(await (await server.raw(`/runs/${id}/artifacts/scenario.yaml`)).text());
  expect(scenario).toMatchObject({ documents: ["lease.md"], actors: [{ documents: ["notes.pdf"] }, { name: "Dunn" }] });

  await press("Source 3");
  await page.getByRole("dialog").getByText(NOTES).waitFor();
  expect(await countPlanted()).toBe(0);
  await press("Close");
  await press("Source 2");
  await page.locator(".cited").getByText(brief.rehearsals[0].turns[1].text).waitFor();
  await page.getByRole("dialog", { name: "Rehearsal 1, simulated" }).waitFor();
  await press("Close");

  await press("Ask a question");
  await expectKept("Your question", "Should I say so?");
  await see("Roughly 2 requests");
  await audit("ask");
  await press("Ask");
  await see("Yes, tell Dunn.");
  await follow("Library");
  await follow(/^Question: Should I say so\? Brief/);

  await follow("Take the seat");
  await see(/with the coach\. Roughly \d+ requests/);
  await audit("own-seat");
  await press("Begin the meeting");
  await expectKept("What do you say?", ENTRY);
  await restart();
  await playToTheCoach(visitor);
  await audit("own-coach");
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain(KEY);
});

test("by keyboard, Remove and Undo keep the focus, and a study shows its whole cost and is held to it", async () => {
  const server = await served((await mock()).guided);
  const { page, press, fill, see } = await visit(`${server.url}/app/examples/supplier`, {
    by: "keyboard",
    refused: ["/check"],
  });
  const readRequests = async () => Number(/(\d+) requests/.exec(await page.locator(".estimate").innerText())?.[1]);
  await see(/\d+ requests/);
  const ofOneRun = await readRequests();
  await press("Study");
  await fill("Runs", "3");
  await activate(page.getByLabel("Skip most speeches"), "keyboard", "Space");
  await see(`The runs: ${3 * ofOneRun} requests`);
  const whole = await readRequests();
  expect(whole).toBeGreaterThan(3 * ofOneRun);

  await press(/^Remove option 3/);
  await page.locator(".card :focus").waitFor();
  await activate(page.locator(".toast").getByRole("button", { name: "Undo that" }), "keyboard");
  await page.locator("main :focus").waitFor();
  await see(`At ${2 * whole} requests it pauses`);
  await press("Start the study");
  await page.waitForURL(/studies/);
  const { budget } = await server.operator.stored((store) => store.run(page.url().split("/").at(-1)));
  expect(budget).toEqual({ maxRequests: 2 * whole });
});
