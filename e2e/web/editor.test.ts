import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { pdfOf } from "../../src/documents/files.fixture.js";
import { mock, steady } from "../mock.fixture.js";
import { served } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const CLAUSE = "The lease has no break clause.";
const PATIENTLY = { timeout: 60_000 };

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true }).first();
const expectValue = (page: Page, label: string, value: string) =>
  expect.poll(() => field(page, label).inputValue(), PATIENTLY).toBe(value);
const readFocus = (page: Page) => page.evaluate("document.activeElement.ariaLabel");

async function attach(page: Page, label: string, name: string): Promise<void> {
  await page.getByLabel(label).setInputFiles({ name, buffer: await pdfOf([[CLAUSE]]), mimeType: "application/pdf" });
  await page.getByRole("button", { name: `Remove ${name}` }).waitFor();
}

/** Gives a way to start it again, at the same address and on the same data. */
async function stop({ child, ended, url, operator }: Awaited<ReturnType<typeof served>>) {
  child.kill();
  await ended;
  return (flags: readonly string[]) => served([...flags, "--port", new URL(url).port], { as: operator });
}

test("the editor loses nothing to a slip, a reload, a way back, a second tab or a restart", async () => {
  const server = await served(["--model", "none"]);
  const { page, press, follow, fill, see, audit } = await visit(`${server.url}/app/examples/salary`, {
    refused: ["/check", "/library"],
  });
  const options = () =>
    page
      .getByRole("group", { name: "Topic 2" })
      .getByLabel(/^Option/)
      .count();

  await page.getByRole("button", { name: "Remove option 1" }).first().dblclick();
  expect([await options(), await readFocus(page)]).toEqual([2, "Remove option 1"]);
  await press("Undo that");
  expect([await options(), await readFocus(page)]).toEqual([3, "Remove option 1"]);
  await press("Remove option 3");
  await fill("Option 2", "");
  await press("Topic 2: Option 2 is empty.");
  await page.keyboard.type("Fridays");
  for (const key of ["z", "z", "z", "z"]) await page.keyboard.press(`Control+${key}`);
  await expectValue(page, "Option 3", "Three days at home");
  while (await page.getByRole("button", { name: "Redo" }).isEnabled()) await press("Redo");
  await expectValue(page, "Option 2", "Fridays");

  await fill("Name", "Imke");
  await page.keyboard.press("Enter");
  await page.reload();
  await expectValue(page, "Name", "Imke");
  await fill("Title", "");
  await press("YAML");
  const text = await field(page, "The scenario, as YAML").inputValue();
  expect(text).toMatch(/^# Fiction: both people.*title: "".*fridays: Fridays/s);
  await press("Forms");
  await fill("Title", "My offer");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await field(other, "Situation").fill("We meet on Friday.");
  await expectValue(page, "Situation", "We meet on Friday.");
  await see("Saved");

  const restart = await stop(server);
  await field(other, "Stance").fill("I want a fair salary.");
  await other.close();
  await fill("Question", "What is the pay?");
  await attach(page, "Add documents for the actors to read", "contract.pdf");
  await see("This browser keeps your edits");
  await audit("editor-offline");
  const again = await restart(["--model", "none"]);
  await page.getByLabel("Who reads contract.pdf").selectOption("Only Imke");
  await page.reload();
  await expectValue(page, "Stance", "I want a fair salary.");
  await see("A deal is possible");
  await audit("editor");

  await press("Run");
  await page.waitForURL(/\/runs\//);
  const [run] = (await again.get("/runs")).body;
  const [{ scenario }] = await again.operator.stored((store) => store.log(run.id));
  expect(scenario).toMatchObject({
    ...{ title: "My offer", situation: "We meet on Friday." },
    topics: [{ question: "What is the pay?" }, { options: { fridays: "Fridays" } }, {}],
    actors: [{ name: "Imke", stance: "I want a fair salary." }, {}],
  });
  expect(JSON.stringify(scenario)).toContain(CLAUSE);

  await page.goBack();
  await press("Versions");
  await page.locator("summary", { hasText: "as it began" }).click();
  await page.locator("del", { hasText: /^contract.pdf$/ }).waitFor();
  await audit("versions");
  await press("Restore version 1");
  await expectValue(page, "Title", "The job offer");
  await press("Undo that");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^# Fiction.*title: My offer.*contract\.pdf/s);

  await follow("Library");
  await fill("Search the library", "fair salary");
  await page.getByRole("link", { name: /Run ·/ }).waitFor({ state: "detached" });
  await press("Rename My offer");
  await page.keyboard.type("For Friday");
  await page.reload();
  await audit("library");
  await press("Rename");
  await press("Delete For Friday");
  await press("Delete for good");
  await see("Nothing here matches that.");
  expect((await again.get("/library")).body).toMatchObject([{ kind: "run", name: "My offer" }]);
  expect(await page.evaluate("JSON.stringify(localStorage)")).toBe("{}");
});

test("the start forms keep their words and files, and edits from before the library move into it", async () => {
  const { free } = await mock(steady);
  const first = await served(free);
  const { page, press, follow, fill, see } = await visit(`${first.url}/app/rehearse`, { refused: ["/check"] });
  await fill("The decision", "Renew or move?");
  await attach(page, "Add background that no actor may read", "budget.pdf");
  await follow("Challenge");
  await attach(page, "Add the documents", "lease.pdf");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByText("lease.pdf").waitFor();
  await attach(other, "Add the documents", "annex.pdf");
  await field(other, "What is to be decided?").fill("Should we sign?");
  await see("annex.pdf");
  await expectValue(page, "What is to be decided?", "Should we sign?");
  await other.close();

  const server = await stop(first).then((restart) => restart(free));
  await page.evaluate(`localStorage.setItem("dissensus.own", '{"title": "Half done", "actors": []}')`);
  await page.goBack();
  await page.reload();
  await expectValue(page, "The decision", "Renew or move?");
  await see("budget.pdf");
  await page.goForward();
  await press("Start the challenge");
  await page.waitForURL(/\/runs\//);
  const [run] = (await server.get("/runs")).body;
  expect(JSON.stringify(await server.operator.stored((store) => store.log(run.id)))).toContain(CLAUSE);
  await server.when("/library", [{ name: "Should we sign? (lease.pdf and 1 more)" }, { name: "Half done" }]);
});

test("a study's choices are the same in a second tab, and it starts only once its own cost has been shown", async () => {
  const server = await served((await mock()).guided);
  const { page, press, fill, see, unfold } = await visit(`${server.url}/app/examples/supplier`);
  await press("Study");
  await see(/At [\d,]+ requests it pauses/);
  await unfold("Limits and seed");
  await fill("Most dollars", "2");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expectValue(other, "Most dollars", "2");
  await other.close();
  await fill("Most dollars", "");

  let answer = (): void => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  await page.route("**/studies/check", (route) => answered.then(() => route.continue()));
  await fill("Runs", "2");
  await Promise.all([page.waitForRequest("**/studies/check"), page.keyboard.press("Enter")]);
  expect((await server.get("/runs")).body).toEqual([]);
  const response = page.waitForResponse("**/studies/check");
  answer();
  const { estimate } = await (await response).json();
  await press("Start the study");
  await page.waitForURL(/studies/);
  const { budget } = await server.operator.stored((store) => store.run(page.url().split("/").at(-1)));
  expect(budget).toEqual({ maxRequests: 2 * estimate.requests });
});
