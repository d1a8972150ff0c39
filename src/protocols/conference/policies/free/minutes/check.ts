import { isEnglish } from "../../../../../core/language.js";
import type { ReplyFault } from "../../../../../mind/exchange.js";
import { findFigures } from "../../../../../mind/figures.js";
import { splitSentences, splitWords } from "../../../../../mind/text.js";
import { toWords } from "../../../../../mind/topic.js";
import { findSeat } from "../../../moves/read.js";
import { listMoves } from "../../../rules/events.js";
import type { Minutes } from "../../../rules/minutes.js";
import type { Room } from "../../../rules/room.js";
import { describeRule, describeTopic } from "../../brief.js";
import { listOwnWords } from "../speech.js";
import { countRecommendations, listResults } from "./prompt.js";

const QUOTATION = /["“„«]([^"“”„«»]+)["”“»]/gu;
const CAPITALISED = /(?<=[\p{L}\p{N},;] )\p{Lu}[\p{L}\p{M}]+/gu;

/** Everything that the room read or heard. */
function listPublicTexts(room: Room): string[] {
  const { title, situation, seats, chair } = room.setting;
  return [
    ...[title, situation, chair.name, ...seats.flatMap(({ name, stance }) => [name, stance])],
    ...room.topics.flatMap(({ question, options, range }) => [question, ...(range ? [] : Object.values(options))]),
    ...[...room.first.values()].flatMap((first) =>
      Object.entries(first).map(([topic, option]) => toWords(room.topics, { topic, option })),
    ),
    ...room.topics.map((topic) => describeTopic(topic)),
    describeRule(room),
    ...listResults(room),
    ...room.history.flatMap(({ event }) => {
      if (event.type === "injected") return [event.point.text];
      if (event.type !== "spoke") return "text" in event && event.text ? [event.text] : [];
      return [event.text, ...listMoves(event).flatMap(listOwnWords), ...(event.cites ?? []).map(({ place }) => place)];
    }),
  ];
}

/** Makes a function that says which figure, quotation or name in a text the public record lacks. */
function createProseCheck(room: Room): (text: string) => string | undefined {
  const texts = listPublicTexts(room);
  const figures = new Set(texts.flatMap(findFigures).map(({ value }) => value));
  const wordings = texts.map((text) => ` ${splitWords(text).join(" ")} `);
  const isSaid = (words: string): boolean => {
    const sought = splitWords(words).join(" ");
    return sought === "" || wordings.some((wording) => wording.includes(` ${sought} `));
  };
  const { seats, topics, language } = room.setting;
  // "Two of the three parties" counts the room. With a unit, such as "three years", a number is a term.
  const isCount = ({ value, unit }: { value: number; unit: string }): boolean =>
    value === 1 || (value <= Math.max(seats.length, topics.length) && !/^(day|week|month|year|percent)/.test(unit));
  return (text) => {
    const figure = findFigures(text).find((each) => !figures.has(each.value) && !isCount(each));
    if (figure) return `The figure ${figure.value} is not in the record.`;
    const quotation = [...text.matchAll(QUOTATION)].find(([, words = ""]) => !words.split(/\.{3}|…/).every(isSaid));
    if (quotation) return `Nobody said ${quotation[0]}.`;
    // Other languages may capitalise any noun.
    const names = isEnglish(language) ? splitSentences(text).flatMap((each) => each.match(CAPITALISED) ?? []) : [];
    const name = names.find((each) => !isSaid(each) && !isSaid(each.replace(/s$/, "")));
    return name && `The name ${name} is not in the record.`;
  };
}

/** The entries that the public record bears out, and what is wrong with each of the others. */
export function checkMinutes(written: Minutes, room: Room): { minutes: Minutes; objections: ReplyFault[] } {
  const checkProse = createProseCheck(room);
  const speakers = room.history.flatMap(({ event }) => (event.type === "spoke" ? [event.actor] : []));
  const objections: ReplyFault[] = [];

  function keep<Entry extends { turns: readonly number[] }>(
    what: string,
    entries: readonly Entry[],
    listTexts: (entry: Entry) => string[],
    findFault: (entry: Entry, at: number) => string | undefined,
  ): Entry[] {
    return entries.filter((entry, at) => {
      const texts = listTexts(entry);
      const stray = entry.turns.find((turn) => speakers[turn - 1] === undefined);
      const fault =
        (texts.some((text) => text.trim() === "") ? "A part of it is empty." : undefined) ??
        (stray === undefined ? undefined : `There is no speech ${stray}.`) ??
        findFault(entry, at) ??
        texts.map(checkProse).find(Boolean);
      if (fault) objections.push({ what, reason: `${entries.length > 1 ? `Number ${at + 1}: ` : ""}${fault}` });
      return !fault;
    });
  }

  const checkCited = ({ turns }: { turns: readonly number[] }): string | undefined =>
    turns.length === 0 && speakers.length > 0 ? "It cites no speech." : undefined;

  function checkParty({ party, turns }: { party: string; turns: readonly number[] }): string | undefined {
    if (!findSeat(room, party)) return `There is no party called ${JSON.stringify(party)}.`;
    // What a party said as it voted has no number.
    const isOwn = turns.length === 0 ? room.votes.has(party) : turns.some((turn) => speakers[turn - 1] === party);
    return isOwn ? undefined : `It cites no speech by ${party}. For what was said in a vote, leave \`turns\` empty.`;
  }

  function checkClause({ topic, text }: Minutes["clauses"][number], at: number): string | undefined {
    const option = Object.entries(room.draft ?? {}).find(([id]) => id === topic)?.[1];
    if (option === undefined) return `The last package has no topic ${JSON.stringify(topic)}.`;
    if (written.clauses.findIndex((each) => each.topic === topic) < at) return `${topic} has a clause already.`;
    const stated = findFigures(text).map(({ value }) => value);
    const lost = findFigures(toWords(room.topics, { topic, option })).find(
      ({ value }) => value > 1 && !stated.includes(value),
    );
    return lost && `It leaves out the term's figure ${lost.value}.`;
  }

  const { chair } = room.setting;
  const seat = (name: string): string => findSeat(room, name) ?? name;
  const withSeat = <Entry extends { party: string }>(entry: Entry): Entry => ({ ...entry, party: seat(entry.party) });
  const checkOwner = (owner: string): string | undefined =>
    findSeat(room, owner) || (owner === chair.name && !chair.absent)
      ? undefined
      : `Its owner must be one of the parties, and ${JSON.stringify(owner)} is not.`;
  const listText = ({ text }: { text: string }): string[] => [text];
  const minutes: Minutes = {
    summary: keep("summary", [{ text: written.summary, turns: [] }], listText, () => undefined)[0]?.text ?? "",
    clauses: keep("clause", written.clauses, listText, checkClause),
    exchanges: keep("exchange", written.exchanges.map(withSeat), ({ gave, got }) => [gave, got], checkParty),
    reservations: keep("reservation", written.reservations.map(withSeat), listText, checkParty),
    gaps: keep("gap", written.gaps, listText, checkCited),
    recommendations: keep(
      "recommendation",
      written.recommendations.map((entry) => ({ ...entry, owner: seat(entry.owner) })),
      ({ action, firstStep, why }) => [action, firstStep, why],
      (entry) => checkOwner(entry.owner) ?? checkCited(entry),
    ).slice(0, countRecommendations(room)),
  };
  return { minutes, objections };
}
