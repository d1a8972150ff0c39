import type { Cue, Reading } from "../../../../core/person.js";
import { crossesRedLine, withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { choseByHand, isPass, yesOrNo } from "../../../../mind/person.js";
import type { Move } from "../../moves/index.js";
import { keepsMandate, listMenu } from "../../moves/lookup.js";
import { listTerms, type Package, samePackage } from "../../moves/move.js";
import { listed, phrase } from "../../moves/phrase.js";
import { getStage, openTrade } from "../../moves/talks.js";
import { sayPlainly } from "../../moves/words.js";
import { listAsideMembers } from "../../rules/caucus.js";
import type { ConferenceEvent } from "../../rules/events.js";
import { type Room, withOption } from "../../rules/room.js";
import { type Conference, getMind, type Phase } from "../../rules/state.js";
import { describeBrief, describeRoom, packageWords, withOwnJudgement, worthWords } from "./briefing.js";
import { chairCue } from "./chair.js";
import { readMoves } from "./moves.js";
import { bareTerms, choicesAmong, findTerms } from "./terms.js";

type PersonPrompt = Omit<Cue<ConferenceEvent>, "background" | "menu" | "brief">;
type Readings = Reading<ConferenceEvent>[] | string;

const answers = ["Yes", "No"];

const ASKINGS: Partial<Record<Phase, (mind: Mind, room: Room) => PersonPrompt>> = { turn, poll, vote, answer, whisper };

export function findCue(phase: Phase, actor: string, view: Conference): Cue<ConferenceEvent> | null {
  if (phase === "chair") return chairCue(view);
  const asking = ASKINGS[phase];
  if (!asking) return null;
  const { room } = view;
  const mind = withOwnJudgement(getMind(view, actor), room);
  return { ...asking(mind, room), ...describeRoom(room, mind), brief: describeBrief(mind, room) };
}

/** A person is held to the mandate as a model is. */
function refusal(mind: Mind, room: Room, choice?: Package): string {
  const barred = listTerms(choice ?? {}).find((term) => crossesRedLine(mind.actor, term));
  if (choice && !barred) return `You may not sign ${packageWords(room, choice)}. ${worthWords(mind, choice)}`;
  return `That crosses one of your red lines${barred ? `: ${phrase(room.topics, barred)}` : ""}. /brief lists them.`;
}

function turn(mind: Mind, room: Room): PersonPrompt {
  const { name: actor } = mind.actor;
  const trade = openTrade(room);
  const reading = (typed: string, move: Move): Reading<ConferenceEvent> => {
    const plain = sayPlainly(withOption(room.topics, move), move);
    const signs = move.kind === "endorse" || (move.kind === "offer" && move.changes.length > 0);
    const act = signs
      ? `You ${move.kind === "offer" ? "offer" : "accept"} ${packageWords(room, move.package)}. ${worthWords(mind, move.package)}`
      : `“${plain}”`;
    return {
      words: `${act}${"point" in move ? " Your words count as an argument." : ""}`,
      events: [
        choseByHand(mind.actor, move),
        { type: "spoke", audience: "all", actor, move, text: isPass(typed) ? plain : typed, wording: "person" },
      ],
    };
  };
  const passing = getStage(room) === "topic" ? ["To keep your position and say no more: pass."] : [];
  return {
    question: trade
      ? `${trade.actor} will back ${phrase(room.topics, trade.give)} if you back ${phrase(room.topics, trade.get)}. Do you accept?`
      : room.round.topic !== null
        ? "You have the floor."
        : room.draft
          ? "Accept what is on the table, or name your terms."
          : "Make the first offer, with a term on every topic.",
    help: [...listMenu(room), ...passing],
    ...((trade || (room.round.topic === null && room.draft)) && { answers }),
    read(typed) {
      const understood = readMoves(typed, mind, room);
      if (typeof understood === "string") return understood;
      const { moves, guessed } = understood;
      const allowed = moves.filter((move) => keepsMandate(mind, move));
      const shown = (some: readonly Move[]): Readings => some.map((move) => ({ ...reading(typed, move), guessed }));
      // Passing must always be open, even to somebody who can sign nothing.
      if (isPass(typed)) return shown(allowed.length > 0 ? allowed : moves);
      const [first] = moves;
      const isBarred = allowed.length === 0 || (allowed[0] !== first && !guessed && yesOrNo(typed) !== false);
      return isBarred ? refusal(mind, room, first && "package" in first ? first.package : undefined) : shown(allowed);
    },
  };
}

function signing(mind: Mind, room: Room, typed: string, event: (accepts: boolean) => ConferenceEvent): Readings {
  const accepts = yesOrNo(typed);
  const draft = room.draft ?? {};
  if (accepts === undefined) return "A vote is never read from other words. Answer with yes or no alone.";
  if (accepts && !withinMandate(mind.actor, draft)) return refusal(mind, room, draft);
  const words = `You ${accepts ? "accept" : "refuse"} ${packageWords(room, draft)}. ${worthWords(mind, draft)}`;
  return [{ words, events: [choseByHand(mind.actor, { kind: "vote", accepts }), event(accepts)] }];
}

function poll(mind: Mind, room: Room): PersonPrompt {
  const draft = room.draft ?? {};
  const polled = { type: "polled", audience: "all", actor: mind.actor.name, package: draft } as const;
  return {
    question: "A straw vote, which binds nobody. Would you sign the draft?",
    help: ["Say yes or no, or name the terms with which you would sign it."],
    answers,
    read(typed) {
      const plain = (entry: string): Readings => signing(mind, room, entry, (accepts) => ({ ...polled, accepts }));
      // "No" may be the name of an option too.
      if (yesOrNo(typed) !== undefined) return plain(typed);
      const { terms, problem } = findTerms(typed, room.topics);
      if (problem) return problem;
      const asked = choicesAmong(terms)
        .map((choice) => ({ ...draft, ...choice }))
        .filter((choice) => !samePackage(choice, draft));
      const [likeliest] = asked;
      if (!likeliest) return plain(typed);
      const counters = asked
        .filter((instead) => withinMandate(mind.actor, instead))
        .map((instead) => ({
          words: `You refuse, and would sign ${packageWords(room, instead)}. ${worthWords(mind, instead)}`,
          events: [
            choseByHand(mind.actor, { kind: "vote", accepts: false } as const),
            { ...polled, accepts: false, instead },
          ],
        }));
      if (bareTerms(typed, room.topics).some(({ topic, option }) => draft[topic] !== option)) {
        return withinMandate(mind.actor, likeliest) ? counters : refusal(mind, room, likeliest);
      }
      return [plain("no"), plain("yes"), counters]
        .flatMap((readings) => (typeof readings === "string" ? [] : readings))
        .map((reading) => ({ ...reading, guessed: true }));
    },
  };
}

function vote(mind: Mind, room: Room): PersonPrompt {
  const { name: actor } = mind.actor;
  return {
    question: "Ratification, which is final. Do you sign?",
    help: ["Say yes or no."],
    answers,
    read: (typed) => signing(mind, room, typed, (accepts) => ({ type: "voted", audience: "all", actor, accepts })),
  };
}

function answer({ actor }: Mind, room: Room): PersonPrompt {
  const { members, term } = room.caucus ?? {};
  if (!members || !term) throw new RangeError("No caucus is sitting.");
  const cause = phrase(room.topics, term);
  return {
    question: `In private, ${members[0]} asks you to promise that you will both hold out for ${cause}. Do you?`,
    help: ["Say yes or no. A broken promise costs you their trust."],
    answers,
    read(text) {
      const answer = yesOrNo(text);
      const said = { type: "caucused", audience: members, actor: actor.name, term, text, wording: "person" } as const;
      return (answer === undefined ? [false, true] : [answer]).map((joins) => ({
        words: joins ? `You promise to hold out for ${cause}.` : "You keep your hands free.",
        events: [{ ...said, kind: joins ? "join" : "refuse" } as const],
        guessed: answer === undefined,
      }));
    },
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
        events: [{ type: "whispered", audience, actor: actor.name, text, wording: "person" }],
      },
    ],
  };
}
