import type { Random } from "../../../../core/random.js";
import { describeShelf, type Shelf } from "../../../../mind/shelf.js";
import { listed } from "../../moves/phrase.js";
import { allAgree, listLastAnswers } from "../../rules/answers.js";
import { findBestPackage } from "../../rules/draft.js";
import { inferAcceptance } from "../../rules/inference.js";
import { listVoters } from "../../rules/ratification.js";
import { canStillPass, listPresent, mostBacked, type Room } from "../../rules/room.js";
import type { Conference } from "../../rules/state.js";
import { countTurnsLeft } from "../../rules/turn-allowance.js";
import { describeRule, describeTopic } from "../brief.js";
import { writeSection } from "../card.js";
import { describeDivision, describeDraft, describePackage, describeSums, listNames } from "./table.js";

const STANCES_SHOWN = 30;

const CONDUCT = [
  "You have no stake and no vote. You want the best agreement that the parties can really keep, and an honest end if there is none. You cannot declare an agreement: only their votes make one.",
  "Listen. Call on those with most at stake, and on whoever has been silent. Ask one pointed question, of somebody by name, about what they said: why they need it, what the evidence is, what it would take.",
  "If the room agrees too easily, provoke it. If it is stuck, link topics, or take somebody aside to learn what they really need: people say more in private, so do not give up on a party, or on a deal, without trying that. What you hear in private you may use, and may not repeat or attribute.",
  "Distrust a quick agreement. Have the parties question each other's claims and alternatives first, and before the vote have them say what could go wrong with the package and what it leaves unsettled. Move on when a topic has yielded what it will, and leave turns for that.",
  "Draft from what you have heard. Keep the trades that were agreed and the riders on which somebody's yes depends, leave out what the debate has killed, and write a rider of your own where that would bridge a gap. Hear whoever it goes against, in case a small change would win them. Put a package to ratification once you believe that it will pass, or when time is up.",
  "Speak briefly and plainly, as a good chair does: mostly one to three sentences, with no thanks or praise. Say terms in words, never as ids such as topic:option or R1. Invent no facts.",
];

const ACTIONS = [
  "discuss: a round of speeches on `topic`, or on the whole package if `topic` is empty. A topic that you have left is not reopened, except as part of the package",
  "provoke: a round on the topic in hand, in which the first in `call` must attack the leading option",
  "link: a round on the topic in hand, in which you invite trades against `topic`",
  "caucus: a private talk with the party in `call`. Two or three named there are in it together, and hear each other. `speech` only announces it",
  "draft: table a package, and hear those in `call` on it. `terms` has topic:option for every topic, or only those that change from the last draft. `riders` has the ids of all the riders that it carries, and `newRiders` your own",
  "put: put a package, given in the same way, to the one final vote. The whole package must have had a round first",
  "close: end the meeting. Without a vote, only after the parties have had a round on the whole package",
];

const FIELDS = [
  "notes: private, and only what is new, in at most 70 words: what each party really needs, where a deal may lie, and your plan.",
  "call: who speaks in the round, in order. Whoever is asked a question by another party also gets the floor.",
  "vote: true for a secret ballot after a round on a topic, whose counts only you see, or for a straw vote of everyone on a draft, with reasons, before anyone in `call` speaks. Either uses a turn for each party.",
  "speech: the words that you say aloud.",
];

export function writeChairSystem({ room, goal }: Conference, shelf: Shelf): string {
  const { chair, title, situation, seats, topics, language } = room.setting;
  const parties = seats.map(({ name, stance }) => (seats.length > STANCES_SHOWN ? name : `${name}: ${stance}`));
  return [
    `You are ${chair.name}, who chairs "${title}". ${situation}${chair.style ? `\nYour manner: ${chair.style}` : ""}`,
    ...(goal ? [`Your goal, which the parties have not been told: ${goal}`] : []),
    ...writeSection("The parties", parties),
    ...writeSection(
      "The topics",
      topics.map((topic) => describeTopic(topic)),
    ),
    `${describeRule(room)} Your adviser guesses from the parties' moves alone and without the riders.`,
    ...describeShelf(shelf),
    ...writeSection("How to chair", CONDUCT),
    ...writeSection("Each time, you take one `action`", ACTIONS),
    ...writeSection(
      `Reply with one JSON object, leaving empty what you do not need. Write all that the others hear in ${language}`,
      FIELDS,
    ),
  ].join("\n\n");
}

