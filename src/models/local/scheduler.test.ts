import { expect, test } from "vitest";
import { Scheduler } from "./scheduler.js";

test("replies that are sampled together each have one token to read, even after words were forced on some", async () => {
  const sequences = Array.from({ length: 3 }, () => ({
    nextTokenIndex: 0,
    async evaluateWithoutGeneratingNewTokens(tokens) {
      this.nextTokenIndex += tokens.length;
    },
  }));
  const lanes = { width: 3, canHold: () => true, getSequence: (lane) => sequences[lane] };
  const scheduler = new Scheduler(lanes, (work) => work());
  const unread = [];
  const startReply = (forced) => {
    const tokens = [1, 2, 3];
    let steps = 0;
    async function write(sequence, isAlone) {
      if (!isAlone) unread.push(tokens.length - sequence.nextTokenIndex);
      sequence.nextTokenIndex = tokens.length;
      tokens.push(4, ...forced);
      return ++steps < 4;
    }
    return scheduler.run({
      size: 50,
      signal: new AbortController().signal,
      begin: async () => ({ text: { tokens }, write }),
    });
  };
  await Promise.all([[5, 6], [], [7]].map(startReply));
  expect(unread).toEqual(Array(12).fill(1));
});
