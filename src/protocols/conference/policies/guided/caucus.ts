import type { ActContext } from "../../../../core/protocol.js";
import { getHeldOption, getPriority } from "../../../../mind/belief.js";
import type { Mind } from "../../../../mind/mind.js";
import { type Script, speak } from "../../../../mind/speak.js";
import { type Term, topicById } from "../../../../mind/topic.js";
import { getTrust } from "../../../../mind/trust.js";
import type { SpeechWriter } from "../../../../mind/writers.js";
import { listTerms } from "../../moves/move.js";
import { listed, phrase } from "../../moves/phrase.js";
import { computeKinship, findCauses, findDearest, hasBetrayed, listAsideMembers } from "../../rules/caucus.js";
import { buildDiscretion } from "../../rules/discretion.js";
import type { Caucused, ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { writeCard } from "../card.js";
import type { Judgement } from "./judgement.js";
import { READER } from "./speech-prompt.js";

/** A turn in the caucus: the invitation, or the answer to it. */
export async function confer(
  judgement: Judgement,
  mind: Mind,
  room: Room,
  context: ActContext,
): Promise<ConferenceEvent[]> {
  if (!room.caucus) throw new RangeError("No caucus is sitting.");
  const { members } = room.caucus;
  const [host, guest] = members;
  const term = room.caucus.term ?? findDearest(mind, findCauses(mind, room))?.term;
  if (!term) throw new RangeError(`"${host}" has nothing to caucus about.`);
  const { name } = mind.actor;
  const other = name === host ? guest : host;
  const { agrees, by } = await judgement.decidePromise(
    mind,
    room,
    term,
    computeKeenness(mind, room, other, term),
    context,
  );
  const kind: Caucused["kind"] = !agrees ? "refuse" : name === host ? "invite" : "join";
  const wanted = phrase(room.topics, term);
  const words = {
    invite: `${guest}, between ourselves: we both want ${wanted}. I will hold out for it if you will.`,
    join: `You have my word, ${host}. We hold out for ${wanted} together.`,
    refuse:
      by === "fallback"
        ? `I have no answer for you yet, ${other}.`
        : `I want ${wanted} too, ${other}, but I will keep my hands free.`,
  }[kind];
  const write = by === "fallback" ? null : judgement.pickRewriter(room);
  const { events, text, wording } = await speak(
    name,
    words,
    context,
    () => write && writeCaucusScript(mind, room, other, words, write),
  );
  const said = { type: "caucused", audience: members, actor: name, kind, term, text, wording } as const;
  return [...events, by === "fallback" ? { ...said, unanswered: true as const } : said];
}

/** From 0 to 1. An actor will bind itself for an option that it cares about and still believes in, with somebody it trusts. */
function computeKeenness(mind: Mind, room: Room, other: string, { topic, option }: Term): number {
  const { name } = mind.actor;
  if (getHeldOption(mind, topicById(room.topics, topic)) !== option || hasBetrayed(room, other, name)) return 0;
  return Math.min((getPriority(mind, topic) + computeKinship(room, name, other)) * getTrust(mind, other, topic), 1);
}

/** A turn in a caucus, put in the actor's own manner and read back against its plain words. */
function writeCaucusScript(mind: Mind, room: Room, listener: string, words: string, write: SpeechWriter): Script {
  const discretion = buildDiscretion(mind, room);
  const task = `You are alone with ${listener}, outside the room. Say this in your own manner, briefly, and promise nothing else: ${words} Reply with your spoken words only, in ${room.setting.language}.`;
  return {
    messages: [
      { role: "system", content: writeCard(mind, room) },
      { role: "user", content: task },
    ],
    write,
    standard: { ...discretion, about: "", earlier: [], sayable: `${discretion.sayable}\n${words}` },
    side: (speech) => ({
      context: READER,
      text: `Speech: ${speech}\nDoes the speaker mean this? ${words}`,
      choices: ["yes", "no"],
    }),
  };
}

/** Code has no more to say in private than in public, so the actor restates its positions. */
export function whisper(actor: string, { room }: Conference): ConferenceEvent[] {
  const positions = listTerms(room.said.get(actor) ?? {}).map((term) => phrase(room.topics, term));
  const text =
    positions.length > 0 ? `I say here what I said in the room: I am for ${listed(positions)}.` : "I am listening.";
  return [{ type: "whispered", audience: listAsideMembers(room), actor, text, wording: "plain" }];
}
