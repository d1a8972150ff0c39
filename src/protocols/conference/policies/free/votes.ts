import type { ActContext } from "../../../../core/protocol.js";
import type { Chose } from "../../../../mind/events.js";
import type { ReplyFault } from "../../../../mind/exchange.js";
import { withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { topicById } from "../../../../mind/topic.js";
import { isCounteroffer } from "../../moves/offer.js";
import type { ConferenceEvent, Voted } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { type ActorResult, type ActorTask, askActor } from "./act.js";
import { REFLECT, recordReflection } from "./reflection.js";
import { assumeWorst, readHolds } from "./reply.js";

export const NO_DECISION: ReplyFault = { what: "decision", reason: "It is missing. Give yes or no." };

const FORBIDDEN: ReplyFault = {
  what: "signature",
  reason:
    "The package crosses a red line of yours, or is worth less than your limit by the values that you have given.",
  spoilsSpeech: true,
};

/** The ballot is what the actor's notes hold. It is asked only if it has noted nothing on the topic in this round. */
export async function castBallot(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { name: actor } = mind.actor;
  const { id: topic, options } = topicById(room.topics, room.round.topic ?? "");
  const began = room.history.findLastIndex(({ event }) => event.type === "round");
  const noted = room.history
    .slice(began)
    .flatMap(({ event }) => (event.type === "noted" && event.actor === actor ? (event.holds?.[topic] ?? []) : []))
    .at(-1);
  const task = `A secret ballot on ${topic}. Nobody learns how you vote. Give in \`holds\` the option that you really think best, or none if you do not care. Make no moves and no speech.`;
  const result =
    noted === undefined
      ? await askActor({ purpose: "ballot", task, kinds: [], isMute: true }, mind, room, context)
      : undefined;
  const option = noted ?? (result?.reply && readHolds(result.reply, room)[topic]) ?? null;
  const ids = Object.keys(options);
  const leanings = Object.fromEntries(ids.map((id) => [id, option === null ? 1 / ids.length : Number(id === option)]));
  return [...(result?.events ?? []), { type: "balloted", audience: [actor], actor, topic, option, leanings }];
}

/** A mandate can forbid a signature, and never supplies one. */
async function askToSign(
  task: Pick<ActorTask, "purpose" | "task" | "kinds">,
  mind: Mind,
  room: Room,
  context: ActContext,
): Promise<{ result: ActorResult; events: ConferenceEvent[]; vote: Omit<Voted, "type"> }> {
  const { name: actor } = mind.actor;
  const maySign = (valuing: Mind): boolean =>
    withinMandate(assumeWorst(valuing, room).actor, room.draft ?? {}, room.attached);
  const object: ActorTask["object"] = (read, { decision }) =>
    decision === "" ? [NO_DECISION] : decision === "yes" && !maySign(read.mind) ? [FORBIDDEN] : [];
  const result = await askActor({ ...task, object }, mind, room, context);
  const { decision = "", notes = "" } = result.reply ?? {};
  const accepts = decision === "yes" && maySign(result.mind);
  const [by, reason] =
    decision === ""
      ? (["fallback", "The model gave no usable answer, which is no signature."] as const)
      : decision === "yes" && !accepts
        ? (["code", "The model would have signed, but the package breaks my mandate."] as const)
        : (["model", notes || `The model chose to ${accepts ? "sign" : "refuse"}.`] as const);
  const chose: Chose<{ kind: "vote"; accepts: boolean }> = {
    ...{ type: "chose", audience: [actor], actor, move: { kind: "vote", accepts } },
    ...{ reason, probability: 1, alternatives: [], memories: [], by },
  };
  const said = by === "model" && result.speech && { text: result.speech.text, inReply: true as const };
  const vote = {
    audience: "all",
    actor,
    accepts,
    ...said,
    ...(by === "fallback" && { unanswered: true as const }),
  } as const;
  return { result, events: [...result.events, chose], vote };
}

export async function castStrawVote(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const task =
    "A straw vote, which binds nobody. Would you sign this draft as it stands? Give your `decision`, and a sentence or two of reason. " +
    "With a no, you may make one offer move that names what you would sign.";
  const { result, events, vote } = await askToSign(
    { purpose: "straw vote", task, kinds: ["offer"] },
    mind,
    room,
    context,
  );
  const offer = result.moves.find((move) => move.kind === "offer");
  const instead = !vote.accepts &&
    !vote.unanswered &&
    offer &&
    isCounteroffer(offer) && { instead: offer.package, insteadRiders: offer.riders ?? [] };
  return [...events, { type: "polled", ...vote, package: room.draft ?? {}, ...instead }];
}

export async function castVote(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const task =
    "Ratification. This vote is final: if it fails, there is no deal. Do you sign? Give your `decision`, and in a sentence or two " +
    `your reason and any reservation that you want on the record. Make no moves. ${REFLECT}`;
  const { events, vote, result } = await askToSign({ purpose: "vote", task, kinds: [] }, mind, room, context);
  return [...events, { type: "voted", ...vote }, recordReflection(mind, result.reply?.notes)];
}
