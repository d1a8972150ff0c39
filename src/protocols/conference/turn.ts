import type { ActContext } from "../../core/protocol.js";
import { catchUp } from "../../mind/appraise.js";
import { choose } from "../../mind/choose.js";
import { policyOf } from "../../mind/escalation.js";
import { recall } from "../../mind/memory.js";
import type { Mind } from "../../mind/mind.js";
import { speak } from "../../mind/speak.js";
import { candidatesFor } from "./candidates.js";
import type { ConferenceEvent } from "./events.js";
import { screen, urges } from "./filter.js";
import { writtenCandidates } from "./free-moves.js";
import { templateOf } from "./gist.js";
import type { Move } from "./move.js";
import { type Room, withOption } from "./room.js";
import { scriptFor } from "./speech-prompt.js";

const MEMORIES_RECALLED = 8;

/** What came of choosing: the move to make, or none while it waits for review. */
interface Choice {
  readonly events: ConferenceEvent[];
  readonly move?: Move;
}

/** One turn, the same in both latitudes: appraise, recall, choose, speak, check. */
export async function takeTurn(before: Mind, room: Room, context: ActContext): Promise<ConferenceEvent[]> {
  const { events, mind } = await catchUp(before, room.topics, context.voice);
  const { name } = mind.actor;
  const { move, events: chosen } = reviewed(room) ?? (await chooseMove(mind, room, context));
  if (!move) return [...events, ...chosen];

  const ahead = { ...room, topics: withOption(room.topics, move) };
  const speech = await speak(name, templateOf(ahead.topics, move), context, ({ profile }) =>
    scriptFor(mind, ahead, move, profile, context.random),
  );
  return [
    ...events,
    ...chosen,
    ...speech.events,
    { type: "spoke", audience: "all", actor: name, move, text: speech.text, wording: speech.wording },
  ];
}

/** The move that a reviewer has settled on, if one has. */
function reviewed({ review }: Room): Choice | undefined {
  const [held, verdict] = [review?.holds.at(-1), review?.verdict?.verdict];
  if (!held || verdict === "again") return undefined;
  return { events: [], move: verdict === "approve" ? held.move : held.instead };
}

async function chooseMove(mind: Mind, room: Room, context: ActContext): Promise<Choice> {
  const { voice, random } = context;
  const cue = { turn: room.turns, topic: room.round.topic, text: mind.memories.at(-1)?.gist ?? "" };
  const recalled = recall(mind, cue, MEMORIES_RECALLED);

  const listed = candidatesFor(mind, room, recalled, random);
  const written =
    voice?.profile.latitude === "free" ? await writtenCandidates(mind, room, recalled, listed, voice) : null;
  const by = !written ? "code" : written.candidates.length > 0 ? "model" : "fallback";
  const sentBack = room.review?.holds ?? [];
  const candidates = (written?.candidates.length ? written.candidates : listed).filter(
    ({ move }) => !sentBack.some(({ severe }) => urges(move, severe)),
  );
  if (candidates.length === 0) return { events: [], move: sentBack.at(-1)?.instead };
  const chose = choose(mind, candidates, { by, recalled, refused: written?.refused ?? [] }, random);

  const held = screen(mind, room, chose.move, policyOf(context));
  if (!held) return { events: [chose], move: chose.move };
  return { events: [chose, held], move: { review: undefined, flag: held.move, replace: held.instead }[held.policy] };
}
