import type {
  Findings,
  Rehearsal,
  RehearsedTurn,
  Terms,
  Trade,
  WeighedPackage,
  WeighedParty,
  WeightyGuess,
} from "../../core/advice.js";
import { keepFirst } from "../../core/groups.js";
import { asSentence } from "../../mind/text.js";
import { list, quoted } from "../../report/prose.js";
import type { Material } from "./brief.js";

/** A package that the brief may advise. */
export interface Shortlisted {
  readonly id: string;
  readonly weighed: WeighedPackage;
  readonly role: string;
  readonly maySettle: boolean;
}

export function isSameTerms(a: Terms, b: Terms): boolean {
  return Object.entries(a).every(([topic, option]) => b[topic] === option);
}

export function getQuestion({ topics }: Findings, topic: string): string {
  return topics.find(({ id }) => id === topic)?.question ?? topic;
}

export function describeTerms({ topics }: Findings, terms: Terms): string {
  return topics
    .flatMap(({ id, question, options }) => {
      const words = options[terms[id] ?? ""];
      return words === undefined ? [] : `${question} ${asSentence(words)}`;
    })
    .join(" ");
}

/** The opening that arithmetic advises, unless in rehearsal it led to no deal and another led to one. */
export function chooseOpening({ findings: { openings }, rehearsals }: Material): WeighedPackage | null {
  const listTrials = ({ terms }: WeighedPackage): Rehearsal[] =>
    rehearsals.filter(({ opening }) => isSameTerms(opening, terms));
  const [advised] = openings;
  if (!advised || listTrials(advised).length === 0) return advised ?? null;
  return openings.find((each) => listTrials(each).some(({ put }) => put?.passed)) ?? advised;
}

export function listShortlisted({ findings: { settle, openings, alternatives, split } }: Material): Shortlisted[] {
  const name = (role: string, maySettle: boolean) => (weighed: WeighedPackage) => ({ weighed, role, maySettle });
  const all = [
    ...(settle ? [settle] : []).map(name("The best package for you among those that are likely to pass", true)),
    ...alternatives.map(name("Another package that could be settled for", true)),
    ...openings.map(name("A way to open", false)),
    name("Splitting the difference", false)(split),
  ];
  return keepFirst(all, ({ weighed }) => describeKey(weighed.terms)).map((each, at) => ({ id: `P${at + 1}`, ...each }));
}

function describeKey(terms: Terms): string {
  return JSON.stringify(Object.entries(terms).sort());
}

export function describeChances({ draws, split }: Findings, weighed: WeighedPackage): string {
  const { passes, refusals, worth, bar, terms } = weighed;
  const comparison = worth > split.worth ? "more to you than" : worth < split.worth ? "less to you than" : "as much as";
  const reluctant = refusals.slice(0, 3).map(({ actor, draws }) => `${actor} in ${draws}`);
  return [
    bar,
    `If the guesses hold, the others let it pass in ${passes} of ${draws} simulated draws.`,
    reluctant.length > 0 && `It is refused by ${list(reluctant)}.`,
    !isSameTerms(terms, split.terms) && `It is worth ${comparison} splitting the difference.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeParty(findings: Findings, party: WeighedParty): string {
  const { name, priorities, redLines, fallback, canBlock, prefersNoDeal } = party;
  const [dearest = ""] = priorities;
  return [
    canBlock ? `Nothing passes without ${name}.` : `${name} cannot block alone.`,
    priorities.length > 1 && `Cares most about ${quoted(getQuestion(findings, dearest))}.`,
    redLines.length > 0 && `Will not sign ${redLines.join("; ")}.`,
    fallback && `Without a deal: ${asSentence(fallback)}`,
    prefersNoDeal > 0 && `Better off with no deal in ${prefersNoDeal} of ${findings.draws} simulated draws.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeLimits(findings: Findings): string {
  const { user, limits } = findings;
  const edge = describeTerms(findings, limits);
  const howFar =
    findings.topics.length > 1
      ? "With the rest as you would settle, give way on one question at most, and no further than this."
      : "Give way no further than this.";
  return (
    [
      user.redLines.length > 0 && `Never sign ${user.redLines.join("; ")}.`,
      edge && `${howFar} ${edge}`,
      user.fallback && `Without a deal: ${asSentence(user.fallback)}`,
    ]
      .filter(Boolean)
      .join(" ") || "No limit of yours is known. Decide on one before the meeting."
  );
}

export function describeTrade(findings: Findings, { partner, give, get }: Trade): string {
  const [given, got] = [give, get].map((topic) => quoted(getQuestion(findings, topic)));
  return `${given} weighs more with ${partner} than with you, and ${got} weighs less. If you must give, give on the first to get the second.`;
}

export function describeGuess(findings: Findings, { actor, topic, bearsOn, low, high, draws }: WeightyGuess): string {
  const what = topic === null ? "needs from a deal" : `cares about ${quoted(getQuestion(findings, topic))}`;
  const advised = bearsOn === "settle" ? "The package to settle for" : "The ambitious opening";
  return `How much ${actor} ${what} is a guess. ${advised} passes in ${low} of ${draws} simulated draws if it is little, and in ${high} if it is much.`;
}

/** Each time that a party agreed or objected, from a turn on. */
export function listStands(played: Rehearsal | undefined, party: string, from: number): RehearsedTurn["kind"][] {
  return (played?.turns ?? [])
    .slice(from)
    .flatMap(({ speaker, kind }) => (speaker === party && ["assent", "objection"].includes(kind) ? kind : []));
}

export function describeEnding({ put }: Rehearsal): string {
  if (!put) return "It ended with no deal, and nothing was put to the vote.";
  const riders = put.riders.length > 0 ? ` With it went: ${put.riders.join(" ")}` : "";
  const refused = put.refused.length > 0 ? ` ${list(put.refused)} did not sign.` : "";
  return `It ended with ${put.passed ? "a deal on" : "no deal, after a vote on"} ${list(put.words.map(quoted))}.${riders}${refused}`;
}

/** The draws show what could pass, and only a rehearsal shows how much of that the talk leaves the user. */
export function compareEnding({ settle }: Findings, { put }: Rehearsal): string {
  if (!settle || !put?.passed || put.worth === null || put.worth === settle.worth) return "";
  const aside = put.riders.length > 0 ? ", leaving aside what went with it" : "";
  return ` That is ${put.worth > settle.worth ? "better" : "worse"} for you than the best likely package${aside}.`;
}
