import type { ActContext } from "../../../../core/protocol.js";
import { getHeldOption, getPriority } from "../../../../mind/belief.js";
import type { Mind } from "../../../../mind/mind.js";
import { speak } from "../../../../mind/speak.js";
import { type Term, topicById } from "../../../../mind/topic.js";
import { getTrust } from "../../../../mind/trust.js";
import { listTerms } from "../../moves/move.js";
import { listed, phrase } from "../../moves/phrase.js";
import { computeKinship, findCauses, findDearest, hasBetrayed, listAsideMembers } from "../../rules/caucus.js";
import type { Caucused, ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { writePrivateScript } from "./speech-prompt.js";

/** A turn in the caucus: the invitation, or the answer to it. */
export async function confer(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  if (!room.caucus) throw new RangeError("No caucus is sitting.");
  const { members } = room.caucus;
  const [host, guest] = members;
  const term = room.caucus.term ?? findDearest(mind, findCauses(mind, room))?.term;
  if (!term) throw new RangeError(`"${host}" has nothing to caucus about.`);
  const { name } = mind.actor;
  const other = name === host ? guest : host;
  const agrees = !mind.mute && (name === host || context.random() < computeKeenness(mind, room, other, term));
  const kind: Caucused["kind"] = !agrees ? "refuse" : name === host ? "invite" : "join";
  const wanted = phrase(room.topics, term);
  const words = {
    invite: `${guest}, between ourselves: we both want ${wanted}. I will hold out for it if you will.`,
    join: `You have my word, ${host}. We hold out for ${wanted} together.`,
    refuse: mind.mute
      ? `I have no answer for you yet, ${other}.`
      : `I want ${wanted} too, ${other}, but I will keep my hands free.`,
  }[kind];
  const { events, text, wording } = await speak(name, words, context, () =>
    mind.mute ? null : writePrivateScript(mind, room, words),
  );
  const said = { type: "caucused", audience: members, actor: name, kind, term, text, wording } as const;
  return [...events, mind.mute ? { ...said, unanswered: true as const } : said];
}

/** From 0 to 1. An actor will bind itself for an option that it cares about and still believes in, with somebody it trusts. */
function computeKeenness(mind: Mind, room: Room, other: string, { topic, option }: Term): number {
  const { name } = mind.actor;
  if (getHeldOption(mind, topicById(room.topics, topic)) !== option || hasBetrayed(room, other, name)) return 0;
  return Math.min((getPriority(mind, topic) + computeKinship(room, name, other)) * getTrust(mind, other, topic), 1);
}

/** Code has no more to say in private than in public, so the actor restates its positions. */
export async function whisper(
  actor: string,
  { room, minds }: Conference,
  context: ActContext,
): Promise<ConferenceEvent[]> {
  const positions = listTerms(room.said.get(actor) ?? {}).map((term) => phrase(room.topics, term));
  const words =
    positions.length > 0 ? `I say here what I said in the room: I am for ${listed(positions)}.` : "I am listening.";
  const mind = minds.get(actor);
  const { events, text, wording } = await speak(actor, words, context, () =>
    mind ? writePrivateScript(mind, room, words) : null,
  );
  return [...events, { type: "whispered", audience: listAsideMembers(room), actor, text, wording }];
}
