import { isEnglish } from "../../../../core/language.js";
import { guidedAppraiser } from "../../../../mind/appraisers.js";
import { writeFromStems } from "../../../../mind/writers.js";
import type { ActorAct, ConferencePolicy } from "../policy.js";
import { confer, whisper } from "./caucus.js";
import { chairMeeting } from "./chair.js";
import type { Assent, Judgement } from "./judgement.js";
import { writeScript } from "./speech-prompt.js";
import { takeTurn } from "./turn.js";
import { ballot, poll, ratify, seal } from "./votes.js";

/** A policy in which code lists and scores the moves, and `judgement` makes the decisions that are left. */
export function createPolicy(judgement: Judgement): ConferencePolicy {
  const bind =
    (act: (judgement: Judgement, ...rest: Parameters<ActorAct>) => ReturnType<ActorAct>): ActorAct =>
    (mind, room, context) =>
      act(judgement, mind, room, context);
  return {
    seal,
    turn: bind(takeTurn),
    invite: bind(confer),
    answer: bind(confer),
    ballot: bind(ballot),
    poll: bind(poll),
    vote: bind(ratify),
    whisper,
    over: ({ actor: { name } }) => [{ type: "reflected", audience: [name], actor: name, text: "" }],
    chair: (view, context) => chairMeeting(judgement, view, context),
    minutes: () => [],
  };
}

/** Code's advice is taken as it stands. */
export const BY_RULE: Judgement = {
  appraiser: guidedAppraiser,
  proposeMoves: async (_mind, _room, _recalled, candidates) => ({ by: "code", candidates }),
  decideSignature: async (_mind, _room, agrees) => ({ agrees, by: "code" }),
  decidePromise: async ({ actor }, room, _term, keenness, { random }) => ({
    agrees: room.caucus?.members[0] === actor.name || random() < keenness,
    by: "code",
  }),
  scriptSpeech: writeScript,
  // A small model garbles counts and terms, so it rewords them only when they must be translated.
  pickRewriter: (room, sentences) => (isEnglish(room.setting.language) ? null : writeFromStems([], sentences)),
};

const NO_ANSWER: Assent = { agrees: false, by: "fallback" };

/** Code decides from the model's appraisals, so it decides nothing for a `mute` actor, whose model has given none. */
export const guided = createPolicy({
  ...BY_RULE,
  proposeMoves: async (mind, ...rest) =>
    mind.mute ? { by: "fallback", candidates: [] } : BY_RULE.proposeMoves(mind, ...rest),
  decideSignature: async (mind, ...rest) => (mind.mute ? NO_ANSWER : BY_RULE.decideSignature(mind, ...rest)),
  decidePromise: async (mind, ...rest) => (mind.mute ? NO_ANSWER : BY_RULE.decidePromise(mind, ...rest)),
});
