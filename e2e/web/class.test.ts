import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Received } from "../../src/models/server.fixture.js";
import { playSeat } from "../class.fixture.js";
import { mock } from "../mock.fixture.js";
import { negotiator } from "../negotiator.fixture.js";
import { clientOf, served, TOKEN } from "../server.fixture.js";
import { PHONE, visit } from "./page.fixture.js";

/** The secrets on the card of the students' counterpart, and his fallback. */
const THEIR_CARD = /second candidate|already approved|Hire a consultant/;

/** Each student's name is a word found nowhere else, and they say it. Every tenth walks out. */
const STUDENTS = Array.from({ length: 30 }, (_, at) => {
  const name = `Zq${"abcdef"[Math.floor(at / 5)]}${"vwxyz"[at % 5]}`;
  const salary = at % 10 === 9 ? null : 66_000 + 1000 * (at % 13);
  const entry = salary
    ? `${name} here. Make it ${salary}, three days at home, and I start in March.`
    : `walk out: ${name} is off.`;
  // By the scores on the card: the fallback is worth 35, and the best deal that the employer could sign is worth 80.
  const worth = salary ? 30 + (salary - 60_000) / 400 : 35;
  return { name, salary, entry, worth, won: salary ? `${Math.round((100 * (worth - 35)) / 45)}%` : "No deal" };
});

/** Reads an entry by its figure, and gives as a hint all that it was told, so that a hint shows any leak. */
function answer(request: Received): string {
  if (request.prompt.startsWith("You coach a person")) return request.prompt;
  if (!request.prompt.startsWith("You are the clerk")) return negotiator(request);
  const [, salary] = /Entry: .*?(\d{5})/.exec(request.body.messages.at(-1)?.content ?? "") ?? [];
  const terms = [{ salary: Number(salary) }, { home: "three" }, { start: "march" }];
  return JSON.stringify({ does: salary ? terms.map((want) => ({ want })) : [{ ask: "Tobias Renner" }] });
}

type Visitor = Awaited<ReturnType<typeof visit>>;

/** Plays a seat in a page to the end, and gives all that the page held before its debrief. */
async function playPage({ page, press, fill }: Visitor, entry: string): Promise<string> {
  const [turn, outcome] = ["Your turn", "Outcome"].map((name) => page.getByRole("region", { name }));
  for (let held = ""; ; ) {
    await turn.or(outcome).waitFor();
    const [composer] = await turn.elementHandles();
    if (!composer) return held;
    await press("Get a hint");
    await turn.getByText("your debrief records it").waitFor();
    held += await page.content();
    if (/sign/.test(await turn.locator("h2").innerText())) await press("Yes");
    else await fill("What do you say?", entry).then(() => press("Say it"));
    await press("Confirm");
    await composer.waitForElementState("hidden");
  }
}

function listNames(text: string): string[] {
  return [...new Set(text.match(/Zq[a-z]{2}\b/g))];
}

