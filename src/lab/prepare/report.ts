import { asSentence } from "../../mind/text.js";
import {
  aside,
  type Block,
  bullets,
  mainHeading,
  type PlainReport,
  present,
  type TextSpan,
  text,
} from "../../report/blocks.js";
import { type Brief, type Claim, SECTIONS, type SectionName, type Source } from "./brief.js";
import { describeEnding, describeTerms, listStands } from "./facts.js";
import { fillLabel } from "./labels.js";

/** With fewer runs, even a deal in every one leaves the true share anywhere above about 70%. */
const ENOUGH_RUNS = 10;

/** The sources that claims cite, in the order in which a reader meets them. */
function listCited({ claims, sources }: Brief): Source[] {
  const inOrder = SECTIONS.flatMap((name) => claims.filter(({ section }) => section === name));
  const ids = new Set(inOrder.flatMap((claim) => claim.sources));
  return [...ids].flatMap((id) => sources.filter((source) => source.id === id));
}

/** What became of an objection, as far as the turns that it cites show. */
function findVerdict({ labels, sources, rehearsals }: Brief, claim: Claim, quoted?: Source): TextSpan | undefined {
  if (claim.answeredAt !== null) return { tone: "passed", text: `${labels.worked}.` };
  if (!quoted?.turn) {
    const citesTurn = sources.some(({ id, turn }) => turn && claim.sources.includes(id));
    return citesTurn ? undefined : { tone: "unknown", text: `${labels.untried}.` };
  }
  const { rehearsal, at, speaker } = quoted.turn;
  return listStands(rehearsals[rehearsal], speaker, at + 1).at(-1) === "assent"
    ? { tone: "unknown", text: `${labels.agreedLater}.` }
    : { tone: "failed", text: `${labels.noneWorked}.` };
}

function buildClaimText(brief: Brief, claim: Claim, evidence: string): TextSpan[] {
  const { labels } = brief;
  const cited = listCited(brief);
  const quoted = cited.find(({ id }) => id === claim.quote?.source);
  const origin = quoted?.turn ? fillLabel(labels.simulated, { name: quoted.turn.speaker }) : quoted?.place;
  const verdict = claim.section === "objections" && findVerdict(brief, claim, quoted);
  const links = cited.flatMap(({ id }, at): TextSpan[] =>
    claim.sources.includes(id) ? [", ", { link: String(at + 1), href: `${evidence}#source-${at + 1}` }] : [],
  );
  return [
    ...(claim.lead ? [{ strong: asSentence(claim.lead.replace(/:$/, "")) }, " "] : []),
    ...(claim.quote ? [`“${claim.quote.text}” (${origin}). `] : []),
    claim.text,
    ...(verdict ? [" ", verdict] : []),
    ...(claim.say ? [` ${labels.say}: `, { emphasis: `“${claim.say}”` }] : []),
    { small: [" ", ...links.slice(1)] },
  ];
}

function buildTermsTable({ findings, ladder, opening, settle, labels }: Brief): Block | null {
  if (ladder.length > 0) {
    const rows = ladder.map(({ term, open, aim, limit }) => [term, open, aim, limit]);
    return { kind: "table", columns: [labels.topic, labels.opening, labels.settle, labels.limit], rows };
  }
  const columns = [
    ...(opening ? [{ label: labels.opening, terms: opening.terms }] : []),
    ...(settle ? [{ label: labels.settle, terms: settle.terms }] : []),
  ];
  if (columns.length === 0) return null;
  const rows = findings.topics.map(({ id, question, options }) => [
    question,
    ...columns.map(({ terms }) => options[terms[id] ?? ""] ?? ""),
  ]);
  return { kind: "table", columns: [labels.topic, ...columns.map(({ label }) => label)], rows };
}

function describeMeetings({ rehearsals, labels }: Brief): string {
  const [runs, deals] = [rehearsals.length, rehearsals.filter(({ put }) => put?.passed).length];
  if (runs === 0) return labels.noMeetings;
  return fillLabel(labels.meetings, { deals, runs }) + (runs < ENOUGH_RUNS ? ` ${labels.tooFew}` : "");
}

