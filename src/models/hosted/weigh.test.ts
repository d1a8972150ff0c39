import fc from "fast-check";
import { expect, test } from "vitest";
import type { Question } from "../../core/model.js";
import { completion, type Received } from "../server.fixture.js";
import { refusal, served } from "./served.fixture.js";
import { readStated } from "./stated.js";
import { weighingPrompt } from "./weighing-prompt.js";

const SERVED = "openai-compatible:served";

function question(index: number): Question {
  const context = [{ role: "system", content: index % 2 ? "You run the ferry." : "You run the port." }] as const;
  return { context, text: `Is offer ${index} fair?`, choices: ["yes", "no"] };
}
const batch = (length: number) => Array.from({ length }, (_, index) => question(index));

/** Answers "yes" with the offer's number in hundredths, so an answer given to the wrong question shows. */
function byOffer({ prompt }: Received): string {
  const asked = [...prompt.matchAll(/id="(q\d+)">\nIs offer (\d+)/g)];
  return JSON.stringify(
    Object.fromEntries(asked.map(([, id, offer]) => [id, { yes: Number(offer), no: 100 - Number(offer) }])),
  );
}
const expected = (length: number) => Array.from({ length }, (_, index) => [index / 100, (100 - index) / 100]);

test("weighs a batch in one unstreamed request, with each context once and no use of logprobs", async () => {
  const { model, context, requests } = await served(SERVED, byOffer, { stream: true });
  expect(await model.weigh([], context)).toEqual([]);
  expect(await model.weigh(batch(60), context)).toEqual(expected(60));
  expect(requests).toHaveLength(1);
  expect(requests[0]?.prompt.match(/You run the/g)).toHaveLength(2);
  expect(Object.keys(requests[0]?.body ?? {}).join()).not.toMatch(/stream|logprobs/);
});

test("splits a batch that the window cannot hold", async () => {
  const { model, context, requests, reserved } = await served(SERVED, byOffer, { window: 2048 });
  expect(await model.weigh(batch(60), context)).toEqual(expected(60));
  expect(requests).toHaveLength(2);
  expect(Math.max(...reserved.map((most) => most.outputTokens))).toBeLessThan(1024);
});

test("splits a batch that the server finds too long", async () => {
  const tooLong = refusal(400, { message: "Too long", code: "context_length_exceeded" });
  const { model, context } = await served(SERVED, (request) =>
    request.prompt.includes("q4") ? tooLong : byOffer(request),
  );
  expect(await model.weigh(batch(10), context)).toEqual(expected(10));
});

test.each(["I agree entirely.", completion('{"q1":{"yes":1,"no":0}}', { finish: "length" })])(
  "gives no answers for rubbish or a cut reply",
  async (reply) => {
    const { model, context } = await served(SERVED, [reply]);
    expect(await model.weigh(batch(2), context)).toEqual([null, null]);
  },
);

test.each([
  ['Sure! {"q1": {"Yes": "75%", "NO": "25%"}} Hope that helps.', [[0.75, 0.25], null]],
  [
    '{"answers": [[3, 1], "no"]}',
    [
      [0.75, 0.25],
      [0, 1],
    ],
  ],
  [
    '{"1": {"yes": 0.25}, "2": {"yes": 25}}',
    [
      [0.25, 0.75],
      [0.25, 0.75],
    ],
  ],
  ['{"q1": {"yes": 0, "no": 0}, "q2": {"yes": -1, "no": 2}}', [null, null]],
  ['{"q1": {"maybe": 1}, "q2": {"yes": "likely", "no": 0.1}}', [null, null]],
  ['[{"yes": 1, "no": 0}]', [null, null]],
])("reads %s", (text, answers) => {
  expect(readStated(text, batch(2))).toEqual(answers);
});

test("takes any word as a choice", () => {
  const odd = { ...question(0), choices: ["__proto__", "constructor"] };
  expect(readStated('{"q1": {"__proto__": 0.25}}', [odd])).toEqual([[0.25, 0.75]]);
});

test("whatever is stated, an answer is null or a distribution", () => {
  const value = fc.oneof(fc.double(), fc.jsonValue());
  const stated = fc.oneof(value, fc.record({ yes: value, no: value }, { requiredKeys: [] }));
  const holds = (q1: unknown) => {
    const [answer] = readStated(JSON.stringify({ q1 }), batch(1));
    return (
      answer === null ||
      (answer?.length === 2 && answer.every((p) => p >= 0) && Math.abs(answer.reduce((a, b) => a + b) - 1) < 1e-9)
    );
  };
  fc.assert(fc.property(stated, holds), { seed: 1, numRuns: 500 });
});

test("the prompt", () => {
  expect(weighingPrompt([question(0), { ...question(1), lead: "I say" }, question(2)])).toMatchSnapshot();
});
