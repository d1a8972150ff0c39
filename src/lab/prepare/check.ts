import { findFigures } from "../../mind/figures.js";
import { findQuotation } from "../../mind/passages.js";
import { splitSentences, splitWords } from "../../mind/text.js";
import type { Claim, Material, Rung, Source } from "./brief.js";
import { listStands } from "./facts.js";

export const OPERATIONS = ["plus", "minus", "times", "divided by", "percent of"] as const;

/** A step of arithmetic behind a claim's figure. Code works it out. */
export interface Sum {
  readonly left: number;
  readonly operation: (typeof OPERATIONS)[number];
  readonly right: number;
}

const WORK_OUT: Readonly<Record<Sum["operation"], (left: number, right: number) => number>> = {
  plus: (left, right) => left + right,
  minus: (left, right) => Math.abs(left - right),
  times: (left, right) => left * right,
  "divided by": (left, right) => left / right,
  "percent of": (left, right) => (left * right) / 100,
};

/** What a sum may use besides the sources' figures: halves, quarters, months, weeks, days and percentages. */
const CONSTANTS = [1, 2, 4, 12, 52, 100, 365];
/** Up to this, a number may just count the writer's own points, as in "two things". */
const SMALL = 5;
const QUOTED = /[“„«"]([^“”„«»"]+)[”“»"]/gu;
const FEWEST_QUOTED_WORDS = 4;
const CAPITALISED = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}/gu;
/** German gives every noun a capital, so there only a title marks a name. */
const TITLED = /(?<=\b(?:Herrn?|Frau|Dr\.) )\p{Lu}\p{Ll}+/gu;
const CALENDAR = /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)$/;

function writeOut({ place, text, turn }: Source): string {
  return [place, turn?.speaker, turn?.action, text].filter(Boolean).join(". ");
}

/** A figure may be a known one, rounded to two significant digits or more. */
function isAmong(known: readonly number[], value: number): boolean {
  const round = (exact: number, digits: number): number => Number(exact.toPrecision(digits));
  return known.some((exact) => exact === value || [2, 3, 4, 12].some((digits) => round(exact, digits) === value));
}

function listValues(text: string): number[] {
  return findFigures(text).map(({ value }) => value);
}

function holdsWords(source: Source, words: string): boolean {
  return findQuotation(words, [{ text: source.text, place: source.place, label: "" }]) !== null;
}

/** Whether the user spoke at `answer`, after the objection, and the objector agreed at once and in the end. */
export function isAnswered(
  { rehearsals, findings }: Material,
  objection?: Source["turn"],
  answer?: Source["turn"],
): boolean {
  if (!objection || answer?.rehearsal !== objection.rehearsal) return false;
  if (answer.at <= objection.at || answer.speaker !== findings.user.name) return false;
  if (objection.speaker === answer.speaker) return false;
  const stands = listStands(rehearsals[objection.rehearsal], objection.speaker, answer.at);
  return stands[0] === "assent" && stands.at(-1) === "assent";
}

/** Gives a function that says what is wrong with a claim, in sentences for its writer. */
export function createClaimCheck(
  material: Material,
  sources: readonly Source[],
  ladder: readonly Rung[] = [],
): (claim: Claim, sums?: readonly Sum[]) => string[] {
  const { topics, user, others, language, title } = material.findings;
  const byId = new Map(sources.map((source) => [source.id, source]));
  const everything = [title, ...[user, ...others].map(({ name }) => name), ...sources.map(writeOut)].join("\n");
  const agenda = topics.flatMap(({ question, options }) => [question, ...Object.values(options)]).join("\n");
  const vocabulary = new Set(splitWords(`${everything}\n${agenda}`));
  const units = new Set(findFigures(`${everything}\n${agenda}`).map(({ unit }) => unit.replace(/s$/, "")));
  // What the user wrote and what is on the agenda need no citing, and the ladder's figures are proposals, not facts.
  const proposed = ladder.flatMap(({ open, aim, limit }) => [open, aim, limit]);
  const given = listValues(
    [agenda, ...proposed, ...sources.filter(({ kind }) => kind === "user").map(writeOut)].join("\n"),
  );

  function checkFigures(words: string, cited: readonly Source[], sums: readonly Sum[]): string[] {
    const known = [...given, ...cited.flatMap((source) => listValues(writeOut(source)))];
    for (const { left, operation, right } of sums) {
      const isKnown = (value: number): boolean => CONSTANTS.includes(value) || isAmong(known, value);
      if (isKnown(left) && isKnown(right)) known.push(WORK_OUT[operation](left, right));
    }
    return findFigures(words).flatMap(({ value, unit }) => {
      const isMeasure = unit !== "" && units.has(unit.replace(/s$/, ""));
      if (isAmong(known, value) || value === 1 || (Number.isInteger(value) && value <= SMALL && !isMeasure)) return [];
      const holders = sources.filter((source) => listValues(writeOut(source)).includes(value)).slice(0, 4);
      const hint = holders.length > 0 ? ` It occurs in ${holders.map(({ id }) => id).join(", ")}.` : "";
      return `The number ${value} is not in the sources that it cites, and no sum of theirs gives it.${hint}`;
    });
  }

  function checkNames(words: string): string[] {
    const names = /german|deutsch/i.test(language)
      ? (words.match(TITLED) ?? [])
      : splitSentences(words).flatMap((sentence) => sentence.match(CAPITALISED) ?? []);
    return names
      .filter((name) => !CALENDAR.test(name) && !splitWords(name).every((word) => vocabulary.has(word)))
      .map((name) => `The name ${name} is in none of the sources.`);
  }

  function checkQuotations({ lead, text, quote }: Claim, cited: readonly Source[]): string[] {
    const inline = [...`${lead} ${text}`.matchAll(QUOTED)].map(([, words = ""]) => words);
    const unfound = inline.filter(
      (words) => splitWords(words).length >= FEWEST_QUOTED_WORDS && !cited.some((source) => holdsWords(source, words)),
    );
    const faults = unfound.map((words) => `The quotation "${words}" is not in the sources that it cites.`);
    if (!quote) return faults;
    const source = byId.get(quote.source);
    const isSaid = source && ["turn", "document", "user"].includes(source.kind) && holdsWords(source, quote.text);
    return isSaid ? faults : [...faults, `Its quote is not, word for word, in a turn or a passage "${quote.source}".`];
  }

  function checkAnswer({ quote, answeredAt }: Claim): string[] {
    if (answeredAt === null) return [];
    if (isAnswered(material, byId.get(quote?.source ?? "")?.turn, byId.get(answeredAt)?.turn)) return [];
    return [`${answeredAt} is not a later turn of the user's in that rehearsal, after which the objector agreed.`];
  }

  return (claim, sums = []) => {
    const cited = claim.sources.flatMap((id) => byId.get(id) ?? []);
    const words = [claim.lead, claim.text, claim.say].join(".\n");
    const faults = [
      ...(claim.sources.length === 0 ? ["It cites no source."] : []),
      ...claim.sources.filter((id) => !byId.has(id)).map((id) => `There is no source "${id}".`),
      ...checkFigures(words, cited, sums),
      ...checkNames(words),
      ...checkQuotations(claim, cited),
      ...checkAnswer(claim),
    ];
    return [...new Set(faults)];
  };
}
