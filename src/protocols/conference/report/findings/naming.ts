import { own } from "../../../../core/groups.js";
import { capitalised } from "../../../../core/language.js";
import { asSentence } from "../../../../mind/text.js";
import { list, quoted } from "../../../../report/prose.js";
import { getDefinition } from "../../moves/lookup.js";
import { changesFrom, type Package, type Rider } from "../../moves/move.js";
import { listMoves, type Polled, type Setting, type Voted } from "../../rules/events.js";
import { totalWeight } from "../../rules/ratification.js";
import type { ReportedTerm } from "../record/log.js";
import type { ReportedSpeech } from "../record/speeches.js";

export function getQuestion({ topics }: Setting, topic: string): string {
  return topics.find(({ id }) => id === topic)?.question ?? topic;
}

export function getOptionText({ topics }: Setting, { topic, option }: ReportedTerm): string {
  return own(topics.find(({ id }) => id === topic)?.options, option) ?? option;
}

/** An option in quotation marks, for a sentence whose topic is plain. */
export function quoteOption(setting: Setting, topic: string, option: string): string {
  return quoted(getOptionText(setting, { topic, option }));
}

/** An option for a sentence that spans topics. Words such as "No" mean nothing alone, so they get their question. */
export function quoteTerm(setting: Setting, term: ReportedTerm): string {
  const words = getOptionText(setting, term);
  const shared = setting.topics.some(({ id, options }) => id !== term.topic && Object.values(options).includes(words));
  const unclear = setting.topics.length > 1 && (shared || Buffer.byteLength(words) < 8);
  return unclear ? `${quoted(words)} (${getQuestion(setting, term.topic)})` : quoted(words);
}

export function quoteTerms(setting: Setting, terms: readonly ReportedTerm[]): string {
  return list(terms.map((term) => quoteTerm(setting, term)));
}

export function hasTerm(chosen: Package | undefined, { topic, option }: ReportedTerm): boolean {
  return own(chosen, topic) === option;
}

export function isSamePackage(a: Package, b: Package): boolean {
  return changesFrom(a, b).length === 0 && changesFrom(b, a).length === 0;
}

/** Completes "A deal needs ...". */
export function describeRule({ rule, seats }: Setting): string {
  const votes = seats.some((seat) => (seat.votes ?? 1) > 1) ? ` ${totalWeight(rule, seats)} votes` : "";
  const named = {
    unanimous: "everyone",
    majority: `a majority${votes && ` of the${votes}`}`,
    "all-but-one": "all but one",
  };
  const needed = typeof rule === "number" ? `${rule} of the${votes || ` ${totalWeight(rule, seats)}`}` : named[rule];
  const vetoes = seats.filter((seat) => seat.veto).map((seat) => seat.name);
  const consulted = seats.filter((seat) => seat.votes === 0).map((seat) => seat.name);
  const aside = consulted.length > 0 ? ` (leaving out ${list(consulted, 6)}, consulted only)` : "";
  return (rule === "unanimous" || vetoes.length === 0 ? needed : `${needed}, including ${list(vetoes, 6)}`) + aside;
}

const WORDS_IN_DIRECTION = 7;

export function shorten(words: string): string {
  const all = words.split(" ");
  if (all.length <= WORDS_IN_DIRECTION + 2) return words;
  return `${all
    .slice(0, WORDS_IN_DIRECTION)
    .join(" ")
    .replace(/[,;:]$/u, "")}…`;
}

/** What a speech does, as a stage direction. A free actor has named its options itself, so their first words are enough. */
export function describeDirection(setting: Setting, speech: ReportedSpeech): string {
  const { move, interrupts, inReply } = speech;
  const name = (term: ReportedTerm): string => quoted((inReply ? shorten : String)(getOptionText(setting, term)));
  const telling = listMoves(speech).filter(({ kind }) => kind !== "comment");
  const captions = (telling.length > 0 ? telling : [move]).map((each) =>
    inReply && each.kind === "offer" && !each.opening && each.changes.length > 0
      ? "counters"
      : getDefinition(each).caption(each, name),
  );
  if (interrupts !== undefined) {
    const isChallenge = move.kind === "challenge" && move.target === interrupts;
    captions[0] = `interrupts ${interrupts}${isChallenge ? " with a challenge" : `, and ${captions[0]}`}`;
  }
  return [...new Set(captions)].join("; ");
}

export function describeVote({ type, accepts }: Pick<Polled | Voted, "type" | "accepts">): string {
  if (type === "polled") return accepts ? "would sign" : "would refuse";
  return accepts ? "signs" : "refuses";
}

/** A rider in full, with who must carry it out and by when. */
export function describeRider({ words, owner, due }: Pick<Rider, "words" | "owner" | "due">): string {
  const duty = [owner && `owner: ${owner}`, due && `due: ${due}`].filter(Boolean).join("; ");
  return `${asSentence(words)}${duty && ` (${capitalised(duty)})`}`;
}

const POINTS = new Intl.NumberFormat("en-GB", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 1,
  roundingPriority: "morePrecision",
} as Intl.NumberFormatOptions);

/** An amount of an actor's own scores. */
export function formatPoints(points: number): string {
  return POINTS.format(points);
}

export const WORDING_MARKS: Readonly<Record<ReportedSpeech["wording"], string | undefined>> = {
  model: undefined,
  retry: undefined,
  template: "template wording: the model’s attempts were rejected",
  plain: "template wording",
  person: "played by a person",
};
