import type { ActContext } from "../../../../core/protocol.js";
import type { Mind } from "../../../../mind/mind.js";
import { listed, phrase } from "../../moves/phrase.js";
import { findCauses, findDearest, listAsideMembers } from "../../rules/caucus.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { askActor } from "./act.js";
import { NO_DECISION } from "./votes.js";

/** An actor's turn in a private talk with another actor or with the chair. */
export async function speakInPrivate(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { name: actor } = mind.actor;
  const audience = listAsideMembers(room);
  const others = listed(audience.filter((name) => name !== actor));
  const task = `You are in private with ${others}, and nobody else hears. You can be franker about what you need and where you could move, but your secrets and limits are still yours. Speak, and make no moves.`;
  const { events, speech, otherwise } = await askActor(
    { purpose: "private talk", task, kinds: [] },
    mind,
    room,
    context,
  );
  const said = speech
    ? { text: speech.text, wording: speech.wording, inReply: true as const }
    : { text: "I have nothing to add.", wording: otherwise };
  return [...events, { type: "whispered", audience, actor, ...said }];
}

/** Where the rules run the meeting, they take two backers of an option aside. Whether to promise is the actor's decision. */
export async function decideAlliance(mind: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { name: actor } = mind.actor;
  const term = room.caucus?.term ?? findDearest(mind, findCauses(mind, room))?.term;
  if (!room.caucus || !term) throw new RangeError("No caucus is sitting.");
  const { members } = room.caucus;
  const [host, guest] = members;
  const proposal = actor === host ? `you may offer ${guest} a promise` : `${host} asks you to promise`;
  const task = `In private, ${proposal} that you will both hold out for ${term.topic}:${term.option}. Do you promise? Give your \`decision\` and speak. Make no moves.`;
  const { events, reply, speech, otherwise } = await askActor(
    { purpose: "ally", task, kinds: [], object: (_, { decision }) => (decision ? [] : [NO_DECISION]) },
    mind,
    room,
    context,
  );
  const kind = reply?.decision !== "yes" ? "refuse" : actor === host ? "invite" : "join";
  const plain = !reply?.decision
    ? "I have no answer for you yet."
    : kind === "refuse"
      ? "I will keep my hands free."
      : `I will hold out for ${phrase(room.topics, term)} if you will.`;
  const said =
    speech && reply?.decision
      ? { text: speech.text, wording: speech.wording, inReply: true as const }
      : { text: plain, wording: otherwise };
  return [
    ...events,
    {
      type: "caucused",
      audience: members,
      actor,
      kind,
      term,
      ...said,
      ...(!reply?.decision && { unanswered: true as const }),
    },
  ];
}