test("a class of 30 plays at once, two in pages and the rest through the same routes and streams", async () => {
  const server = await served((await mock(answer)).free, { token: TOKEN });
  const teacher = await visit(`${server.url}/app/seat`);
  await teacher.page.evaluate(`localStorage.setItem("dissensus.token", "${TOKEN}")`);
  await teacher.page.goto(`${server.url}/app/classes`);
  await teacher.fill("Students", STUDENTS.map(({ name }) => name).join("\n"));
  await teacher.see("The whole class cannot pass 75,000 requests.");
  await teacher.audit("classes");
  await teacher.press("Make the links");
  await teacher.see("Download all links");
  const links: string[] = await teacher.page.evaluate(
    `[...document.querySelectorAll("input.code")].map((each) => each.value)`,
  );
  await teacher.audit("class-links");

  const pages = await Promise.all(links.slice(0, 2).map((link) => visit(link)));
  const held = await Promise.all(
    STUDENTS.map(async ({ entry }, at) => {
      if (pages[at]) return pages[at].press("Take the seat").then(() => playPage(pages[at], entry));
      const { token } = (await clientOf(server.url, links[at].split("#")[1]).post("/student/attempts")).body;
      return playSeat(server.url, token, entry, { hint: true });
    }),
  );

  const marked: string[] = [];
  for (const [at, { name }] of STUDENTS.entries()) {
    expect(held[at]).toMatch(/By the arithmetic/);
    expect(held[at]).toMatch(/closing my department/);
    expect(held[at]).not.toMatch(THEIR_CARD);
    const standing = (await clientOf(server.url, links[at].split("#")[1]).get("/student")).body;
    const { debrief } = await clientOf(server.url, standing.attempts[0].token).when("/seat", { coachAtWork: false });
    expect(JSON.stringify(debrief)).toMatch(THEIR_CARD);
    expect(listNames(held[at] + JSON.stringify([standing, debrief]))).toEqual([name]);
    marked.push(...new Set<string>(debrief.coaching.mistakes.map(({ title }) => title)));
  }
  await pages[0].see("The turns that cost most");
  expect(listNames(await pages[0].page.content())).toEqual([STUDENTS[0].name]);
  await pages[0].follow("Your attempts");
  await pages[0].see("4 attempts left");
  await pages[0].audit("student");

  await teacher.follow("Results");
  await teacher.see("30 of 30 students finished, and 27 made a deal");
  const texts = (selector: string) => teacher.page.locator(selector).allInnerTexts();
  expect(await texts(".roster th b")).toEqual(STUDENTS.map(({ name }) => name));
  expect(await texts(".roster td b")).toEqual(STUDENTS.map(({ won }) => won));
  const [titles, counts] = [await texts("summary .grow"), await texts("summary b")];
  const tally = titles.map((title) => marked.filter((each) => each === title).length);
  expect([titles.toSorted(), counts]).toEqual([[...new Set(marked)].sort(), tally.map((count) => `${count} of 30`)]);
  expect(tally).toEqual(tally.toSorted((a, b) => b - a));
  await teacher.audit("class");
  const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press("Export CSV")]);
  const rows = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n")
    .slice(1);
  expect(rows).toEqual(
    STUDENTS.map(({ name, worth }) => expect.stringMatching(`^${name},1,finished,.*,${worth},35,80,`)),
  );

  await teacher.press("Delete this class");
  await teacher.press("Delete for good");
  await teacher.see("A new class");
  expect((await server.get("/runs")).body).toEqual([]);
});

test("on a phone, a person goes from the start page through a plan and the coach's notes to a better try", async () => {
  const server = await served((await mock(answer)).free);
  const visitor = await visit(`${server.url}/app`);
  const { page, press, follow, fill, see } = visitor;
  async function audit(name: string): Promise<void> {
    await visitor.audit(name);
    await page.setViewportSize(PHONE);
  }
  await page.setViewportSize(PHONE);
  await follow(/^The job offer/);
  await page.getByLabel("How hard is the other side?").selectOption("Hardball");
  await audit("practise");
  await press("Take the seat");

  const turn = page.getByRole("region", { name: "Your turn" });
  for (const part of [turn.locator("h2"), turn.locator("textarea"), page.getByRole("button", { name: "Your card" })]) {
    const { y, height } = (await part.boundingBox()) ?? { y: -1, height: 0 };
    expect([y >= 0, y + height <= PHONE.height]).toEqual([true, true]);
  }
  await audit("seat-opens");
  await press("Plan first");
  await fill("Your limit", "no less than 72000");
  await press("Keep this plan");
  await see(/Your limit: 72,000 euros/);
  await page.getByRole("dialog").getByText("closing my department").waitFor();
  await audit("plan");
  await press("Close");

  await fill("What do you say?", "what matters most to you");
  await press("Say it");
  await see(/Your last words were read as: .*Tobias/);
  await turn
    .getByRole("button", { name: "Plan first" })
    .or(page.getByText("Change your plan"))
    .waitFor({ state: "detached" });
  await fill("What do you say?", "ok 64000 then");
  await press("Say it");
  await see(/You offer 64,000 euros/);
  await audit("reading");
  await press("Reword it");
  await playPage(visitor, "ok 66000 then");
  await see("Your plan dropped");
  await page.getByText("The coach is still").waitFor({ state: "detached" });
  await audit("coach");

  await press("Try again from here");
  await see("Use the coach's words");
  await audit("retry");
  await playPage(visitor, "I need 78000, and can start early");
  const read = (name: string) => page.getByRole("region", { name, exact: true }).locator("b").innerText();
  expect([await read("Before"), await read("Now")]).toEqual(["22%", "89%"]);
  await see("You won 22% of what was possible at first, and 89% at last.");
  await audit("tries");
  await follow("Your attempts");
  await see(/Attempt 1 again, from turn .* · Hardball/);
  await audit("attempts");
});
