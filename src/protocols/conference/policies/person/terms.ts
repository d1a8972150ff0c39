import { findLabels, namesOnly } from "../../../../mind/person.js";
import { contentWords, overlap } from "../../../../mind/text.js";
import { findNearestOption, type Term, type Topic, topicById, toWords } from "../../../../mind/topic.js";
import type { Room } from "../../rules/room.js";

/** A currency sign, a number as people type it, and a percent sign or the word after it. */
const FIGURE =
  /(?<![\p{L}\d.,])(?<minus>(?<!\S)[-−])?(?<sign>\p{Sc})?\s?(?<digits>\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?)(?<thousands>k\b)?(?=[\s-]?(?<next>[%\p{Sc}]|\p{L}+)?)/giu;

const WORDS_BEFORE = 3;

interface TypedFigure {
  readonly typed: string;
  readonly value: number;
  /** The signs and the word that touch it. */
  readonly units: readonly string[];
  readonly before: string;
}

function findFigures(typed: string): TypedFigure[] {
  return [...typed.matchAll(FIGURE)].map((match) => {
    const { minus, sign, digits = "", thousands, next } = match.groups ?? {};
    const size = Number(digits.replace(/[, ](?=\d{3}(?!\d))/g, "").replace(",", "."));
    return {
      typed: match[0].trim(),
      value: (minus ? -1 : 1) * (thousands ? 1000 : 1) * size,
      units: [sign, next].flatMap((unit) => unit ?? []),
      before:
        typed
          .slice(0, match.index)
          .split(/[\d,.;]/)
          .at(-1)
          ?.trim()
          .split(/\s+/)
          .slice(-WORDS_BEFORE)
          .join(" ") ?? "",
    };
  });
}

/** How surely a figure is about a range: 2 for its unit, 1 for its name, and a half for a number that stands alone. */
function computeFit({ units, before }: TypedFigure, { id, range }: Topic): number {
  const unit = range?.unit ?? "";
  const words = contentWords(units.join(" "));
  const hasUnit =
    units.some((each) => !/\p{L}/u.test(each) && unit.includes(each)) || overlap(words, contentWords(unit)) > 0;
  const isNamed = overlap(contentWords(id), contentWords(`${before} ${units.join(" ")}`)) > 0;
  return (hasUnit ? 2 : 0) + (isNamed ? 1 : 0) || (words.size === 0 ? 0.5 : 0);
}

export interface NamedTerms {
  /** A topic may have several. */
  readonly terms: readonly Term[];
  /** A figure that is plainly about a range, and lies outside it. */
  readonly problem?: string;
}

/** The terms that a person's words name. A figure that fits no range is taken for part of an argument. */
export function findTerms(typed: string, topics: readonly Topic[]): NamedTerms {
  const ranges = topics.filter(({ range }) => range);
  const strays: { topic: Topic; figure: TypedFigure }[] = [];
  const found: Term[] = [];
  for (const figure of findFigures(typed)) {
    const holds = ({ range }: Topic): boolean => !!range && figure.value >= range.from && figure.value <= range.to;
    const isTaken = ({ id }: Topic): number => Number(found.some(({ topic }) => topic === id));
    const [topic] = ranges
      .filter((each) => computeFit(figure, each) >= (holds(each) ? 0.5 : 1))
      .sort(
        (a, b) =>
          computeFit(figure, b) - computeFit(figure, a) ||
          Number(holds(b)) - Number(holds(a)) ||
          isTaken(a) - isTaken(b),
      );
    if (topic && holds(topic)) found.push({ topic: topic.id, option: findNearestOption(topic, figure.value) });
    else if (topic) strays.push({ topic, figure });
  }
  const listed = topics.flatMap(({ id, options, range }) =>
    range ? [] : findLabels(typed, options).map((option) => ({ topic: id, option })),
  );
  const terms = [...found, ...listed];
  const stray = strays.find(({ topic }) => !terms.some((term) => term.topic === topic.id));
  if (!stray?.topic.range) return { terms };
  return { terms, problem: explainRange(stray.figure.typed, stray.topic) };
}

export function explainRange(figure: string, { options, range, question }: Topic): string {
  return `${figure} is out of range. ${question} Choose from ${options[range?.from ?? ""]} to ${options[range?.to ?? ""]}.`;
}

/** Words that only name terms and actors make no point. It takes this many others. */
const WORDS_IN_A_POINT = 3;

export function makesPoint(typed: string, { topics, setting }: Room): boolean {
  const labels = findTerms(typed, topics).terms.map((term) => toWords(topics, term));
  const names = contentWords([...setting.seats.map(({ name }) => name), ...labels].join(" "));
  return [...contentWords(typed)].filter((word) => !names.has(word) && !/^\d+$/.test(word)).length >= WORDS_IN_A_POINT;
}

/** The terms of an entry that names one option a topic and says nothing else. None for any other entry. */
export function bareTerms(typed: string, topics: readonly Topic[]): Term[] {
  const { terms } = findTerms(typed, topics);
  const chosen = terms.filter((term) => term === terms.find(({ topic }) => topic === term.topic));
  const figures = findFigures(typed);
  const onRanges = chosen.filter(({ topic }) => topicById(topics, topic).range);
  const labels = chosen.map(({ topic, option }) => ({
    id: option,
    label: topicById(topics, topic).options[option] ?? "",
  }));
  // A figure goes to the nearest step, so it need not be in a label, unless there are more figures than ranges.
  const rounded = figures.length === onRanges.length ? figures.map((figure) => figure.typed) : [];
  return namesOnly(typed, labels, [...chosen.map(({ topic }) => topic), ...rounded]) ? chosen : [];
}
