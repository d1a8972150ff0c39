import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { Audience } from "../core/event.js";
import type { CallContext, Model, Question } from "../core/model.js";
import type { ActContext, Protocol, Step } from "../core/protocol.js";
import { seeded } from "../core/random.js";
import type { Usage } from "../core/usage.js";

export interface ToyScenario {
  readonly actors: readonly string[];
  readonly rounds: number;
}

export interface Noted {
  readonly type: "noted" | "tallied";
  readonly audience?: Audience;
  readonly text: string;
  readonly draw?: number;
}

interface ToyState {
  scenario?: ToyScenario;
  batches: Set<string>;
  notes: string[];
}

export const SCENARIO: ToyScenario = { actors: ["Ann", "Bo", "Cy"], rounds: 3 };

export function question(text: string): Question {
  return { context: [], text, choices: ["yes", "no"] };
}

export function asking(content: string) {
  return { purpose: "speak", messages: [{ role: "user", content }] as const, maxTokens: 20, temperature: 1 };
}

/** Deals each actor a secret; then, each round, all actors act together and a ruling draws a number. */
export const toy: Protocol<ToyScenario, ToyState, Noted, Step, string[]> = {
  name: "toy",
  initial: () => ({ batches: new Set(), notes: [] }),
  fold(state, event) {
    if (event.type === "started") state.scenario = event.scenario;
    if (event.type === "noted" || event.type === "tallied") state.notes.push(event.text);
    if (!event.step.startsWith("@")) state.batches.add(event.step.split("/")[0] ?? "");
  },
  next({ scenario, batches: { size } }) {
    if (!scenario || size > 2 * scenario.rounds) return [];
    return size % 2 === 0 ? [{ id: `${size}` }] : scenario.actors.map((actor) => ({ id: `${size}/${actor}`, actor }));
  },
  rule(step, { scenario }, random) {
    if (step.id !== "0") return [{ type: "tallied", audience: "all", text: "tally", draw: random() }];
    return (scenario?.actors ?? []).map((actor) => ({ type: "noted", audience: [actor], text: `secret of ${actor}` }));
  },
  async act({ id, actor }, view, { voice, random, silent }) {
    const weights = await voice?.weigh("appraise", [question(`all at ${view.notes.length}`), question(id)]);
    const spoken =
      voice && !silent ? await voice.say({ ...asking(`${actor}: ${view.notes.join()}`), live: true }) : null;
    const pick = silent ? null : await voice?.sayObject(asking(`${id} picks`), z.object({ n: z.number() }));
    return [{ type: "noted", audience: "all", text: JSON.stringify([weights, spoken?.text, pick]), draw: random() }];
  },
  outcome: (state) => state.notes,
};

/** One batch, in which each actor does what the test says. The outcome is what each returned, as JSON. */
export function once(work: (context: ActContext, actor: string) => Promise<unknown>): typeof toy {
  return {
    ...toy,
    next: ({ scenario, batches }) =>
      batches.size ? [] : (scenario?.actors ?? []).map((actor) => ({ id: `1/${actor}`, actor })),
    act: async ({ actor }, _view, context) => [
      { type: "noted", text: JSON.stringify((await work(context, actor)) ?? null) },
    ],
  };
}

export const MOST: Usage = { requests: 1, inputTokens: 10, outputTokens: 20, cachedTokens: 0, cost: 0.5 };
const USED: Usage = { ...MOST, outputTokens: 5, cost: 0.25 };

export async function turnsOfTheLoop(count: number): Promise<void> {
  for (let turn = 0; turn < count; turn++) await setImmediate();
}

/** Replies by a hash of what it is asked, and lists the requests that it sent. `during` runs while one is in flight. */
export function toyModel(during: (sent: string, context: CallContext) => unknown = () => {}) {
  const sent: string[] = [];
  async function request(what: string, context: CallContext): Promise<void> {
    const settle = await context.reserve(MOST);
    sent.push(what);
    try {
      await during(what, context);
    } finally {
      await settle(USED);
    }
  }
  const model: Model = {
    async say({ messages, seed, schema }, context) {
      const what = `${messages.map(({ content }) => content).join("\n")} #${seed}`;
      await request(what, context);
      const n = seeded(0, what)();
      context.onText?.("I say");
      return { text: schema && n < 0.6 ? JSON.stringify({ n }) : `I say ${n}`, cut: false };
    },
    async weigh(questions, context) {
      await request(questions.map(({ text }) => text).join("|"), context);
      return questions.map(({ text }) => seeded(0, text)()).map((yes) => [yes, 1 - yes]);
    },
    close: async () => {},
  };
  return { ...model, sent };
}
