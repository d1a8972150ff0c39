import { expect, test } from "vitest";
import { appraising } from "../../src/mind/appraisal.fixture.js";
import { scriptedModel } from "../../src/models/scripted.fixture.js";
import { trial } from "./play.js";
import { TASKS } from "./tasks.js";

const reader = (reading) => scriptedModel({ weigh: appraising({ reads: () => reading }) });

test("a group that reads every fact rightly finds the best option only if it may share them", async () => {
  for (const task of TASKS.slice(0, 3)) {
    const expected = { informed: true, deal: true, ballot: true, unsharedDeal: false, unsharedBallot: false };
    expect(await trial(task, { model: reader("bad") })).toEqual(expected);
  }
});

test("nobody finds it with a model that sees nothing in the facts", async () => {
  expect(Object.values(await trial(TASKS[0], { model: reader("irrelevant") }))).not.toContain(true);
});