/** The trades and riders that a draft could forget. */
function listLooseEnds({ trades, riders, attached, draft }: Room): string[] {
  const agreed = trades.filter(
    ({ answer, give, get }) =>
      answer === "accept" && [give, get].some(({ topic, option }) => draft?.[topic] !== option),
  );
  const loose = riders.filter(({ id, withdrawn }) => !withdrawn && !attached.includes(id)).map(({ id }) => id);
  return [
    ...agreed.map(
      ({ actor, target, give, get }) =>
        `${actor} and ${target} have agreed on ${describePackage({ [give.topic]: give.option, [get.topic]: get.option })}.`,
    ),
    ...(loose.length > 0 ? [`Riders not in a draft: ${listed(loose)}.`] : []),
  ];
}

/** How things stand, with code's advice. Every later prompt repeats it, so it is short. */
export function writeChairTask({ room, least }: Conference, random: Random): string {
  if (room.count) return "The count is final. Close the meeting in a sentence or two, and say the result as it is.";
  if (!canStillPass(room)) return "Those who are left cannot pass a deal. Close the meeting.";
  const { round, setting, summaries, drafting } = room;
  const left = countTurnsLeft(room);
  const silent = listPresent(room).flatMap(({ name }) => (room.speeches.has(name) ? [] : [name]));
  const answers = room.draft && listLastAnswers(room, room.draft);
  const unasked = listVoters(listPresent(room)).flatMap(({ name }) => (answers && !answers.has(name) ? [name] : []));
  const untouched = setting.topics.filter(({ id }) => !summaries.has(id) && id !== round.topic).map(({ id }) => id);
  const leading = Object.fromEntries(room.topics.map((topic) => [topic.id, mostBacked(room, topic)]));
  const isOnTopics = !drafting && left.topics > 0;
  const isDraftDue = !isOnTopics || (untouched.length === 0 && round.round > 0);
  const advice =
    isDraftDue &&
    room.speeches.size > 0 &&
    !allAgree(room) &&
    findBestPackage(room, inferAcceptance(room, random), left.all === 0, 0);
  return [
    room.chairMoves === 0
      ? `Open the meeting${setting.proposal ? ", which was called on the proposal that is on the table" : ""}.`
      : "",
    round.topic !== null && !drafting
      ? `After round ${round.round} of at most ${setting.rounds}: ${describeDivision(room, round.topic)}.`
      : "",
    round.topic !== null && isOnTopics && round.round < (least[round.topic] ?? 1)
      ? "This topic must have another round."
      : "",
    round.speakers.length > 1 && !round.moved && !allAgree(room) ? "Nobody moved in that round." : "",
    isOnTopics && untouched.length > 0 ? `Topics not yet opened: ${listed(untouched)}.` : "",
    isOnTopics ? "" : `The talks are on whole packages. ${describeDraft(room)}`,
    isOnTopics && setting.totals ? `With the most backed option on each topic:${describeSums(room, leading)}` : "",
    ...(isDraftDue ? listLooseEnds(room) : []),
    advice ? `Your adviser's guess at what passes is ${describePackage(advice)}.` : "",
    unasked.length > 0 && drafting ? `No word on this draft from ${listNames(unasked)}.` : "",
    silent.length > 0 && room.speeches.size > 0 ? `Not yet heard: ${listNames(silent)}.` : "",
    left.all === 0
      ? "Time is up: put a package, or close."
      : `${left.all} turns are left${isOnTopics ? `, of which at most ${left.topics} for single topics` : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
