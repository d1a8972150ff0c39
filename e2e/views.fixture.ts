import { EventEmitter } from "node:events";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Service } from "../src/app/service/service.js";
import type { Logged } from "../src/core/event.js";
import type { Store } from "../src/core/store.js";
import { mayKnow } from "../src/core/view.js";
import { createApi } from "../src/server/api.js";
import { TOKEN } from "./server.fixture.js";

/** Planted wherever the actor may not look. */
export const HIDDEN = "Xanthippe";

/** Numbers that say where an event stands in its run, and without which the log could not be read. */
const PLACES = ["seq", "round", "rounds", "turns", "format", "seed", "heard", "through", "hold", "memories", "groups"];

/** Each text in a value, with the keys that lead to it. */
export function listTexts(value: unknown, path = ""): [path: string, text: string][] {
  if (typeof value === "string") return [[path, value]];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) =>
    listTexts(each, Array.isArray(value) ? path : `${path}.${key}`),
  );
}

export const isProse = (text: string): boolean => /\S+ \S+ \S+/.test(text);

/**
 * Another world, which the actor could not tell from this one. In every event that is kept from it, each sentence that it
 * has not been told is another sentence, each figure of a mind or of the world is another, and each choice went otherwise.
 */
export function disturb(log: readonly Logged[], actor: string): Logged[] {
  const told = new Set(listTexts(log.filter((event) => mayKnow(actor, event))).map(([, text]) => text));
  const names = new Set(
    listTexts(log).flatMap(([path, text]) => (/\.(name|actor|audience|step)$/.test(path) ? text : [])),
  );
  function change(value: unknown, keepsFigures: boolean): unknown {
    if (typeof value === "string")
      return isProse(value) && !told.has(value) && !names.has(value) ? `${HIDDEN} ${value}` : value;
    if (typeof value === "number") return keepsFigures ? value : value * 0.75;
    if (Array.isArray(value)) return value.map((each) => change(each, keepsFigures));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([key, each]) => [
      key,
      change(each, keepsFigures || PLACES.includes(key)),
    ]);
    return Object.fromEntries(entries);
  }
  return log.map((event) => {
    if (mayKnow(actor, event)) return event;
    // A scenario's figures are known to some, through the events that deal them out.
    const changed = change(event, "scenario" in event || "settings" in event) as Logged & { alternatives?: object[] };
    return { ...changed, ...changed.alternatives?.[0] };
  });
}

/** Stores a log as a run that is over or has stopped, with a secret in all that lies beside the log. */
export async function storeRun(store: Store, [first, ...rest]: readonly Logged[], isOver: boolean): Promise<string> {
  const parent = { id: "earlier", seq: 1, turn: "0", changes: [HIDDEN] };
  const id = await store.create({ title: "A run", budget: {}, started: { ...first, parent } as never });
  const scenario = { actor: HIDDEN, turn: null, questions: [HIDDEN] };
  const started = { ...first, protocol: "interview", scenario } as never;
  await store.create({ title: "", budget: {}, started, part: { of: id, name: "interview" } });
  const lease = await store.lease(id);
  await lease?.append(rest);
  const point = { id: "news", topic: "", text: HIDDEN, source: null };
  await store.post(id, [{ type: "injected", audience: "all", to: [], point, text: HIDDEN }]);
  const pause = { code: "run.held", reason: HIDDEN, remedy: HIDDEN };
  await lease?.end(isOver ? { status: "finished", outcome: { HIDDEN } } : { status: "paused", pause });
  return id;
}

/** The real routes over a store, in this process, while somebody is always in the middle of an unchecked speech. */
export function openApi(store: Store) {
  const live = { texts: [{ actor: "Somebody", text: HIDDEN }], progress: { task: HIDDEN } };
  const service = {
    store,
    players: { live: async () => live, pause: async () => {} },
    log: { debug() {}, info() {} },
    onFault: (error: unknown) => faults.push(error),
  };
  const faults: unknown[] = [];
  const gate = { tokens: [TOKEN], loopback: true };
  const api = createApi({ service: service as unknown as Service, gate, closing: new AbortController().signal });

  /** A stream is read to its end. That of a run that has stopped ends when its first round of messages has been sent. */
  async function ask(path: string, method = "GET") {
    const outgoing = new EventEmitter();
    const headers = { host: "localhost", authorization: `Bearer ${TOKEN}` };
    const response = await api.request(path, { method, headers }, { incoming: { socket: {} }, outgoing });
    outgoing.emit("close");
    if (faults.length > 0) throw faults.pop();
    const { status, body } = response;
    if (!response.headers.get("content-type")?.includes("event-stream")) return { status, body: await response.json() };
    const messages = [];
    for await (const { event, data } of body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream()) ?? [])
      messages.push({ event, data: JSON.parse(data) });
    return { status, body: messages };
  }
  return ask;
}
