import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { advise, SITUATION } from "../../src/app/prepare/prepare.fixture.js";
import { LABELS } from "../../src/lab/prepare/labels.js";
import type { Received } from "../../src/models/server.fixture.js";
import { mock } from "../mock.fixture.js";
import { served } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const MARKUP = "<u id=planted>&amp;</u>";
const NOTES = `The unit at Mill Lane is free from May. ${MARKUP}`;
const QUESTION = "What would you do without a deal?";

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

test("a paragraph and a document become a downloaded brief, and no reload loses a word, a file or the place", async () => {
  const model = await mock(adviseWithSources);
  const server = await served([...model.free, "--window", "64000"]);
  const { page, press, follow, fill, see, unfold, audit } = await visit(server.url);
  const countPlanted = () => page.locator("#planted").count();

  await fill("The meeting", SITUATION);
  await fill("Who are you in it?", "Marek");
  await fill("Rehearsals", "1");
  await page.getByLabel("Add your documents").setInputFiles([
    { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from(NOTES) },
    { name: "lease.md", mimeType: "text/plain", buffer: Buffer.from("The lease ends in June.") },
  ]);
  await page.getByLabel("Shared: lease.md").check();
  await page.reload();
  await see("notes.txt");
  await audit("start");
  await press("Prepare me");

  await see("If left blank: You would move.");
  expect(await page.getByRole("textbox").count()).toBe(1);
  await fill(QUESTION, "I would retire.");
  await page.reload();
  await see("1 question first");
  await audit("questions");
  await press("Draft the cast");

  await see("Budget for 1 rehearsal and the brief");
  await page
    .getByRole("region", { name: "Dunn" })
    .getByRole("listitem")
    .filter({ hasText: MARKUP })
    .getByText("Guessed")
    .waitFor();
  const id = page.url().split("/").at(-1);
  const path = `/preparations/${id}`;
  expect([(await server.get(path)).body.rehearsals, await countPlanted()]).toEqual([[], 0]);
  await audit("check-cast");
  await press("Rehearse and write the brief");

  await see(`Keep the other unit to yourself. ${MARKUP}`);
  await unfold(LABELS.method);
  await see("simulated draws of the guesses");
  await audit("brief");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download Markdown")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("Trade years for rent.");
  const { brief } = (await server.get(path)).body;
  expect(brief.answers).toMatchObject([{ answer: "I would retire." }]);
  const scenario = parse(await (await server.raw(`/runs/${id}/artifacts/scenario.yaml`)).text());
  expect(scenario).toMatchObject({ documents: ["lease.md"], actors: [{ documents: ["notes.txt"] }, { name: "Dunn" }] });

  await press("Source 3");
  await page.getByRole("dialog").getByText(NOTES).waitFor();
  expect(await countPlanted()).toBe(0);
  await press("Close");
  await press("Source 2");
  await page.locator(".cited").getByText(brief.rehearsals[0].turns[1].text).waitFor();
  await page.getByRole("dialog", { name: "Rehearsal 1, simulated" }).waitFor();
  await press("Close");

  await press("Ask a question");
  await fill("Your question", "Should I say so?");
  await page.reload();
  await press("Ask");
  await see("Yes, tell Dunn.");
  await follow("Library");
  await follow(/^Question: Should I say so\? Brief/);
  await press("Take the seat");
  await page.getByLabel("What do you say?").waitFor();
});
