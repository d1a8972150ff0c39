import { expect } from "vitest";
import { clientOf } from "./server.fixture.js";

/** Plays a seat to the end through its stream, and gives all that the server sent it. It signs whatever is put to it. */
export async function playSeat(url: string, token: string, entry: string, { hint = false } = {}): Promise<string> {
  const seat = clientOf(url, token);
  const received: unknown[] = [];
  async function post(path: string, body: object) {
    const answer = await seat.post(path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    received.push(answer.body);
    return answer.body;
  }
  for (;;) {
    const messages = await seat.stream("/seat/scenes", {
      until: ({ data }) => Boolean((data as { cue?: object }).cue),
    });
    received.push(messages);
    const { cue } = messages.at(-1)?.data ?? {};
    if (!cue) return JSON.stringify([received, await seat.stream("/seat/events")].flat(3), withoutDebrief);
    const { step, question } = cue;
    if (hint) await post("/seat/hints", { step });
    const text = /sign/.test(question) ? "yes" : entry;
    const [words] = await post("/seat/readings", { step, text });
    await post("/seat/moves", { step, text, words });
  }
}

/** A debrief is meant to show the other side's card. */
function withoutDebrief(key: string, value: unknown): unknown {
  return key === "debrief" ? undefined : value;
}
