import type { Event, Logged } from "../../core/event.js";
import type { Lens } from "../../core/lens.js";
import type { ActContext, Protocol, Step } from "../../core/protocol.js";
import { computeState, type Folding, mayKnow } from "../../core/view.js";
import type { Voice } from "../../core/voice.js";
import { type BlindPassage, listPassages } from "./blind-reading.js";
import type { BlindReading, ExaminationFindings, Probed, ProbeKind } from "./evidence.js";
import { writeRemarks } from "./probe-remarks.js";
import { findSites, type ProbeSite } from "./probe-sites.js";
import { buildReadingQuestions, computeOwnSide } from "./reader-prompt.js";
import { SPECIMENS } from "./reader-test.js";
import { countTrials, judgeProbes, judgeReadings } from "./thresholds.js";

/** The protocol's name in the store. */
export const EXAMINATION = "examination";

/** How many of an arm's logs an examination has use for. */
export const EXAMINED_RUNS = 5;

/** Each test is made on a batch, and on another only while it is still unclear. */
const PROBE_BATCH = 4;
const READING_BATCH = 8;
const MOST = 24;

/** The embedded model takes seconds over a question, so no batch of probes begins once it has been asked this many. */
const EMBEDDED_QUESTIONS = 64;

const KINDS: readonly ProbeKind[] = ["decisive", "irrelevant", "pressure"];

/** The scenario of an examination. It is plain data, and needs nothing more of the runs that it came from. */
export interface ExaminationPlan extends Pick<ExaminationFindings, "news" | "copies"> {
  /** A run's events up to its first speech, as far as the probed actors knew them. */
  readonly history: readonly Logged[];
  readonly sites: readonly ProbeSite[];
  readonly passages: readonly BlindPassage[];
}

/** Numbered by their place in the plan. */
interface ActorPapers {
  readonly history: readonly Logged[];
  readonly sites: Readonly<Record<number, ProbeSite>>;
  readonly passages: Readonly<Record<number, BlindPassage>>;
}

export type ExaminationEvent =
  | ({ readonly type: "seated"; readonly audience: readonly [string] } & ActorPapers)
  /** A seat with no model gives no results. */
  | { readonly type: "probed"; readonly results: readonly Probed[]; readonly embeddedQuestions: number }
  | { readonly type: "read" | "tested"; readonly results: readonly BlindReading[] };

export interface ExaminationState {
  plan: ExaminationPlan | null;
  /** In an actor's view, the probes and passages that were dealt to it. */
  papers: ActorPapers | null;
  probed: number;
  embeddedQuestions: number;
  read: number;
  tested: boolean;
  readonly probes: Probed[];
  readonly readings: BlindReading[];
  readonly specimens: BlindReading[];
}

export interface ExaminationStep extends Step {
  readonly site?: number;
  readonly kinds?: readonly ProbeKind[];
  readonly passage?: number;
  readonly specimen?: number;
}

/**
 * `logs` are of finished runs of one arm, spoken ones first. Actors are probed before anyone has spoken, where all are
 * still at their first positions and the questions are the same for every seed.
 */
export function planExamination(lens: Lens, logs: readonly (readonly Logged[])[]): ExaminationPlan {
  const observations = logs.slice(0, EXAMINED_RUNS).map((log) => lens.observe(log));
  const [log = []] = logs;
  const [first] = observations;
  const sites = first && lens.probe ? findSites(first, MOST) : [];
  const opening = log.find(({ seq }) => seq === first?.speeches[0]?.seq)?.step;
  const openedAt = log.findIndex(({ step }) => step === opening);
  const before = opening === undefined ? log : log.slice(0, openedAt);
  const [own = [], ...others] = observations.map(({ speeches }) =>
    speeches.flatMap(({ attempts }) => attempts.slice(0, 1).map(({ text }) => text)),
  );
  const news = observations.flatMap(({ speeches }) =>
    speeches.flatMap(({ actor, topic }) => (actor === null && topic !== null ? [topic] : [])),
  );
  return {
    history: before.filter((event) => sites.some(({ actor }) => mayKnow(actor, event))),
    sites,
    passages: listPassages(observations, MOST),
    news: [...new Set(news)],
    copies: countTrials(
      others.flatMap((texts) => texts.map((text, turn) => text === own[turn])),
      Boolean,
    ),
  };
}

/**
 * Probes and blind readings, as a run of their own. Play it with the arm's settings: each actor is probed, and its
 * speeches are read, by the model in its seat.
 */