/** Code's own account of what the advice rests on. */
export function describeTrust(brief: Brief): string {
  const { findings, settle, labels, writer, dropped } = brief;
  const { draws } = findings;
  return [
    labels.rehearsal,
    settle ? fillLabel(labels.draws, { draws, passes: settle.passes }) : fillLabel(labels.noDeal, { draws }),
    labels.onlyGuesses,
    describeMeetings(brief),
    writer === "model"
      ? fillLabel(labels.checked, { dropped })
      : "Code worded this brief, and copied its quotations. A large model writes a fuller one.",
  ].join(" ");
}

function buildMethod(brief: Brief): Block[] {
  const { answers, labels, notes = [], tested } = brief;
  const assumed = answers.flatMap(({ text, answer, assumption }): TextSpan[] =>
    answer === null ? [` ${text} `, { emphasis: asSentence(assumption) }] : [],
  );
  return present(
    text([describeTrust(brief), ...(tested ? [tested] : []), ...notes].join(" ")),
    assumed.length > 0 && aside([{ strong: labels.assumed }, ...assumed]),
  );
}

/** A model's brief fills its two pages with advice, so its method stands with the evidence. */
function summariseMethod(brief: Brief): Block[] {
  const { labels, answers, unseen = 0 } = brief;
  const assumed = answers.filter(({ answer }) => answer === null).length;
  const sentences = [
    labels.rehearsal,
    describeMeetings(brief),
    assumed > 0 && fillLabel(labels.assumptions, { assumed }),
    unseen > 0 && fillLabel(labels.unseen, { unseen }),
  ];
  return [text(sentences.filter(Boolean).join(" "))];
}

/** The two pages. `evidence` is the file that its links lead to, or empty if that is the same one. */
export function buildBriefReport(brief: Brief, evidence = ""): PlainReport {
  const { findings, labels, claims, caveats = [], question, proposal } = brief;
  const listTexts = (name: SectionName): TextSpan[][] =>
    claims.filter(({ section }) => section === name).map((claim) => buildClaimText(brief, claim, evidence));
  function buildSection(heading: string, ...blocks: readonly (Block | false | null)[]): Block[] {
    const kept = present(...blocks);
    return kept.length > 0 ? [mainHeading(heading), ...kept] : [];
  }
  const asked = question ?? proposal?.text;
  const blocks = [
    ...(asked === undefined
      ? []
      : buildSection(
          proposal ? labels.proposal : labels.answer,
          text([{ emphasis: asked }]),
          ...listTexts("answer").map(text),
        )),
    ...listTexts("summary").map((words): Block => ({ kind: "note", text: words })),
    ...buildSection(labels.plan, buildTermsTable(brief), ...listTexts("plan").map(text)),
    ...(["objections", "people", "withhold", "questions"] as const).flatMap((name) =>
      buildSection(labels[name], bullets(listTexts(name))),
    ),
    ...buildSection(
      labels.trust,
      ...listTexts("trust").map(text),
      ...(brief.writer === "model" ? summariseMethod(brief) : buildMethod(brief)),
      caveats.length > 0 && text(caveats.join(" ")),
    ),
  ];
  return { title: findings.title, sharing: "private", blocks };
}

/** What the links lead to: each cited source under its number, and every rehearsal in full. */
export function buildEvidence(brief: Brief): Block[] {
  const { findings, rehearsals, sources, labels } = brief;
  const cited = listCited(brief);
  const toSpeech = (source: Source): Block => ({
    kind: "speech",
    anchor: "source",
    speaker: source.turn?.speaker ?? source.place,
    direction: source.turn ? `${source.place}: ${source.turn.action}` : "",
    text: source.text || "…",
    number: cited.includes(source) ? cited.indexOf(source) + 1 : undefined,
  });
  return [
    ...(brief.writer === "model" ? [mainHeading(labels.method), ...buildMethod(brief)] : []),
    mainHeading(labels.sources),
    ...cited.filter(({ turn }) => !turn).map(toSpeech),
    ...rehearsals.flatMap((played, at) => [
      mainHeading(`Rehearsal ${at + 1}, simulated`),
      aside(
        `Run ${played.id}. You opened with this. ${describeTerms(findings, played.opening)} ${describeEnding(played)}`,
      ),
      ...sources.filter(({ turn }) => turn?.rehearsal === at).map(toSpeech),
    ]),
  ];
}
