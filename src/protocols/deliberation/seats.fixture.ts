import type { Document } from "../../core/document.js";
import type { Question, SayRequest } from "../../core/model.js";
import type { Call, SayCall } from "../../core/store.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import { deliberation } from "./protocol.js";
import { writeMemo } from "./report/memo.js";
import { buildScenario, deliberationSchema } from "./scenario.js";

export const VIEWS = {
  Finance: "Yes, because the rent saved pays for the move within a year.",
  Sales: "Yes, because most buyers now live on the north side of town.",
  Legal: "Yes, because the old lease has a break clause in March.",
  Drivers: "No, because the bridge closes to lorries every winter.",
};
export const CHALLENGES = [
  "Nobody has priced the cold store's wiring.",
  "Half of the packers cannot reach the site by bus.",
];
export const RECOMMENDATION = "Yes, move in the spring, for the lower rent.";
export const RESPONSES = [
  "We will get a fixed quote for the wiring first.",
  "Some packers will leave over the bus, and we bear that.",
];
export const REVERSAL = "A quote above the first year's saving would reverse it.";

export const NOTHING_FOUND = JSON.stringify({ objections: [], conflicts: [], sums: [], claims: [] });

export function promptOf({ messages }: Pick<SayRequest, "messages">): string {
  return messages.map(({ content }) => content).join("\n");
}

export function said(calls: readonly Call[], purpose: string): SayCall[] {
  return calls.filter((call): call is SayCall => call.kind === "say" && call.purpose === purpose);
}

/** Takes the first choice, except that the drivers are against the plan, and their view does not follow the recommendation. */
export function judge({ text, choices }: Question): number[] {
  const picked = /^An adviser.*bridge|^Your role: Drivers/.test(text) ? 1 : 0;
  return choices.map((_, index) => Number(index === picked));
}

/** A synthesiser that answers the objections that it has a sentence for. */
export function synthesiser(sentences: readonly string[] = RESPONSES): ScriptedModel {
  const responses = sentences.map((sentence, index) => ({
    objection: index + 1,
    stance: index === 0 ? "answered" : "accepted",
    sentence,
  }));
  return scriptedModel({
    weigh: judge,
    say: ({ schema }) => (schema ? JSON.stringify({ responses, reversal: REVERSAL }) : RECOMMENDATION),
  });
}

export function saying(...replies: string[]): ScriptedModel {
  return scriptedModel({ say: replies, weigh: judge });
}

export function seats(): Record<string, ScriptedModel> {
  return {
    ...Object.fromEntries(Object.entries(VIEWS).map(([role, view]) => [role, saying(view)])),
    Challenger: saying(...CHALLENGES),
    Synthesiser: synthesiser(),
    Clerk: scriptedModel({ say: () => NOTHING_FOUND, weigh: judge }),
  };
}

export async function deliberate(setup: Setup, authored: object = {}, documents: readonly Document[] = []) {
  const base = { question: "Should we move the depot?", roles: Object.keys(VIEWS) };
  const scenario = buildScenario(deliberationSchema.parse({ ...base, ...authored }), documents);
  const played = await playInMemory(deliberation, scenario, setup);
  const outcome = deliberation.outcome(played.state);
  return {
    ...played,
    outcome,
    memo: writeMemo(outcome, { title: scenario.title, models: ["scripted"], seed: 1, guided: false }),
  };
}
