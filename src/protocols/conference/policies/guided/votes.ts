import type { ActContext } from "../../../../core/protocol.js";
import { catchUp } from "../../../../mind/appraise.js";
import { getBeliefs, getHeldOption } from "../../../../mind/belief.js";
import { type Candidate, choose } from "../../../../mind/choose.js";
import type { Chose } from "../../../../mind/events.js";
import { withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { topicById } from "../../../../mind/topic.js";
import type { Package } from "../../moves/move.js";
import { createSigningTest, findNearestAcceptable } from "../../rules/bargain.js";
import type { ConferenceEvent, Voted } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { draftTime } from "../../rules/turn-allowance.js";
import type { Assent, Judgement } from "./judgement.js";

type Vote = { readonly kind: "vote"; readonly accepts: boolean };

const LEANING_SHARPNESS = 4;

export function seal(mind: Mind, room: Room): ConferenceEvent[] {
  const { name, positions } = mind.actor;
  const held = room.topics
    .map((topic) => [topic.id, positions?.[topic.id] ?? getHeldOption(mind, topic)])
    .filter(([, option]) => option !== null);
  return [{ type: "sealed", audience: [name], actor: name, positions: Object.fromEntries(held) }];
}

/** A secret ballot gives the actor's belief, with no pressure in it. */
export async function ballot(
  judgement: Judgement,
  before: Mind,
  room: Room,
  { voice }: ActContext,
): Promise<ConferenceEvent[]> {
  const { name } = before.actor;
  const topic = topicById(room.topics, room.round.topic ?? "");
  const { events, mind } = await catchUp(before, room.topics, voice, judgement.appraiser);
  const weights = Object.entries(getBeliefs(mind, topic)).map(
    ([option, belief]) => [option, Math.exp(LEANING_SHARPNESS * belief)] as const,
  );
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  const leanings = Object.fromEntries(
    weights.map(([option, weight]) => [option, Math.round((weight / total) * 1000) / 1000]),
  );
  return [
    ...events,
    { type: "balloted", audience: [name], actor: name, topic: topic.id, option: getHeldOption(mind, topic), leanings },
  ];
}

export async function poll(
  judgement: Judgement,
  before: Mind,
  room: Room,
  context: ActContext,
): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUp(before, room.topics, context.voice, judgement.appraiser);
  const time = draftTime(room);
  const draft = room.draft ?? {};
  const assent = await askToSign(judgement, mind, room, draft, time, context);
  const nearest =
    assent.agrees || assent.by === "fallback" ? undefined : findNearestAcceptable(mind, room, draft, time);
  // Code finds the nearest package, but only the actor can say that it would sign it.
  const instead = nearest &&
    (await askToSign(judgement, mind, room, nearest, time, context)).agrees && { instead: nearest };
  return [
    ...events,
    recordVote(mind, draft, assent, context),
    { type: "polled", ...castBy(mind, assent), package: draft, ...instead },
  ];
}

export async function ratify(
  judgement: Judgement,
  before: Mind,
  room: Room,
  context: ActContext,
): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUp(before, room.topics, context.voice, judgement.appraiser);
  const draft = room.draft ?? {};
  const assent = await askToSign(judgement, mind, room, draft, 1, context);
  return [...events, recordVote(mind, draft, assent, context), { type: "voted", ...castBy(mind, assent) }];
}

/** A mandate can forbid a signature, and never supplies one. */
async function askToSign(
  judgement: Judgement,
  mind: Mind,
  room: Room,
  draft: Package,
  time: number,
  { voice }: ActContext,
): Promise<Assent> {
  if (!withinMandate(mind.actor, draft)) return { agrees: false, by: "code" };
  return judgement.decideSignature(mind, { ...room, draft }, createSigningTest(mind, room, time)(draft), voice);
}

function castBy({ actor }: Mind, { agrees, by }: Assent): Omit<Voted, "type"> {
  return { audience: "all", actor: actor.name, accepts: agrees, ...(by === "fallback" && { unanswered: true }) };
}

function recordVote(mind: Mind, draft: Package, { agrees, by, stated }: Assent, { random }: ActContext): Chose<Vote> {
  const refusal = withinMandate(mind.actor, draft) ? "It holds out for more." : "The package breaks its mandate.";
  const reason = {
    model: `Its model chose to ${agrees ? "sign" : "refuse"}.`,
    code: agrees ? "The package gives it at least what it is ready to take." : refusal,
    fallback: "Its model gave no usable answer, which is no signature.",
  }[by];
  const candidates = (stated ? [true, false] : [agrees]).map(
    (accepts, at): Candidate<Vote> => ({
      move: { kind: "vote", accepts },
      reason,
      temper: "steady",
      value: 0,
      prior: stated?.[at],
      outvoted: accepts !== agrees,
    }),
  );
  return choose(mind, candidates, { by, recalled: [] }, random);
}
