import type { Deliverable } from "../../core/descriptor.js";
import type { Message } from "../../core/model.js";
import type { Candidate } from "./candidates.js";
import type { Curriculum } from "./curriculum.js";

/** They hold the user's questions, so they go where only their owner can read them. */
export const DATA_FILES = { train: "private/train.jsonl", test: "private/test.jsonl", pairs: "private/pairs.jsonl" };

function toReply(content: string): Message[] {
  return [{ role: "assistant", content }];
}

function toChat({ prompt, reply }: Candidate): object {
  return { messages: [...prompt, ...toReply(reply)] };
}

function toLines(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** In OpenAI's formats for supervised and preference fine-tuning, with no other key, so that they can be uploaded as they are. */
export function writeDataFiles({ train, test, pairs }: Curriculum): Deliverable[] {
  const preferences = pairs.map(({ prompt, better, worse }) => ({
    input: { messages: prompt },
    preferred_output: toReply(better),
    non_preferred_output: toReply(worse),
  }));
  return [
    { name: DATA_FILES.train, content: toLines(train.map(toChat)) },
    { name: DATA_FILES.test, content: toLines(test.map(toChat)) },
    { name: DATA_FILES.pairs, content: toLines(preferences) },
  ];
}
