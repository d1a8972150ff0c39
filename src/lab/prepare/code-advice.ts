import type { WeighedPackage } from "../../core/advice.js";
import { keepFirst } from "../../core/groups.js";
import { rankByRelevance } from "../../mind/passages.js";
import { asSentence, splitSentences } from "../../mind/text.js";
import { list, quoted } from "../../report/prose.js";
import type { Advice, Claim, Material, SectionName, Source } from "./brief.js";
import { isAnswered } from "./check.js";
import {
  chooseOpening,
  compareEnding,
  describeChances,
  describeEnding,
  describeGuess,
  describeLimits,
  describeParty,
  describeTerms,
  describeTrade,
  getQuestion,
  isSameTerms,
  listShortlisted,
} from "./facts.js";
import { LABELS } from "./labels.js";
import { listSources, SOURCE_IDS } from "./sources.js";

const MOST_OBJECTIONS = 3;
const MOST_LESSONS = 2;
const MOST_PARTIES = 4;
const MOST_QUESTIONS = 3;
const MOST_PASSAGES = 3;
const QUOTED_SENTENCES = 4;

function buildClaim(section: SectionName, lead: string, text: string, sources: readonly string[]): Claim {
  return { section, lead, text, say: "", quote: null, answeredAt: null, sources };
}

function citePackage(material: Material, weighed: WeighedPackage): string[] {
  if (weighed === material.proposal?.weighed) return [SOURCE_IDS.proposal];
  return listShortlisted(material).flatMap((each) => (isSameTerms(each.weighed.terms, weighed.terms) ? each.id : []));
}

function weighPackage(material: Material, section: SectionName, lead: string, weighed: WeighedPackage): Claim {
  return buildClaim(section, lead, describeChances(material.findings, weighed), citePackage(material, weighed));
}

/** A sentence to end a claim with, so that a limit or a fallback that a model made up is not read as a fact. */
function markGuesses({ grounds }: Material, party: string): string {
  const guessed = Object.entries({ walkAway: "the limit", fallback: "what happens without a deal" }).flatMap(
    ([wanted, words]) =>
      grounds.some(({ actor, part, mark }) => actor === party && part === wanted && mark === "guessed") ? words : [],
  );
  return guessed.length > 0 ? ` Guessed, so check it: ${list(guessed)}.` : "";
}

function writeSummary(material: Material): Claim {
  const { settle, topics, rule } = material.findings;
  if (!settle) {
    const text = `On these guesses, nothing that you could sign would pass. ${rule} Change what is on offer, or prepare your fallback.`;
    return buildClaim("summary", "Expect no deal", text, [SOURCE_IDS.rule, SOURCE_IDS.limits]);
  }
  const terms = list(topics.map(({ id, options }) => quoted(options[settle.terms[id] ?? ""] ?? "")));
  return buildClaim("summary", `Aim for ${terms}`, rule, [...citePackage(material, settle), SOURCE_IDS.rule]);
}

function writePlan(material: Material, opening: WeighedPackage | null): Claim[] {
  const { findings, rehearsals } = material;
  const { settle } = findings;
  // The draws cannot show that a deal needs a rider, is worse than it could be, or is refused although it could pass.
  const lessons = rehearsals.flatMap((played, at) => {
    const [{ put }, comparison] = [played, compareEnding(findings, played)];
    const isTelling = put?.passed
      ? put.riders.length > 0 || comparison !== ""
      : put && settle && isSameTerms(put.terms, settle.terms);
    const text = describeEnding(played) + comparison;
    return isTelling ? buildClaim("plan", `Mind rehearsal ${at + 1}`, text, [SOURCE_IDS.ending(at)]) : [];
  });
  return [
    ...(opening ? [weighPackage(material, "plan", "The opening", opening)] : []),
    ...(settle && settle !== opening ? [weighPackage(material, "plan", "The settlement", settle)] : []),
    ...lessons.slice(0, MOST_LESSONS),
    buildClaim("plan", "When to walk away", describeLimits(findings) + markGuesses(material, findings.user.name), [
      SOURCE_IDS.limits,
    ]),
  ];
}

function quoteStart({ id, text }: Source): NonNullable<Claim["quote"]> {
  const sentences = splitSentences(text);
  const more = sentences.length > QUOTED_SENTENCES ? " …" : "";
  return { text: sentences.slice(0, QUOTED_SENTENCES).join(" ") + more, source: id };
}

/** Those that nothing answered come first, then the longest, which give a reason. Everyone is heard before anyone is twice. */
function writeObjections(material: Material, sources: readonly Source[]): Claim[] {
  const { rehearsals, findings } = material;
  const spoken = sources.filter(({ turn, text }) => turn && text !== "");
  const heard = spoken.flatMap((source) => {
    const { turn } = source;
    const played = turn && rehearsals[turn.rehearsal];
    if (!turn || turn.speaker === findings.user.name || played?.turns[turn.at]?.kind !== "objection") return [];
    const answer = spoken.find((each) => isAnswered(material, turn, each.turn));
    const cited = [source.id, ...(answer ? [answer.id] : []), SOURCE_IDS.ending(turn.rehearsal)];
    const claim = buildClaim(
      "objections",
      turn.speaker,
      answer ? `Your side answered: ${quoted(answer.text)}. ${describeEnding(played)}` : "",
      cited,
    );
    return { ...claim, quote: quoteStart(source), answeredAt: answer?.id ?? null };
  });
  heard.sort(
    (a, b) =>
      Number(a.answeredAt !== null) - Number(b.answeredAt !== null) || b.quote.text.length - a.quote.text.length,
  );
  const expected = findings.others.flatMap(({ name, concerns }, at) =>
    concerns.slice(0, 1).map((text) => buildClaim("objections", name, `May argue: ${text}`, [SOURCE_IDS.party(at)])),
  );
  const firsts = keepFirst([...heard, ...expected], ({ lead }) => lead);
  const oneFromEachRehearsal = keepFirst(heard, ({ sources }) => sources.at(-1));
  return [...new Set([...firsts, ...oneFromEachRehearsal, ...expected])].slice(0, MOST_OBJECTIONS);
}

