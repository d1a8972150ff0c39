import { expect, test } from "vitest";
import { z } from "zod";
import type { Voice } from "../core/voice.js";
import { type ChatEntry, shortenChat } from "./chat.js";

const schema = z.object({ notes: z.string() });
const voice = { profile: { window: 128_000 }, sayObject: async () => ({ notes: "In short." }) } as unknown as Voice;

/** Lines of 600 characters, which is a speech of 100 words. */
function hear(lines: number): ChatEntry[] {
  return Array.from({ length: lines }, (_, at) => ({ type: "heard", seq: at + 1, line: "word. ".repeat(100) }));
}

test("an ordinary meeting is heard word for word, and a longer one is kept shorter", async () => {
  const shorten = (entries: ChatEntry[]) => shortenChat({ actor: "Ann", system: "", entries }, voice, 5000, schema);
  expect((await shorten(hear(100))).events).toEqual([]);
  const { chat, events } = await shorten(hear(111));
  expect(events).toMatchObject([{ type: "summarised", text: "In short." }]);
  expect((await shorten([...chat.entries, ...hear(30)])).events).toEqual([]);
  expect((await shorten([...chat.entries, ...hear(60)])).events).toHaveLength(1);
});
