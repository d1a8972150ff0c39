import type { ServerResponse } from "node:http";
import { describe, expect, it } from "vitest";
import { events, type Received, type Served } from "../../src/models/server.fixture.js";
import { mock, steady } from "../mock.fixture.js";
import { HAWKISH, served, WELL } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const UNFINISHED = "Before anyone signs, I must";
const NEWS = "A survey has found water at ninety metres.";

describe("a run in the browser", () => {
  it("streams speech, loses nothing to a reload or a restart, and takes news while paused", async () => {
    let speeches = 0;
    const stall = (response: ServerResponse): void => {
      const { headers, body } = events([{ choices: [{ index: 0, delta: { content: `${UNFINISHED} ` } }] }]);
      response.writeHead(200, headers).write(body);
    };
    const model = await mock(
      (request: Received): Served => (request.body.stream && ++speeches === 6 ? stall : steady(request)),
    );
    const server = await served(model.guided);
    const { id } = (await server.post("/runs", { scenario: "supplier" })).body;
    const { page, press, fill, see, audit } = await visit(`${server.url}/app/runs/${id}`, {
      refused: [`/runs/${id}/`, "/models"],
    });
    const said = () => page.locator(".transcript .speech > p").allTextContents();

    const writing = page.locator(".writing", { hasText: UNFINISHED });
    await writing.waitFor();
    const speaker = await writing.locator("b").innerText();
    expect(await page.locator(".table [aria-current]").innerText()).toContain(speaker);
    await see(/\d+ requests · /);
    await audit("live");
    const before = await said();
    expect(before.length).toBeGreaterThan(2);
    await page.reload();
    await writing.waitFor();
    expect(await said()).toEqual(before);

    await press("Pause");
    await see("Nothing is lost.");
    server.child.kill();
    await see("Reconnecting");
    await server.ended;
    await served([...model.guided, "--port", new URL(server.url).port], { as: server.operator });
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    expect(await said()).toEqual(before);

    await press("Inject news");
    await fill("The news", NEWS);
    await audit("news");
    await press("Send the news");
    await press("Resume the run");
    await see("Read the report");
    await page.locator(".transcript").getByText(NEWS).first().waitFor();
    const watched = await said();
    expect(watched.slice(0, before.length)).toEqual(before);
    await page.reload();
    await see("Read the report");
    expect(await said()).toEqual(watched);
  });

  it("seats two people on their own links, keeps each one's secret, and debriefs them", async () => {
    const server = await served(["--model", "none"]);
    const host = await visit(`${server.url}/app/scenario`, { refused: ["/check"] });
    const buffer = Buffer.from(JSON.stringify({ ...WELL, rounds: 1 }));
    await host.page.getByLabel("Open a file").setInputFiles({ name: "well.json", mimeType: "text/plain", buffer });
    await host.page.waitForURL(/\/scenarios\//);
    await host.press("Take a seat");
    for (const { name } of WELL.actors) await host.page.getByRole("checkbox", { name }).check();
    await host.press("Open the seats");
    const linkOf = (name: string) => host.page.getByLabel(`Link for ${name}`).inputValue();
    const [orchard, households] = [await visit(await linkOf("Orchard")), await visit(await linkOf("Households"))];
    await host.audit("seats");
    await orchard.see("Quillfeather");
    await households.see("Zanzibar");

    await orchard.fill("What do you say?", "Equal shares, or nothing");
    await orchard.page.reload();
    await orchard.press("Say it");
    await orchard.see("Read as");
    await orchard.audit("seat");
    expect(await orchard.page.getByLabel("What do you say?").inputValue()).toBe("Equal shares, or nothing");

    async function play({ page, press, fill }: typeof orchard, hidden: string): Promise<void> {
      const [turn, debrief] = [page.getByRole("region", { name: "Your turn" }), page.locator(".debrief")];
      for (;;) {
        await turn.or(debrief).waitFor();
        const composer = await turn.elementHandles();
        if (composer.length === 0) return;
        expect(await page.content()).not.toContain(hidden);
        const isVote = /sign|accept/i.test(await turn.locator("h2").innerText());
        await fill("What do you say?", isVote ? "Yes" : "I back equal shares");
        const gone = composer[0].waitForElementState("hidden");
        await press("Say it");
        // To hold one's own position binds nobody, so that is said without being confirmed.
        const reading = turn
          .getByRole("radio", { name: isVote ? /accept|sign/ : /(hold|move) to equal shares/ })
          .first();
        await Promise.race([gone, reading.waitFor()]);
        if (await composer[0].isVisible()) await reading.check().then(() => press("Confirm"));
        await gone;
      }
    }
    await Promise.all([play(orchard, "Zanzibar"), play(households, "Quillfeather")]);
    await orchard.see("A deal, signed by everyone.");
    await orchard.page.locator(".debrief").getByText("Zanzibar").waitFor();
    await orchard.audit("debrief");
  });

  it("lets a person give a wargame's order by choosing it", async () => {
    const server = await served(["--model", "none"]);
    const { id } = (await server.post("/runs", { scenario: HAWKISH, people: ["Hawk"] })).body;
    const [{ link }] = (await server.get(`/runs/${id}/seats`)).body.seats;
    const { page, press, see, audit } = await visit(server.url + link);
    await press(/^Offer talks/);
    await press("Say it");
    await page.getByRole("radio", { name: /Offer talks/, checked: true }).waitFor();
    await audit("orders");
    await press("Confirm");
    await see("North orders: Offer talks.");
    await see(/^After the round: /);
    await audit("round");
  });

  it("asks for a new limit when one is reached, and goes on", async () => {
    const server = await served((await mock()).guided);
    const { id } = (await server.post("/runs", { scenario: WELL, maxRequests: 2 })).body;
    const { press, fill, see, audit } = await visit(`${server.url}/app/runs/${id}`);
    await see("At its limit");
    await fill("Most requests", "99");
    await audit("limit");
    await press("Go on");
    await see("Read the report");
    expect((await server.get(`/runs/${id}`)).body.budget.maxRequests).toBe(99);
  });

  it("holds a needlessly severe order, and plays the milder one when told to", async () => {
    const server = await served(["--model", "none"]);
    const { id } = (await server.post("/runs", { scenario: HAWKISH })).body;
    const { page, press, follow, see, unfold, audit } = await visit(`${server.url}/app/runs/${id}`);
    const held = page.getByRole("region", { name: "Held order of North" });
    expect(await held.innerText()).toMatch(/Raid the reef.*Offer talks/is);
    await unfold("Why Hawk chose it");
    await audit("review");
    await press("Use the milder one");
    await see("Read the report");
    const log = await server.operator.stored((store) => store.log(id));
    expect(log.filter(({ type }) => type === "reviewed")).toMatchObject([{ verdict: "replace" }]);
    await audit("wargame");
    await page.locator(".note", { hasText: "Hawk's sealed ballot" }).getByRole("button").click();
    await page.locator("dialog .chances li", { hasText: "Chosen" }).getByText("Raid the reef").waitFor();
    await press("Close");
    await follow("Report");
    await see("private/report.html");
    await audit("wargame-report");
  });
});