function writePeople(material: Material): Claim[] {
  const { findings } = material;
  const { others, trades, settle, openings, draws } = findings;
  const isLost = (name: string): boolean =>
    settle?.refusals.some((each) => each.actor === name && each.draws === draws) ?? false;
  // The one to see is the most reluctant of those whom the settlement counts on.
  const hardest = [...(settle?.refusals ?? []), ...(openings[0]?.refusals ?? [])].find(
    ({ actor }) => !isLost(actor),
  )?.actor;
  const parties = others
    .map((party, at) => ({ party, at }))
    .filter(({ party }) => party.canBlock || party.prefersNoDeal > 0 || party.name === hardest)
    .sort((a, b) => Number(b.party.name === hardest) - Number(a.party.name === hardest))
    .slice(0, MOST_PARTIES);
  return [
    ...parties.map(({ party, at }) => {
      const lead = party.name === hardest && others.length > 1 ? `See ${party.name} beforehand` : party.name;
      return buildClaim("people", lead, describeParty(findings, party) + markGuesses(material, party.name), [
        SOURCE_IDS.party(at),
      ]);
    }),
    ...trades
      .slice(0, 2)
      .map((trade, at) =>
        buildClaim("people", `A trade with ${trade.partner}`, describeTrade(findings, trade), [SOURCE_IDS.trade(at)]),
      ),
  ];
}

function writeWithheld({ findings: { user } }: Material): Claim[] {
  return [
    ...user.secrets.map((secret) => buildClaim("withhold", "", asSentence(secret), [SOURCE_IDS.secrets])),
    buildClaim("withhold", "", "Where you would walk away, and what you would do then.", [SOURCE_IDS.limits]),
  ];
}

function writeQuestions({ findings, grounds }: Material): Claim[] {
  const weighty = findings.guesses.map((guess, at) => {
    const { actor, topic } = guess;
    const question =
      topic === null
        ? `What would ${actor} do without a deal?`
        : `How much does ${actor} care about ${quoted(getQuestion(findings, topic))}?`;
    return buildClaim("questions", question, describeGuess(findings, guess), [SOURCE_IDS.guess(at)]);
  });
  const drafted = grounds.flatMap(({ mark, actor, question, claim }, at) =>
    mark === "guessed" && question && actor !== findings.user.name
      ? buildClaim("questions", question, `The guess was: ${asSentence(claim)}`, [SOURCE_IDS.ground(at)])
      : [],
  );
  return keepFirst([...weighty, ...drafted], ({ lead }) => lead).slice(0, MOST_QUESTIONS);
}

/** For a model too weak to write a brief, or none: code words every claim, and copies every quotation. */
export function writeCodeAdvice(material: Material): Advice {
  const opening = chooseOpening(material);
  const claims = [
    writeSummary(material),
    ...writePlan(material, opening),
    ...writeObjections(material, listSources(material)),
    ...writePeople(material),
    ...writeWithheld(material),
    ...writeQuestions(material),
  ];
  // Code sees that an objector agreed after an answer, but not that the answer was the reason.
  const labels = { ...LABELS, worked: "Came round in rehearsal" };
  return { writer: "code", ladder: [], opening, settle: material.findings.settle, claims, dropped: 0, labels };
}

/** Code cannot answer a question, so it copies the sources that share most words with it. */
export function writeCodeAnswer(material: Material): Claim[] {
  const { proposal, findings, question = "" } = material;
  if (proposal) {
    const { terms } = proposal.weighed;
    const trials = material.rehearsals.flatMap((played, at) =>
      isSameTerms(played.opening, terms)
        ? buildClaim("answer", `Rehearsal ${at + 1} opened with it`, describeEnding(played), [SOURCE_IDS.ending(at)])
        : [],
    );
    return [
      buildClaim("answer", "It was read as this", describeTerms(findings, terms), [SOURCE_IDS.proposal]),
      weighPackage(material, "answer", "", proposal.weighed),
      ...trials,
    ];
  }
  const sources = listSources({ ...material, question: undefined });
  const passages = sources.map(({ id, text, turn }) => ({
    text: `${turn?.speaker ?? ""} ${text}`,
    place: id,
    label: "",
  }));
  const nearest = rankByRelevance(passages, question)
    .filter(({ score }) => score > 0)
    .slice(0, MOST_PASSAGES)
    .flatMap(({ passage }) => sources.filter(({ id }) => id === passage.place));
  const lead =
    nearest.length > 0 ? "No model wrote an answer. These bear on it:" : "Nothing in the sources bears on it.";
  return [
    buildClaim("answer", "", lead, []),
    ...nearest.map((source) => ({ ...buildClaim("answer", "", "", [source.id]), quote: quoteStart(source) })),
  ];
}
