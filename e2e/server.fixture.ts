import { once } from "node:events";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { expect, vi } from "vitest";
import { DUEL } from "../src/protocols/wargame/wargame.fixture.js";
import { user } from "./cli.fixture.js";

export const TOKEN = "a-token-of-the-tests-0123456789";

/** Two parties with a secret each, whose words are found nowhere else. */
export const WELL = {
  title: "The village well",
  situation: "In this fiction, the well runs dry every August.",
  rounds: 2,
  topics: [
    { id: "bore", question: "Who pays for a deeper bore?", options: { equal: "Equal shares", use: "Shares by use" } },
  ],
  actors: [
    {
      name: "Orchard",
      stance: "One dry summer kills our trees.",
      secrets: ["The orchard is mortgaged to Quillfeather."],
      concerns: [{ topic: "bore", for: "equal", text: "We cannot borrow any more." }],
      scores: { bore: { equal: 100, use: 40 } },
      walkAway: 30,
    },
    {
      name: "Households",
      stance: "Those who use most should pay most.",
      secrets: ["The households have a grant from Zanzibar."],
      concerns: [{ topic: "bore", for: "use", text: "A cottage draws a tenth of what a field does." }],
      scores: { bore: { equal: 40, use: 100 } },
      walkAway: 37.25,
    },
  ],
};

/** North's one actor wants the raid for reasons of its own, though talks serve its team better. */
export const HAWKISH = {
  ...DUEL,
  actors: [
    { name: "Hawk", team: "North", stance: "I want a raid.", scores: { raid: 90 } },
    { name: "Dove", team: "South", stance: "I want talks.", redLines: ["raid"] },
  ],
};

export const TWO_HAWKS = {
  ...DUEL,
  actors: [HAWKISH.actors[0], { ...HAWKISH.actors[0], name: "Kite", team: "South" }],
};

export function clientOf(url: string, token?: string) {
  const signed = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const raw = (path: string, init: RequestInit = {}) =>
    fetch(url + path, { ...init, headers: { ...signed, ...init.headers } });

  async function call(path: string, init?: RequestInit) {
    const response = await raw(path, init);
    return { status: response.status, headers: response.headers, body: JSON.parse(await response.text()) };
  }

  /** Reads a stream until it ends, or until a message is the last that is wanted. */
  async function stream(path: string, { headers = {}, until = (_: { event?: string; data: never }) => false } = {}) {
    const { body } = await raw(path, { headers });
    const messages = [];
    for await (const { event, id, data } of body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream()) ?? []) {
      const message = { event, id, data: JSON.parse(data) };
      messages.push(message);
      if (until(message as never)) break;
    }
    return messages;
  }

  /** Polls until what a path gives has these properties. */
  const when = (path: string, wanted: object) =>
    vi.waitFor(
      async () => {
        const { body } = await call(path);
        expect(body).toMatchObject(wanted);
        return body;
      },
      { timeout: 60_000, interval: 100 },
    );

  return {
    raw,
    stream,
    when,
    get: (path: string) => call(path),
    post: (path: string, body: unknown = {}, headers = {}) =>
      call(path, { method: "POST", body: JSON.stringify(body), headers }),
  };
}

/** The built program, serving on a free loopback port. */
export async function served(
  flags: readonly string[],
  { token, as }: { token?: string; as?: ReturnType<typeof user> } = {},
) {
  const operator = as ?? user(token === undefined ? {} : { DISSENSUS_TOKENS: token });
  const { child, ended } = operator.start("serve", "--port", "0", "--json", ...flags);
  const [line] = await once(child.stdout, "data");
  const { url, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  return { url: url as string, operator, child, ended, ...clientOf(url, token) };
}
