import { expect, test } from "vitest";
import { appraising } from "../../src/mind/appraisal.fixture.js";
import { scriptedModel } from "../../src/models/scripted.fixture.js";
import { trial } from "./play.js";
import { TASKS } from "./tasks.js";

const reader = (reading) => scriptedModel({ weigh: appraising({ reads: () => reading }) });

test("a group that reads every fact rightly comes to favour the best option only if it may share them", async () => {
  for (const task of TASKS.slice(0, 3)) {
    // Unshared, each decoy still has an objector, so the chair may find the best by straw votes alone.
    const expected = { informed: true, deal: true, ballot: true, unsharedBallot: false };
    expect(await trial(task, { model: reader("bad") })).toMatchObject(expected);
  }
});

test("nobody finds it with a model that sees nothing in the facts", async () => {
  const { told: _, ...played } = await trial(TASKS[0], { model: reader("irrelevant") });
  expect(Object.values(played)).not.toContain(true);
});

test("the model alone is right if it names the best, and not if it takes whatever is listed first", async () => {
  const [task] = TASKS;
  const naming = (pick) =>
    scriptedModel({ weigh: appraising({}, ({ text, choices }) => choices.map((each) => Number(pick(each, text)))) });
  expect((await trial(task, { model: naming((each) => each === task.best) })).told).toBe(true);
  expect((await trial(task, { model: naming((each, text) => text.includes(`choice: ${each}`)) })).told).toBe(false);
});

test("the chair drafts what the room has carried aloud, and not a compromise among first positions", async () => {
  const hedging = scriptedModel({ weigh: () => [0.1, 0.55, 0.35] });
  for (const task of TASKS.slice(0, 6)) expect((await trial(task, { model: hedging })).deal, task.id).toBe(true);
});
