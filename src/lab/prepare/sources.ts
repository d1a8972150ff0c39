import type { Rehearsal, WeighedParty } from "../../core/advice.js";
import type { Ground } from "../../core/ground.js";
import { listPlacedPassages, pickMostRelevant } from "../../mind/passages.js";
import type { Material, Source } from "./brief.js";
import {
  compareEnding,
  describeChances,
  describeEnding,
  describeGuess,
  describeLimits,
  describeParty,
  describeTerms,
  describeTrade,
  listShortlisted,
} from "./facts.js";

const COMPUTED = "computed from the scenario";

/** The ids by which code cites what it has computed. */
export const SOURCE_IDS = {
  paragraph: "U",
  proposal: "MINE",
  rule: "RULE",
  limits: "LIMITS",
  secrets: "SECRETS",
  party: (at: number): string => `W${at + 1}`,
  trade: (at: number): string => `T${at + 1}`,
  guess: (at: number): string => `H${at + 1}`,
  ground: (at: number): string => `G${at + 1}`,
  ending: (rehearsal: number): string => `R${rehearsal + 1}`,
  turn: (rehearsal: number, at: number): string => `R${rehearsal + 1}.${at + 1}`,
};

function listUserSources({ text, answers, question, proposal }: Material): Source[] {
  const answered = answers.map(({ text, answer, assumption }, at): Source => {
    const id = `A${at + 1}`;
    return answer === null
      ? { id, kind: "guess", place: "assumed", text: `${text} Not answered, so assumed: ${assumption}` }
      : { id, kind: "user", place: "your answer", text: `${text} ${answer}` };
  });
  const asked = question ?? proposal?.text;
  return [
    { id: SOURCE_IDS.paragraph, kind: "user", place: "your description", text },
    ...answered,
    ...(asked ? [{ id: "Q", kind: "user", place: "your follow-up", text: asked } as const] : []),
  ];
}

function describeMind({ concerns, secrets }: WeighedParty): string {
  const tell = (label: string, texts: readonly string[]): string =>
    texts.length > 0 ? ` ${label}: ${texts.join(" ")}` : "";
  return tell("May argue", concerns) + tell("May be hiding", secrets);
}

function listFindingSources(material: Material): Source[] {
  const { findings, proposal } = material;
  const { user, others, trades, guesses } = findings;
  const own = proposal ? [{ id: SOURCE_IDS.proposal, role: "Your own proposal", weighed: proposal.weighed }] : [];
  const entries = [
    ...[...listShortlisted(material), ...own].map(({ id, role, weighed }) => [
      id,
      `${role}. ${describeTerms(findings, weighed.terms)} ${describeChances(findings, weighed)}`,
    ]),
    [SOURCE_IDS.rule, findings.rule],
    [SOURCE_IDS.limits, describeLimits(findings)],
    ...(user.secrets.length > 0 ? [[SOURCE_IDS.secrets, `Known only to you: ${user.secrets.join(" ")}`]] : []),
    ...others.map((party, at) => [SOURCE_IDS.party(at), describeParty(findings, party) + describeMind(party)]),
    ...trades.map((trade, at) => [SOURCE_IDS.trade(at), describeTrade(findings, trade)]),
    ...guesses.map((guess, at) => [SOURCE_IDS.guess(at), describeGuess(findings, guess)]),
  ];
  return entries.map(([id = "", text = ""]) => ({ id, kind: "finding", place: COMPUTED, text }));
}

function toGroundSource({ actor, claim, mark, quotation, place, question }: Ground, at: number): Source {
  const words = [actor && `${actor}:`, claim, quotation && `(“${quotation}”)`, question && `To ask: ${question}`];
  const origin = { given: "you said so", quoted: place ?? "a document", guessed: "a guess" }[mark];
  return { id: SOURCE_IDS.ground(at), kind: "guess", place: origin, text: words.filter(Boolean).join(" ") };
}

function listRehearsalSources({ findings }: Material, played: Rehearsal, rehearsal: number): Source[] {
  const place = `rehearsal ${rehearsal + 1}`;
  const text = `You opened with this. ${describeTerms(findings, played.opening)} ${describeEnding(played)}${compareEnding(findings, played)}`;
  return [
    { id: SOURCE_IDS.ending(rehearsal), kind: "finding", place, text },
    ...played.turns.map(({ speaker, action, text }, at): Source => {
      const turn = { speaker, action, rehearsal, at };
      return { id: SOURCE_IDS.turn(rehearsal, at), kind: "turn", place: `${place}, turn ${at + 1}`, text, turn };
    }),
  ];
}

/** Documents longer than `documentTokens` are represented by the passages nearest to the user's words. */
export function listSources(material: Material, documentTokens = Number.POSITIVE_INFINITY): Source[] {
  const { text, question = "", documents, grounds, rehearsals } = material;
  const passages = listPlacedPassages(documents);
  const shown = new Set(pickMostRelevant(passages, `${text} ${question}`, documentTokens));
  return [
    ...listUserSources(material),
    ...passages.flatMap((passage, at): Source[] =>
      shown.has(passage) ? [{ id: `D${at + 1}`, kind: "document", place: passage.place, text: passage.text }] : [],
    ),
    ...grounds.map(toGroundSource),
    ...listFindingSources(material),
    ...rehearsals.flatMap((played, at) => listRehearsalSources(material, played, at)),
  ];
}
