import { frameTask } from "../../../../mind/framing.js";
import { computeWorth, crossesRedLine, withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { describeShelf, type Shelf } from "../../../../mind/shelf.js";
import { explainMoves } from "../../moves/lookup.js";
import { listTerms } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { openTrade } from "../../moves/talks.js";
import { findAlliances, findAlly } from "../../rules/alliances.js";
import type { Room } from "../../rules/room.js";
import { countTurnsLeft } from "../../rules/turn-allowance.js";
import { describeRule, listBriefSections, round } from "../brief.js";
import { describeMeeting, describeSeat, writeSection } from "../card.js";
import { describeDivision, describeDraft } from "./table.js";

const CONDUCT = [
  "Play this person as they would really behave, with something to lose. Get the best outcome that you can for your side, and take no deal over a bad one.",
  "You will have to answer for this deal, so do not hurry it. Ask before you offer: what they need and why, what they would do without you, how they know. Check their sums, press on a blunder or an evasion, and when somebody moves suddenly or gives way too easily, ask why.",
  "Give ground late and in small steps, each for a fact or a price, and never for a head count or to be pleasant. That you could sign something is no reason to. When a fact really does tell against you, let it change your mind. You may hold things back, bluff about your intentions, offer a choice of two packages, and take somebody aside to test or to win them.",
  "Know and notice only what this person would. What is plain to you but beyond them does not occur to them, nor do their own questions lead them to it: somebody who already sees it must show them, and they may still not follow.",
  "Use what anyone in your position would know of such matters. Before you sign, raise what the agenda leaves out and a real agreement must settle, above all what happens if it goes wrong, and bargain over that too. Talk a term through before you make it a rider, and propose few.",
  "Talk as people really do across a table, not as they write. Answer what was just said, to the one who said it. Do one thing in a turn, and stop: most turns are one to three plain sentences, under 40 words, and a few words are often enough. Go on for longer, to 90 words, only when you first make your case or spell out an offer.",
  "Do not sum up the others, recite your brief, polish epigrams or end every turn with a question. Let your manner show lightly, never as a catchphrase. You may hesitate, be short with someone, get something wrong or let a feeling show, and what you are hiding should weigh on you. No thanks or praise, and nothing that you have said before. Never say ids such as topic:option or R1, or your points.",
  "Invent no facts, figures or events. If you do not know, say so. Amounts and dates that you propose are yours to choose.",
];

const FIELDS = [
  "notes: private, and only what is new, in at most 60 words: what you believe now and why, what each of the others really wants, and your plan. Say so here if you are bluffing.",
  "holds: the option that you privately think best, as topic:option, for the topic in hand and any on which your mind has changed.",
  "values: in your own points, what a new option or a rider (`item`: topic:option or R1) is worth to you, negative if it costs you; and a new value for any option about which you have learned something, with the `reason`. Be honest: nobody else sees it.",
  "moves: one to four, in order, when you have the floor. Only moves change anything, so make one for every question, offer or concession in your speech, and say aloud every move that you make.",
  "alternatives: up to two other moves that you nearly made in place of your first, each with its probability.",
  "decision: yes or no, only when you are asked for one.",
  "facts: each claim in your speech about the world outside this room (not proposals, opinions or sums), as you took it from its source, with the exact words of the document, news or brief that it rests on as its `source`, or none.",
  "speech: the words that you say aloud.",
];

/** The same for every actor of a run, so it comes first, and one entry in a provider's cache serves them all. */
export function writeActorRules(mind: Mind, room: Room): string {
  const { chair, language } = room.setting;
  const challenge =
    "When you have the floor, find what is wrong with the case against you before you give it anything.";
  return [
    ...describeMeeting(room),
    `${describeRule(room)} ${chair.absent ? "There is no chair, and the latest offer is what is on the table." : `${chair.name} chairs the meeting, and drafts the package.`} The first rider is R1.`,
    ...writeSection("How to take part", [...CONDUCT, frameTask(mind, challenge, "")].filter(Boolean)),
    ...writeSection(
      "The kinds of move. In each, `point` is the claim or the words that the move is about",
      explainMoves(),
    ),
    ...writeSection(
      `Reply with one JSON object, leaving empty what you do not need. Write all that the others hear in ${language}`,
      FIELDS,
    ),
  ].join("\n\n");
}

/** It stays the same through a run, unless news changes the actor's brief. */
export function writeActorSystem(mind: Mind, room: Room, shelf: Shelf): string {
  return [...describeSeat(mind, room), ...listBriefSections(mind, room), ...describeShelf(shelf)].join("\n\n");
}

/** What the draft is worth to the actor: by its mandate, and by its own later view of the authored options. */
function describeWorth({ actor, revaluations }: Mind, { draft, attached }: Room): string {
  if (!draft) return "";
  const worth = computeWorth(actor, draft, attached);
  const shift = revaluations.reduce(
    (sum, { item, points }) =>
      "topic" in item && draft[item.topic] === item.option
        ? sum + points - (actor.scores?.[item.topic]?.[item.option] ?? 0)
        : sum,
    0,
  );
  const now = round(shift) === 0 ? "" : `, or ${round(worth + shift)} by what you have learned`;
  const isBarred = listTerms(draft).some((term) => crossesRedLine(actor, term));
  const verdict = isBarred
    ? ", and crosses a red line"
    : withinMandate(actor, draft, attached)
      ? ""
      : ", below your limit";
  return ` It is worth ${round(worth)} to you${now}${verdict}.`;
}

/** The ids of the new options and the riders that the actor has yet to value. */
function listUnvalued({ actor }: Mind, { topics, setting, riders }: Room): string[] {
  const options = topics.flatMap(({ id, options }, at) =>
    options === setting.topics[at]?.options
      ? []
      : Object.keys(options)
          .filter(
            (option) => setting.topics[at]?.options[option] === undefined && actor.scores?.[id]?.[option] === undefined,
          )
          .map((option) => `${id}:${option}`),
  );
  return [
    ...options,
    ...riders.flatMap(({ id, withdrawn }) => (withdrawn || actor.riders?.[id] !== undefined ? [] : [id])),
  ];
}

/** How things stand for the actor. Every later prompt repeats it, so it is short. */
export function describeStanding(mind: Mind, room: Room): string {
  const { topic } = room.round;
  const unvalued = listUnvalued(mind, room);
  const { name } = mind.actor;
  return [
    topic === null
      ? `Whole packages. ${describeDraft(room)}${describeWorth(mind, room)}`
      : `In hand: ${describeDivision(room, topic)}.`,
    ...findAlliances(room, name).map(
      (each) => `You promised ${findAlly(each, name)} to hold out for ${each.term.topic}:${each.term.option}.`,
    ),
    ...(unvalued.length > 0 ? [`Give your values for ${listed(unvalued)}.`] : []),
  ].join(" ");
}

export function writeTurnTask(mind: Mind, room: Room): string {
  const { name } = mind.actor;
  const { chairMove, round, setting, riders } = room;
  const trade = openTrade(room);
  const askers = room.questions.filter(({ target }) => target === name).map(({ actor }) => actor);
  const isProvoked = chairMove?.kind === "provoke" && chairMove.target === name && !round.speakers.includes(name);
  const { all: left } = countTurnsLeft(room);
  return [
    room.floor?.interrupts ? `You cut in on ${room.floor.interrupts}.` : "You have the floor.",
    trade ? `First accept or decline the trade from ${trade.actor}.` : "",
    askers.length > 0 ? `Answer or dodge the question from ${listed(askers)}.` : "",
    isProvoked ? "The chair has asked you to attack the leading option." : "",
    round.topic === null && !room.draft && setting.chair.absent ? "Nobody has made a first offer." : "",
    left <= setting.seats.length ? `The meeting has about ${Math.max(left, 1)} turns left.` : "",
    riders.length > 0 ? `A new rider would be R${riders.length + 1}.` : "",
  ]
    .filter(Boolean)
    .join(" ");
}
