import type { ActContext } from "../../core/protocol.js";
import { catchUp } from "../../mind/appraise.js";
import { beliefsOn, heldOn } from "../../mind/belief.js";
import { type Candidate, choose } from "../../mind/choose.js";
import { withinMandate } from "../../mind/mandate.js";
import type { Mind } from "../../mind/mind.js";
import { topicById } from "../../mind/topic.js";
import { nearestAcceptable, signsAt } from "./bargain.js";
import { draftTime } from "./clock.js";
import type { ConferenceEvent } from "./events.js";
import { voteQuestion } from "./free-prompt.js";
import { type Room, saidBy } from "./room.js";

type Vote = { readonly kind: "vote"; readonly accepts: boolean };

/** A model that is this sure can outvote its adviser, and one that is in doubt follows it. */
const ADVICE = 0.45;

const LEANING_SHARPNESS = 4;

export function seal(mind: Mind, room: Room): ConferenceEvent[] {
  const { name, positions } = mind.actor;
  const held = room.topics
    .map((topic) => [topic.id, positions?.[topic.id] ?? heldOn(mind, topic)])
    .filter(([, option]) => option !== null);
  return [{ type: "sealed", audience: [name], actor: name, positions: Object.fromEntries(held) }];
}

/** A secret ballot gives the actor's belief, with no pressure in it. A person is taken at their word. */
export async function ballot(before: Mind, room: Room, { voice, person }: ActContext): Promise<ConferenceEvent[]> {
  const { name } = before.actor;
  const topic = topicById(room.topics, room.round.topic ?? "");
  if (person) {
    const option = saidBy(room, name, topic.id) ?? null;
    const leanings = Object.fromEntries(Object.keys(topic.options).map((id) => [id, Number(id === option)]));
    return [{ type: "balloted", audience: [name], actor: name, topic: topic.id, option, leanings }];
  }
  const { events, mind } = await catchUp(before, room.topics, voice);
  const weights = Object.entries(beliefsOn(mind, topic)).map(
    ([option, belief]) => [option, Math.exp(LEANING_SHARPNESS * belief)] as const,
  );
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  const leanings = Object.fromEntries(
    weights.map(([option, weight]) => [option, Math.round((weight / total) * 1000) / 1000]),
  );
  return [
    ...events,
    { type: "balloted", audience: [name], actor: name, topic: topic.id, option: heldOn(mind, topic), leanings },
  ];
}

export async function poll(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const time = draftTime(room);
  const { events, mind, accepts } = await decide(before, room, time, context);
  const draft = room.draft ?? {};
  const instead = accepts ? undefined : nearestAcceptable(mind, room, draft, time);
  return [
    ...events,
    {
      type: "polled",
      audience: "all",
      actor: mind.actor.name,
      package: draft,
      accepts,
      ...(instead ? { instead } : {}),
    },
  ];
}

export async function ratify(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { events, accepts } = await decide(before, room, 1, context);
  return [...events, { type: "voted", audience: "all", actor: before.actor.name, accepts }];
}

async function decide(
  before: Mind,
  room: Room,
  time: number,
  { voice, random }: ActContext,
): Promise<{ events: ConferenceEvent[]; mind: Mind; accepts: boolean }> {
  const { events, mind } = await catchUp(before, room.topics, voice);
  const draft = room.draft ?? {};
  const allowed = withinMandate(mind.actor, draft);
  const advised = signsAt(mind, room, time)(draft);
  const mandateDecides = !allowed || (time >= 1 && mind.actor.walkAway !== undefined);
  const asked = voice?.profile.latitude === "free" && !mandateDecides;
  const [answer] = asked ? await voice.weigh("vote", [voteQuestion(mind, room, advised)]) : [];
  const vote = (accepts: boolean, reason: string): Candidate<Vote> => ({
    move: { kind: "vote", accepts },
    reason,
    temper: "steady",
    value: accepts === advised ? ADVICE : 0,
  });
  const yes = vote(true, "The package gives it at least what it is ready to take.");
  const no = vote(false, allowed ? "It holds out for more." : "The package breaks its mandate.");
  const candidates = answer
    ? [
        { ...yes, prior: answer[0] ?? 0 },
        { ...no, prior: answer[1] ?? 0 },
      ]
    : [advised ? yes : no];
  const chose = choose(mind, candidates, { by: answer ? "model" : asked ? "fallback" : "code", recalled: [] }, random);
  return { events: [...events, chose], mind, accepts: chose.move.accepts };
}
