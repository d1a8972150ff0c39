import { DissensusError } from "../../core/errors.js";
import { pickPolicy } from "../../core/policy.js";
import type { Protocol, Step } from "../../core/protocol.js";
import { MOVES } from "./moves/table.js";
import { findMisquotes } from "./policies/checks.js";
import { POLICIES } from "./policies/index.js";
import type { DeliberationEvent } from "./rules/events.js";
import { buildOutcome, type DeliberationOutcome } from "./rules/outcome.js";
import { brief, gather, open } from "./rules/rulings.js";
import { type DeliberationState, fold, initial } from "./rules/state.js";
import { CHALLENGER, CLERK, type DeliberationScenario, SYNTHESISER } from "./scenario.js";

const RULINGS = { open, brief, gather };

export type DeliberationStep = Step &
  (
    | { readonly ruling: keyof typeof RULINGS; readonly act?: never }
    | { readonly act: keyof typeof MOVES; readonly ruling?: never }
  );

export function needsModel(): DissensusError {
  return new DissensusError(
    "input.model",
    'A deliberation is nothing but a model\'s words, so it cannot be played by "none".',
    "Use --model local, or name another model, such as ollama:qwen3:8b.",
  );
}

function next(state: DeliberationState): DeliberationStep[] {
  const ruling = (name: keyof typeof RULINGS): DeliberationStep[] => [{ id: name, ruling: name }];
  const everyRole = (act: keyof typeof MOVES): DeliberationStep[] =>
    state.roles.map((actor, index) => ({ id: `${act}/${index + 1}`, actor, act }));
  const clerk = (act: keyof typeof MOVES): DeliberationStep[] => [{ id: act, actor: CLERK, act }];
  const round = state.challenges.length + 1;

  if (state.question === "") return ruling("open");
  if (state.onePass) return state.audit ? [] : [{ id: "pass", actor: SYNTHESISER, act: "pass" }];
  if (!state.framed) return clerk("frame");
  if (state.briefs.size === 0) return ruling("brief");
  if (state.documents.length > 0 && state.reviews.size === 0) {
    // Where the roles take shares, the point is that nobody reads the whole.
    return [...(state.scenario?.split === "shares" ? [] : clerk("compare")), ...everyRole("review")];
  }
  // Roles that hear each other must answer in turn.
  const together = (state.scenario?.talk ?? "none") === "none";
  const waiting = everyRole("answer").slice(state.answers.size, together ? undefined : state.answers.size + 1);
  if (waiting.length > 0) return waiting;
  if (!state.gathered) return ruling("gather");
  if (round <= (state.scenario?.rounds ?? 0))
    return [{ id: `challenge/${round}`, actor: CHALLENGER, act: "challenge" }];
  if (!state.synthesis && !state.sorted) return clerk("sort");
  if (!state.synthesis) return [{ id: "synthesise", actor: SYNTHESISER, act: "synthesise" }];
  return state.audit ? [] : clerk("audit");
}

/** Isolated perspectives, challenges, and a synthesis that must answer each objection. */
export const deliberation: Protocol<
  DeliberationScenario,
  DeliberationState,
  DeliberationEvent,
  DeliberationStep,
  DeliberationOutcome
> = {
  name: "deliberation",
  initial,
  fold,
  next,
  async act({ id, act, actor }, view, context) {
    const { voice, random } = context;
    const policy = pickPolicy(POLICIES, context);
    if (!act) throw new Error(`The step "${id}" is a ruling.`);
    if (!voice || !policy) throw needsModel();
    const turn = { actor, view, voice, random, policy };
    const events = await MOVES[act](turn);
    return [...events, ...findMisquotes(turn, events)];
  },
  rule({ id, ruling }, state, random) {
    if (!ruling) throw new Error(`The step "${id}" is an act.`);
    return RULINGS[ruling](state, random);
  },
  outcome: buildOutcome,
};