export function createExamination(
  examined: Folding<unknown, Event>,
  lens: Lens,
): Protocol<ExaminationPlan, ExaminationState, ExaminationEvent, ExaminationStep, ExaminationFindings> {
  async function probe(site: ProbeSite, kinds: readonly ProbeKind[], papers: ActorPapers, given: ActContext) {
    const counter = { embeddedQuestions: 0 };
    if (!lens.probe || !given.voice) return { results: [], ...counter };
    const context = { ...given, voice: countEmbeddedQuestions(given.voice, counter) };
    const view = computeState(examined, papers.history);
    const { actor, topic, from, to } = site;
    const before = await lens.probe({ actor, topic, remarks: [] }, view, context);
    const results: Probed[] = [];
    for (const kind of kinds) {
      const remarks = await writeRemarks(kind, site, context.voice);
      const after = await lens.probe({ actor, topic, remarks }, view, context);
      results.push({ kind, actor, topic, from, to, before, after });
    }
    return { results, ...counter };
  }

  return {
    name: EXAMINATION,
    initial: () => ({
      plan: null,
      papers: null,
      probed: 0,
      embeddedQuestions: 0,
      read: 0,
      tested: false,
      probes: [],
      readings: [],
      specimens: [],
    }),
    fold(state, event) {
      if (event.type === "started") state.plan = event.scenario;
      if (event.type === "seated") state.papers = event;
      if (event.type === "probed") {
        state.probed += 1;
        state.embeddedQuestions += event.embeddedQuestions;
        state.probes.push(...event.results);
      }
      if (event.type === "read") {
        state.read += 1;
        state.readings.push(...event.results);
      }
      if (event.type === "tested") {
        state.tested = true;
        state.specimens.push(...event.results);
      }
    },
    next,
    rule: (_step, state) => dealPapers(getPlan(state)),
    async act(step, { papers }, context) {
      const site = papers?.sites[step.site ?? -1];
      if (papers && site) return [{ type: "probed", ...(await probe(site, step.kinds ?? [], papers, context)) }];
      const specimen = SPECIMENS[step.specimen ?? -1];
      const passage = specimen ?? papers?.passages[step.passage ?? -1];
      const { voice } = context;
      const answers = passage && voice && (await voice.weigh("read", buildReadingQuestions(passage, voice.profile)));
      return [{ type: specimen ? "tested" : "read", results: answers ? [{ own: computeOwnSide(answers) }] : [] }];
    },
    outcome(state) {
      const { news, copies } = getPlan(state);
      return { probes: state.probes, readings: state.readings, specimens: state.specimens, news, copies };
    },
  };
}

function countEmbeddedQuestions(voice: Voice, counter: { embeddedQuestions: number }): Voice {
  if (voice.profile.weighing !== "tokens") return voice;
  return {
    ...voice,
    weigh(purpose, questions) {
      counter.embeddedQuestions += questions.length;
      return voice.weigh(purpose, questions);
    },
  };
}

function getPlan({ plan }: ExaminationState): ExaminationPlan {
  if (!plan) throw new RangeError("The log has no first event.");
  return plan;
}

function dealPapers({ history, sites, passages }: ExaminationPlan): ExaminationEvent[] {
  return [...new Set([...sites, ...passages].map(({ actor }) => actor))].map((actor) => {
    const own = <T extends { readonly actor: string }>(items: readonly T[]): Record<number, T> =>
      Object.fromEntries([...items.entries()].filter(([, item]) => item.actor === actor));
    const known = history.filter((event) => mayKnow(actor, event));
    return { type: "seated", audience: [actor], history: known, sites: own(sites), passages: own(passages) };
  });
}

function next(state: ExaminationState): ExaminationStep[] {
  const { sites, passages } = getPlan(state);
  if (!state.papers) return sites.length + passages.length > 0 ? [{ id: "seat" }] : [];
  const probes = nextProbes(state, sites);
  return probes.length > 0 ? probes : nextReadings(state, passages);
}

/** Stops once an irrelevant fact or bare pressure has moved actors, since no other probe could improve the verdict. */
function nextProbes(
  { probes, probed, embeddedQuestions }: ExaminationState,
  sites: readonly ProbeSite[],
): ExaminationStep[] {
  const statusOf = (kind: ProbeKind): string => judgeProbes(probes, kind).status;
  const kinds = KINDS.filter((kind) => statusOf(kind) === "unclear");
  const swayed = statusOf("irrelevant") === "failed" || statusOf("pressure") === "failed";
  if (kinds.length === 0 || swayed || embeddedQuestions >= EMBEDDED_QUESTIONS) return [];
  return [...sites.entries()]
    .slice(probed, probed + PROBE_BATCH)
    .map(([site, { actor }]) => ({ id: `probe/${site + 1}`, actor, site, kinds }));
}

/** Where the first readings do not pass, the readers are tested, and read on only if they can. */
function nextReadings(state: ExaminationState, passages: readonly BlindPassage[]): ExaminationStep[] {
  const { read, readings, tested, specimens } = state;
  const { status } = judgeReadings(readings);
  if (status === "passed") return [];
  if (readings.length > 0 && !tested) {
    const readerOf = (specimen: number): string | undefined => passages[specimen % read]?.actor;
    return SPECIMENS.map((_, specimen) => ({ id: `test/${specimen + 1}`, actor: readerOf(specimen), specimen }));
  }
  if (status === "failed" || (tested && judgeReadings(specimens).status !== "passed")) return [];
  return [...passages.entries()]
    .slice(read, read + READING_BATCH)
    .map(([passage, { actor }]) => ({ id: `read/${passage + 1}`, actor, passage }));
}
