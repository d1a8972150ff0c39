import { expect, test } from "vitest";
import { playInMemory } from "../../../engine/play.fixture.js";
import { scriptedModel } from "../../../models/scripted.fixture.js";
import { FREE, freeModel } from "../free.fixture.js";
import { buildDebrief, conferenceCoach } from "./coach.js";
import { playScript, type ScriptLine } from "./script.fixture.js";

const OPENING: ScriptLine = ["I save you fuel, so 83,000.", { salary: "83000", home: "three", start: "july" }];
const QUESTION: ScriptLine = ["What matters most to you?", "ask"];
const TRADE: ScriptLine = ["March, if you make it 79,000.", { salary: "79000", start: "march" }];

async function coachScript(lines: readonly ScriptLine[], setup: Parameters<typeof playScript>[2] = {}) {
  const { log, actor } = await playScript("salary", lines, setup);
  return { log, actor, ...buildDebrief(log, actor, "id") };
}

const listNotes = ({ coaching }) => coaching.mistakes.map(({ kind, quotation }) => `${kind}: ${quotation}`);

test("a clean play is praised, and gets no fault", async () => {
  const { coaching } = await coachScript([OPENING, QUESTION, TRADE]);
  expect(coaching.mistakes).toEqual([]);
  expect(coaching.strengths.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["strong-anchor", "good-question"]),
  );
  // 80,000, three days at home and March is worth 80 to her, and just 45 to him.
  expect(coaching.outcome).toMatchObject({ walkAway: 35, best: 80, wasted: 0 });
  expect(coaching.outcome.frontier[0]).toEqual({ worth: 80, others: 45 });
});

test.each<[string, ScriptLine[], number?]>([
  ["weak-anchor", [["This.", { salary: "66000", home: "one", start: "july" }], QUESTION]],
  ["unreturned-concession", [OPENING, QUESTION, ["This.", { salary: "70000", home: "one" }]]],
  ["bid-against-self", [OPENING, ["Less?", { salary: "81000" }], ["This.", { salary: "78000" }], TRADE], 1],
  ["trade-missed", [OPENING, QUESTION, ["This.", { salary: "69000", home: "one", start: "may" }]], 0],
  ["closed-early", [OPENING, QUESTION, TRADE, ["This.", "accept"]]],
  [
    "question-never-asked",
    [
      ["This.", OPENING[1]],
      ["If you like.", { salary: "70000", start: "march" }],
    ],
  ],
])("code finds %s at its turn", async (kind, lines, patience) => {
  expect(listNotes(await coachScript(lines, { patience }))).toContain(`${kind}: This.`);
});

test("the three costliest turns lead, and none is said to cost more than was left on the table", async () => {
  const { coaching } = await coachScript(
    [
      ["Say 72,000.", { salary: "72000", home: "one", start: "july" }],
      ["My only other job offer has been withdrawn.", { salary: "71000" }],
      ["Less, then.", { salary: "68000" }],
      ["My present employer is closing my department.", {}],
    ],
    { patience: 1 },
  );
  const { mistakes, outcome } = coaching;
  expect(new Set(mistakes.filter(({ leads }) => leads).map(({ turn }) => turn)).size).toBe(3);
  expect(mistakes.at(-1).leads).toBe(false);
  const costs = mistakes.map(({ cost }) => cost ?? 0);
  expect(costs[0]).toBe(Math.max(...costs));
  expect(costs[0]).toBeLessThanOrEqual(outcome.best - outcome.worth);
});

test("a person is held to their plan, and their hints are recorded", async () => {
  const own = { audience: ["Imke Dalgaard"], actor: "Imke Dalgaard" };
  const limit = { text: "not under 80", terms: { salary: "80000" } };
  const before = [
    { type: "plan-written", ...own, limit, opening: { text: "83", terms: { salary: "83000" } } },
    { type: "hint-given", ...own, for: "", text: "Ask first." },
  ];
  const debrief = await coachScript([OPENING, QUESTION, TRADE], { before });
  expect(listNotes(debrief)).toEqual([`plan-dropped: ${TRADE[0]}`]);
  expect(debrief.coaching.hints).toBe(1);
  expect(JSON.stringify(debrief.sections)).toMatch(/You went past it.*You opened as high.*Before turn 2: Ask first/);
});

test("a note shows what a free actor wrote just after that turn", async () => {
  const model = freeModel({
    actor: ({ task }) => ({ notes: task.includes("withdrawn") ? "She is desperate." : "Nothing yet." }),
  });
  const told: ScriptLine = ["My only other job offer has been withdrawn.", OPENING[1]];
  const { coaching } = await coachScript([QUESTION, told], { model, profile: FREE });
  const note = coaching.mistakes.find(({ kind }) => kind === "secret-given-away");
  expect(note.theirNotes).toEqual([{ actor: "Tobias Renner", text: "“She is desperate.”" }]);
});

test("a model finds what lies in words, a bluff is let pass, and better words must keep their figures", async () => {
  const lines: ScriptLine[] = [
    ["Ich will 83.000 und drei Tage.", OPENING[1]],
    ["Unter 83.000 gehe ich nicht. Was brauchen Sie?", "ask"],
    ["Wenn 79.000, dann März. Notfalls auch 64.000.", TRADE[1]],
    ["Die andere Firma hat mir abgesagt.", {}],
  ];
  const { log, actor } = await playScript("salary", lines);
  const model = scriptedModel({
    weigh: ({ text }) => {
      const isYes = /(Unter|Notfalls).*settle for|abgesagt.*withdrawn|needs\?|in return\?/s.test(text);
      return isYes ? [0, 1] : [1, 0];
    },
    say: ({ messages }) =>
      JSON.stringify({ words: messages.at(-1).content.replace("83,000", "90,000").replace(/^/, "Look. ") }),
  });
  const { run } = await playInMemory(conferenceCoach.createReading(log, actor), null, { model });
  const debrief = buildDebrief(log, actor, "id", { remarks: run.outcome });
  expect(listNotes(debrief).sort()).toEqual([
    `limit-given-away: ${lines[2][0]}`,
    `no-reason: ${lines[0][0]}`,
    `secret-given-away: ${lines[3][0]}`,
  ]);
  const words = Object.fromEntries(debrief.coaching.mistakes.map(({ kind, betterWords }) => [kind, betterWords]));
  expect(words["no-reason"]).toMatch(/^(?!Look).*83,000/);
  expect(words["limit-given-away"]).toMatch(/^Look.*79,000/);
});

test("it says when its words did no better", async () => {
  const { log, actor } = await playScript("salary", [OPENING, QUESTION, TRADE, ["Fine.", "accept"]]);
  const [{ key }] = conferenceCoach.listBetterTurns(log, actor);
  const judge = (better: number) =>
    buildDebrief(log, actor, "id", { tests: { [key]: { pairs: 3, better, original: 45 } } }).coaching.mistakes[0]
      .verdict;
  expect(judge(45)).toContain("did no better");
  expect(judge(60)).toContain("did better, 60 against 45");
});
