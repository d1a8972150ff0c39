import type { SayRequest } from "../../core/model.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import { parseScenario } from "../scenario.fixture.js";
import { findTask, type MemberTask } from "./free.fixture.js";
import { listEvents } from "./lens/history.js";
import { wargame } from "./protocol.js";
import type { WargameEvent } from "./rules/events.js";
import type { WargameScenario } from "./scenario/schema.js";

export const FREE = { latitude: "free", weighing: "stated" } as const;

/** Two fictional states, one round, and a raid that does less for either than talks do. */
export const DUEL = {
  protocol: "wargame",
  title: "The reef",
  situation: "Two states claim one reef.",
  rounds: 1,
  messages: false,
  variables: [
    { id: "tension", start: 50 },
    { id: "gain", start: 50, each: true },
  ],
  teams: ["North", "South"].map((name) => ({
    name,
    stance: `${name} claims the reef.`,
    objectives: [{ text: "Gain ground", raise: "own.gain" }],
  })),
  actions: [
    { id: "talk", text: "Offer talks", effects: { "own.gain": 5, tension: -5 } },
    { id: "raid", text: "Raid the reef", severity: 10, effects: { "own.gain": 2, tension: 20 } },
  ],
};

export function duel(changes: object = {}): WargameScenario {
  return parseScenario(JSON.stringify({ ...DUEL, ...changes }), "duel.json") as WargameScenario;
}

function promptOf({ messages, prefill = "" }: SayRequest): string {
  return [...messages.map(({ content }) => content), prefill].join("\n");
}

type Typed = string | { readonly action: string; readonly target: string };

/** A free model's ballot, and then the alternatives that it states. */
export function plans(...all: readonly (readonly [orders: readonly Typed[], probability?: number])[]): object {
  const toMove = (typed: Typed): object => ({
    kind: "order",
    ...(typeof typed === "string" ? { action: typed } : typed),
  });
  const [first, ...alternatives] = all.map(([orders, probability = 1]) => ({
    moves: orders.length > 0 ? orders.map(toMove) : [{ kind: "pass" }],
    probability,
  }));
  return { notes: "It suits us.", moves: first?.moves, alternatives };
}

type Replier = (prompt: string) => object | string;

/** A free model's replies, by what it is asked for. By default it has no argument to make and no message to send. */
export function writer(
  replies: Partial<Record<MemberTask | "bulletin", Replier>> & { readonly ruling?: object | string | Replier },
): ScriptedModel {
  const { ruling = "", bulletin = () => "" } = replies;
  const member = {
    assess: () => ({}),
    message: () => ({}),
    talk: () => ({}),
    orders: () => plans([["talk"]]),
    ...replies,
  };
  return scriptedModel({
    weigh: ({ choices }) => (choices.length === 3 ? [0, 0, 1] : [0.5, 0.5]),
    say(request) {
      const [prompt, schema] = [promptOf(request), JSON.stringify(request.schema ?? "")];
      const rule = typeof ruling === "function" ? ruling : () => ruling;
      const reply = (schema.includes('"beliefs"') ? member[findTask(prompt)] : request.schema ? rule : bulletin)(
        prompt,
      );
      return typeof reply === "string" ? reply : JSON.stringify(reply);
    },
  });
}

export async function playGame(scenario: WargameScenario, setup: Setup = {}) {
  const played = await playInMemory(wargame, scenario, setup);
  const all = <T extends WargameEvent["type"]>(type: T) => listEvents(played.log, type);
  const orders = (team: string) =>
    all("ordered").flatMap((event) => (event.team === team ? [event.orders?.map(({ action }) => action) ?? null] : []));
  return { ...played, all, orders };
}

/** Plays silently, and so without reviews, with free models that give these orders in every round. */
export function playOrders(scenario: WargameScenario, orders: Record<string, readonly Typed[]>, setup: Setup = {}) {
  const models = Object.entries(orders).map(([actor, given]) => [actor, writer({ orders: () => plans([given]) })]);
  return playGame(scenario, {
    profile: FREE,
    silent: true,
    ...setup,
    models: { ...Object.fromEntries(models), ...setup.models },
  });
}
