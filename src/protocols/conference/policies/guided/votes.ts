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
import type { ConferenceEvent, Polled, Voted } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { draftTime } from "../../rules/turn-allowance.js";
import { catchUpWithTable, REFUSES_RIDER, sortRiders } from "./riders.js";

/** Whether an actor would sign. `fallback`: its model has given no usable answer, which is never a yes. */
interface Assent {
  readonly agrees: boolean;
  readonly by: "code" | "fallback";
}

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
export async function ballot(before: Mind, room: Room, { voice }: ActContext): Promise<ConferenceEvent[]> {
  const { name } = before.actor;
  const topic = topicById(room.topics, room.round.topic ?? "");
  const { events, mind } = await catchUp(before, room.topics, voice);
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

export async function poll(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUpWithTable(before, room, context.voice);
  const time = draftTime(room);
  const draft = room.draft ?? {};
  const assent = decideSignature(mind, room, draft, time);
  const instead = assent.agrees || mind.mute ? undefined : findInstead(mind, room, draft, time);
  return [
    ...events,
    recordVote(mind, room, assent, context),
    { type: "polled", ...castBy(mind, assent), package: draft, ...instead },
  ];
}

/** The nearest package that the actor would sign, without the riders that it refuses. */
function findInstead(
  mind: Mind,
  room: Room,
  draft: Package,
  time: number,
): Pick<Polled, "instead" | "insteadRiders"> | undefined {
  const signs = createSigningTest(mind, room, time);
  const { kept, refused } = sortRiders(mind, room);
  const instead = signs(draft) ? draft : findNearestAcceptable(mind, room, draft, time);
  return instead && { instead, ...(refused.length > 0 && { insteadRiders: kept }) };
}

export async function ratify(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUpWithTable(before, room, context.voice);
  const draft = room.draft ?? {};
  const assent = decideSignature(mind, room, draft, 1);
  return [...events, recordVote(mind, room, assent, context), { type: "voted", ...castBy(mind, assent) }];
}

/** A mandate can forbid a signature, and never supplies one. */
function decideSignature(mind: Mind, room: Room, draft: Package, time: number): Assent {
  if (!withinMandate(mind.actor, draft)) return { agrees: false, by: "code" };
  if (mind.mute) return { agrees: false, by: "fallback" };
  if (sortRiders(mind, room).refused.length > 0) return { agrees: false, by: "code" };
  return { agrees: createSigningTest(mind, room, time)(draft), by: "code" };
}

function castBy({ actor }: Mind, { agrees, by }: Assent): Omit<Voted, "type"> {
  return { audience: "all", actor: actor.name, accepts: agrees, ...(by === "fallback" && { unanswered: true }) };
}

function explainRefusal(mind: Mind, room: Room): string {
  if (!withinMandate(mind.actor, room.draft ?? {})) return "The package breaks my mandate.";
  return sortRiders(mind, room).refused.length > 0 ? REFUSES_RIDER : "I hold out for more.";
}

function recordVote(mind: Mind, room: Room, { agrees, by }: Assent, { random }: ActContext): Chose<Vote> {
  const reason = {
    code: agrees ? "The package gives me at least what I am ready to take." : explainRefusal(mind, room),
    fallback: "The model gave no usable answer, which is no signature.",
  }[by];
  const vote: Candidate<Vote> = { move: { kind: "vote", accepts: agrees }, reason, temper: "steady", value: 0 };
  return choose(mind, [vote], { by, recalled: [] }, random);
}
