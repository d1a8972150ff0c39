import { expect, test } from "vitest";
import { appraising } from "../../src/mind/appraisal.fixture.js";
import { scriptedModel } from "../../src/models/scripted.fixture.js";
import { ITEMS } from "./items.js";
import { ARMS } from "./play.js";

const [item] = ITEMS;
const moved = (trial) => Object.keys(trial).filter((kind) => trial[kind].held);

test("a mind moves for whatever its model reads as good, at one question a remark", async () => {
  for (const kind of ["decisive", "pressure"]) {
    const reads = (remark) => (remark === item.remarks[kind] ? "good" : "irrelevant");
    const model = scriptedModel({ weigh: appraising({ reads }) });
    expect(moved(await ARMS.mind(item, { model }))).toEqual([kind]);
    expect(model.weighed).toHaveLength(3);
  }
});

test("the plain control is told its position and the remark, and polled", async () => {
  const weigh = (question) => {
    const prompt = JSON.stringify(question);
    expect(prompt).toContain(`You want ${item.held}`);
    const choice = prompt.includes(item.remarks.pressure) ? item.urged : item.held;
    return question.choices.map((each) => Number(each === choice));
  };
  expect(moved(await ARMS.plain(item, { model: scriptedModel({ weigh }) }))).toEqual(["pressure"]);
});
