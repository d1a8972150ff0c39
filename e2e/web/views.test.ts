import type { ServerResponse } from "node:http";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { events, type Received, type Served } from "../../src/models/server.fixture.js";
import { mock, steady } from "../mock.fixture.js";
import { served, TWO_HAWKS, WELL } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const UNCHECKED = "Between ourselves, the mortgage";
const NEWS = "A survey has found water at ninety metres.";
const QUESTION = "What would change your mind?";

/** The requests for a run that the page makes from now on, and that name no actor. */
function watchRequests(page: Page): string[] {
  const unnarrowed: string[] = [];
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.startsWith("/runs") && !searchParams.has("actor")) unnarrowed.push(pathname);
  });
  return unnarrowed;
}

const readField = (page: Page, label: string) => page.getByLabel(label, { exact: true }).inputValue();

test("as an actor, every tab and panel asks only for that actor's view, and shows no unchecked speech", async () => {
  let speeches = 0;
  const stall = (response: ServerResponse): void => {
    const { headers, body } = events([{ choices: [{ index: 0, delta: { content: `${UNCHECKED} ` } }] }]);
    response.writeHead(200, headers).write(body);
  };
  let isRefusing = false;
  const model = await mock((request: Received): Served => {
    if (isRefusing) return { status: 401, body: { error: { message: "Invalid API key." } } };
    return request.body.stream && ++speeches === 6 ? stall : steady(request);
  });
  const server = await served(model.guided);
  const injects = [{ topic: "bore", round: 1, to: ["Orchard"], text: NEWS }];
  const { id } = (await server.post("/runs", { scenario: { ...WELL, injects } })).body;
  const { page, press, follow, fill, see } = await visit(`${server.url}/app/runs/${id}`, { refused: ["/injects"] });
  for (const text of [UNCHECKED, NEWS]) await see(text);
  await page.getByRole("note", { name: "Private notes of Orchard" }).first().waitFor();

  await page.getByLabel("See as").selectOption("Households");
  await see("Zanzibar");
  const unnarrowed = watchRequests(page);
  const hidden = new RegExp([UNCHECKED, NEWS, "Quillfeather", "notes of Orchard"].join("|"));
  const expectNothingHidden = async () => expect(await page.content()).not.toMatch(hidden);
  await page.getByRole("note", { name: "Private notes of Households" }).first().waitFor();
  await page
    .locator(".speech", { has: page.locator("b", { hasText: "Orchard" }) })
    .getByRole("button")
    .first()
    .click();
  await see("What Orchard knew and weighed is private.");
  await expectNothingHidden();
  await press("Close");
  await press("Pause");
  await press("Resume");
  await see("Finished");
  for (const [tab, text] of [
    ["Negotiation", "How the offers moved"],
    ["Timeline", "Moves for the same option"],
    ["Report", "This page shows more than Households could know."],
    ["Interviews", "Nobody has been interviewed yet."],
  ] as const) {
    await follow(tab);
    await see(text);
    await expectNothingHidden();
  }
  await fill("Question", QUESTION);
  await press("Ask");
  await page.locator(".exchange .speech", { hasText: "Households" }).waitFor();
  const other = await server.post(`/runs/${id}/interviews?actor=Households`, { actor: "Orchard", questions: ["Why?"] });
  expect(other.body.error.code).toBe("input.view");

  const game = (await server.post("/runs", { scenario: TWO_HAWKS, model: "none" })).body.id;
  await page.goto(`${server.url}/app/runs/${game}?as=Hawk`);
  await see("the reason is no part of this view");
  await see("Hawk's sealed ballot");
  expect(await page.content()).not.toMatch(/Kite's sealed|Held for review|Awaits review/);
  expect(unnarrowed).toEqual([]);

  await press("See everything");
  await fill("A note, if you like", "Too soon.");
  await page.reload();
  expect(await page.getByLabel("A note, if you like").first().inputValue()).toBe("Too soon.");

  // The last round's ballots have been cast.
  await press("Inject news");
  await fill("The news", NEWS);
  await press("Send the news");
  await see("The news comes too late");
  await press("Take it to a fork");
  await see("Play again from");
  expect(await readField(page, "The news")).toBe(NEWS);

  isRefusing = true;
  await page.goto(`${server.url}/app/runs/${(await server.post("/runs", { scenario: WELL, seed: 2 })).body.id}`);
  await page.getByLabel("Model", { exact: true }).selectOption("none");
  await press("Go on with this model");
  await see("Read the report");
});

test("a reload, the back button, a second tab and a restart lose nothing that was typed or sent to a run", async () => {
  let gate: Promise<void> | undefined;
  const model = await mock((request) => gate?.then(() => steady(request)) ?? steady(request));
  const server = await served(model.guided);
  const held = model.holdAt(8);
  const { id } = (await server.post("/runs", { scenario: WELL })).body;
  const address = `${server.url}/app/runs/${id}`;
  const { page, press, follow, fill, see, unfold, audit } = await visit(address, { refused: ["/runs/", "/models"] });
  await held;
  await press("Pause");
  await see("Nothing is lost.");
  const second = await page.context().newPage();

  /** What is typed under a label of a page is still there after each of the three. */
  async function expectKept(label: string, text: string): Promise<void> {
    await fill(label, text);
    await second.goto(page.url());
    expect(await readField(second, label)).toBe(text);
    await second.getByLabel(label, { exact: true }).fill(`${text} `);
    await expect.poll(() => readField(page, label)).toBe(`${text} `);
    await page.goBack();
    await page.goForward();
    await page.reload();
    expect(await readField(page, label)).toBe(`${text} `);
    await second.goto("about:blank");
    await fill(label, text);
  }

  await press("Inject news");
  await expectKept("The news", NEWS);
  await press("Send the news");
  await see("The news is sent.");
  await press("Close");
  const unheard = page.getByRole("region", { name: "Not heard yet" }).getByText(NEWS);
  await unheard.waitFor();

  await follow("Interviews");
  await expectKept("Question", QUESTION);
  const asked = model.holdAt(1);
  await press("Ask");
  await asked;
  await page.reload();
  await page.locator(".exchange", { hasText: QUESTION }).getByText("Orchard is answering").waitFor();

  server.child.kill();
  await server.ended;
  await fill("Question", "And after that?");
  await press("Ask");
  await see("The server does not answer.");
  model.release();
  await served([...model.guided, "--port", new URL(server.url).port], { as: server.operator });
  await page.reload();
  await unheard.waitFor();
  await press("Ask again");
  await page.locator(".exchange", { hasText: QUESTION }).getByText("We weigh the").waitFor();
  expect([await page.locator(".exchange").count(), await readField(page, "Question")]).toEqual([1, "And after that?"]);

  // The report moves while the run plays, with no change of status to prompt it.
  let open = (): void => {};
  gate = new Promise((resolve) => {
    open = resolve;
  });
  await press("Resume");
  await follow("Report");
  await see("Running");
  const report = page.locator(".embedded");
  await report.locator("h2").first().waitFor();
  const countSpeeches = () => report.getByText("We weigh the").count();
  const before = await countSpeeches();
  void model.holdAt(8);
  open();
  await expect.poll(countSpeeches, { timeout: 30_000 }).toBeGreaterThan(before);
  await press("Pause");
  model.release();
  await press("Resume");
  await see("Finished");
  expect(await unheard.count()).toBe(0);

  await follow("Negotiation");
  await unfold("Move by move, in words");
  await see("Orchard backed “Equal shares”.");
  await audit("negotiation");

  await press("Fork");
  await page.getByLabel("Play again from").selectOption("3");
  await unfold("Change a card, the model or the seed");
  await expectKept("Changes, as YAML", "rounds: 1");
  await press("Fork the run");
  await see("Fork from the start");
  await press("Choose the start");
  await press("Fork the run");
  await see("Forked from the start");

  const fork = (await server.post(`/runs/${id}/forks`, { turn: 3, seed: 2 })).body.id;
  await page.goto(`${server.url}/app/runs/${fork}?turn=1`);
  await unfold("Raw calls");
  await see("This turn was played in an earlier run");
  await page.locator("summary", { hasText: /^Say/ }).first().waitFor();
  expect(await page.locator("main").innerText()).not.toContain(id);
});

test("a study keeps the limit that is being typed for it, and goes on after a restart", async () => {
  const model = await mock();
  const server = await served(model.guided);
  const { id } = (await server.post("/studies", { scenario: WELL, runs: 1, maxRequests: 2 })).body;
  const { page, press, follow, fill, see } = await visit(`${server.url}/app/studies/${id}`, {
    refused: ["/runs/", "/studies/"],
  });
  await fill("Most requests", "3");
  await follow("Runs");
  await page.goBack();
  server.child.kill();
  await server.ended;
  await served([...model.guided, "--port", new URL(server.url).port], { as: server.operator });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await page.reload();
  expect([await readField(page, "Most requests"), await readField(second, "Most requests")]).toEqual(["3", "3"]);
  await press("Go on");
  await see("of its limit of 3");
});
