import type { Cue } from "../../../../core/person.js";
import type { Voice } from "../../../../core/voice.js";
import type { Mind } from "../../../../mind/mind.js";
import { listMenu } from "../../moves/lookup.js";
import { listed, phrase } from "../../moves/phrase.js";
import { getStage, openTrade } from "../../moves/talks.js";
import { listAsideMembers } from "../../rules/caucus.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { newRound, type Room } from "../../rules/room.js";
import { type Conference, getMind, type Phase } from "../../rules/state.js";
import { describeBrief, describeRoom, packageWords, withOwnJudgement } from "./briefing.js";
import { chairCue } from "./chair.js";
import { giveAdvice } from "./hint.js";
import { toPackage } from "./moves.js";
import { readSpeech } from "./turn.js";
import { type Understood, understand } from "./understand.js";
import { findAnswer, readVote } from "./votes.js";

type PersonPrompt = Pick<Cue<ConferenceEvent>, "question" | "help" | "answers" | "read">;
type Read = Cue<ConferenceEvent>["read"];

const answers = ["Yes", "No"];
const FREELY = "Say it as you would, if the run has a model. These forms always work:";

const ASKINGS: Partial<Record<Phase, (mind: Mind, room: Room) => PersonPrompt>> = { turn, poll, vote, answer, whisper };

export function findCue(phase: Phase, actor: string, view: Conference): Cue<ConferenceEvent> | null {
  if (phase === "chair") return chairCue(view);
  const asking = ASKINGS[phase];
  if (!asking) return null;
  const { room } = view;
  const mind = withOwnJudgement(getMind(view, actor), room);
  const prompt = asking(mind, room);
  const hasMoved = room.speeches.has(actor) || room.polls.some((each) => each.actor === actor);
  return {
    ...prompt,
    ...describeRoom(room, mind),
    brief: describeBrief(mind, room),
    advise: (plan, voice) => giveAdvice({ mind, room, plan }, prompt.question, voice),
    ...(!hasMoved && { readAim: (typed, voice) => readAim(typed, actor, room, voice) }),
  };
}

/** A plan is about the whole deal, whatever is in hand. A limit is often put as what one would refuse. */
async function readAim(
  typed: string,
  actor: string,
  room: Room,
  voice: Voice | null,
): ReturnType<NonNullable<Cue["readAim"]>> {
  const round = newRound({ topic: null, round: 0, turns: 0, vote: false });
  const understood = await understand(typed, actor, { ...room, round, draft: null, trades: [], remarks: [] }, voice);
  if (typeof understood === "string") return understood;
  const { opposed, offered, required } = understood.meaning;
  const terms = toPackage([
    ...opposed.filter(({ topic }) => room.topics.some(({ id, range }) => id === topic && range)),
    ...offered,
    ...required,
  ]);
  if (Object.keys(terms).length === 0) return "Name an option or a figure, on one topic or more.";
  return { aim: { text: typed, terms }, words: `${packageWords(room, terms)}.` };
}

function createRead({ actor }: Mind, room: Room, read: (understood: Understood) => ReturnType<Read>): Read {
  return async (typed, voice) => {
    const understood = await understand(typed, actor.name, room, voice);
    return typeof understood === "string" ? understood : read(understood);
  };
}

function turn(mind: Mind, room: Room): PersonPrompt {
  const trade = openTrade(room);
  const passing = getStage(room) === "topic" ? ["To keep your position and say no more: pass."] : [];
  return {
    question: trade
      ? `${trade.actor} will back ${phrase(room.topics, trade.give)} if you back ${phrase(room.topics, trade.get)}. Do you accept?`
      : room.round.topic !== null
        ? "You have the floor."
        : room.draft
          ? "Accept what is on the table, or name your terms."
          : "Make the first offer, with a term on every topic.",
    help: [FREELY, ...listMenu(room), ...passing, "To say one thing and mean a form by it: YOUR WORDS => THE FORM."],
    ...((trade || (room.round.topic === null && room.draft)) && { answers }),
    read: createRead(mind, room, (understood) => readSpeech(understood, { mind, room, speech: understood.speech })),
  };
}

function poll(mind: Mind, room: Room): PersonPrompt {
  return {
    question: "A straw vote, which binds nobody. Would you sign the draft?",
    help: ["Say yes or no, or name the terms with which you would sign it."],
    answers,
    read: createRead(mind, room, (understood) => readVote("polled", understood, mind, room)),
  };
}

function vote(mind: Mind, room: Room): PersonPrompt {
  return {
    question: "Ratification, which is final. Do you sign?",
    help: ["Say yes or no."],
    answers,
    read: createRead(mind, room, (understood) => readVote("voted", understood, mind, room)),
  };
}

function answer(mind: Mind, room: Room): PersonPrompt {
  const { members, term } = room.caucus ?? {};
  if (!members || !term) throw new RangeError("No caucus is sitting.");
  const cause = phrase(room.topics, term);
  // To the reader, the promise is what is on the table.
  const asked = { ...room, round: { ...room.round, topic: null }, draft: toPackage([term]) };
  return {
    question: `In private, ${members[0]} asks you to promise that you will both hold out for ${cause}. Do you?`,
    help: ["Say yes or no. A broken promise costs you their trust."],
    answers,
    read: createRead(mind, asked, ({ meaning, speech: text, by }) => {
      const given = findAnswer(meaning);
      const said = {
        type: "caucused",
        audience: members,
        actor: mind.actor.name,
        term,
        text,
        wording: "person",
      } as const;
      return (given === undefined ? [false, true] : by === "menu" ? [given] : [given, !given]).map((joins) => ({
        words: joins ? `You promise to hold out for ${cause}.` : "You keep your hands free.",
        events: [{ ...said, kind: joins ? "join" : "refuse" } as const],
        guessed: given === undefined,
      }));
    }),
  };
}

function whisper({ actor }: Mind, room: Room): PersonPrompt {
  const audience = listAsideMembers(room);
  return {
    question: `You are in private with ${listed(audience.filter((name) => name !== actor.name))}. What do you say?`,
    help: ["Say anything. Nobody else hears it, and it binds you to nothing."],
    read: (text) => [
      {
        words: `In private: “${text}”`,
        harmless: true,
        events: [{ type: "whispered", audience, actor: actor.name, text, wording: "person" }],
      },
    ],
  };
}
