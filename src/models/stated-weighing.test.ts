import { expect, test } from "vitest";
import { recordingContext } from "./local/tiny.fixture.js";
import { scriptedModel } from "./scripted.fixture.js";
import { stating } from "./stated-weighing.js";

test("each question is put by itself, and an unusable reply is no answer", async () => {
  const model = scriptedModel({ say: ['{"q1": {"tea": 1, "milk": 3}}', "Tea, I think."] });
  const questions = ["First?", "Second?"].map((text) => ({ context: [], text, choices: ["tea", "milk"] }));
  expect(await stating(model).weigh(questions, recordingContext())).toEqual([[0.25, 0.75], null]);
  expect(model.said.map(({ messages }) => messages.at(-1)?.content.includes("Second?"))).toEqual([false, true]);
});
