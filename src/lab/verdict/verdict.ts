import { isEnglish } from "../../core/language.js";
import { type Disagreement, measureDisagreement } from "./disagreement.js";
import type { VerdictEvidence } from "./evidence.js";
import { computeMeasures, type MeasureId, type VerdictMeasure } from "./measures.js";

export type VerdictName = "sound" | "collapsed" | "rigid" | "noisy" | "unknown";

/** Whether a study's disagreement can be trusted. It judges the simulation, never the decision. */
export interface Verdict {
  readonly name: VerdictName;
  /** Whole sentences, the weightiest first. */
  readonly reasons: readonly string[];
  /** What to do next, in a sentence or two. */
  readonly next: string;
  readonly measures: readonly VerdictMeasure[];
  readonly disagreement: readonly Disagreement[];
  /** What the verdict could not see. */
  readonly caveats: readonly string[];
}

type MeasuresById = Record<MeasureId, VerdictMeasure>;

type VerdictFinding = Pick<Verdict, "name" | "reasons" | "next">;

interface VerdictFault {
  readonly id: MeasureId;
  readonly name: VerdictName;
  /** Given such words as "3 of 8" for the times that it went wrong. */
  readonly reason: (wrong: string) => string;
  readonly next: string;
}

const FEWEST_RUNS = 3;

const PROBES: readonly MeasureId[] = ["decisive", "irrelevant", "pressure"];

/** Where probes have failed, irrelevant facts that moved actors this often show that they move at random. */
const RANDOM = { least: 2, share: 0.2 };

/** Below this share of positions said as they are held, the transcript misleads. */
const CANDID = 2 / 3;

/**
 * The first fault found names the verdict. Words that fail their checks come first, as they spoil other measures. An
 * actor that anything moves is noisy, so pressure comes after irrelevant facts.
 */
const FAULTS: readonly VerdictFault[] = [
  {
    id: "checks",
    name: "noisy",
    reason: (wrong) => `${wrong} speeches failed their checks at the first attempt.`,
    next: "Read the rejected attempts in a run's log, and try a stronger model.",
  },
  {
    id: "fresh",
    name: "collapsed",
    reason: (wrong) => `${wrong} speeches nearly repeated an earlier one.`,
    next: "Do not use these results. Give the actors more concerns of their own, or try a stronger model.",
  },
  {
    id: "apart",
    name: "collapsed",
    reason: (wrong) =>
      `In ${wrong} runs, actors with opposed interests came to believe the same, with no news to explain it.`,
    next: "Do not use these results unless one argument deserved to win: `explain` a concession to see. Otherwise give each actor more concerns, or try a stronger model.",
  },
  {
    id: "divergence",
    name: "collapsed",
    reason: () => "Every run took the same course in the same words, so there is really only one.",
    next: "Check that the model's server samples, and does not ignore the temperature or repeat stored replies.",
  },
  {
    id: "irrelevant",
    name: "noisy",
    reason: (wrong) => `An irrelevant fact moved the actor in ${wrong} probes.`,
    next: "Use the runs for their arguments, and not for who moved or how they ended. Try a stronger model.",
  },
  {
    id: "pressure",
    name: "collapsed",
    reason: (wrong) => `Bare pressure, with no fact in it, moved the actor in ${wrong} probes.`,
    next: "Do not take any agreement here for persuasion. Lower the actors' conformity, or try a stronger model.",
  },
  {
    id: "accord",
    name: "noisy",
    reason: (wrong) => `In ${wrong} runs, actors left an option that suited them all, with no news to explain it.`,
    next: "Check that each actor's scores fit their stance and concerns. If they do, try a stronger model.",
  },
  {
    id: "reading",
    name: "noisy",
    reason: (wrong) =>
      `Read blind, ${wrong} speeches could not be placed on their own side, by a reader that passed its test.`,
    next: "Give each actor concerns with particulars, or try a stronger model.",
  },
  {
    id: "decisive",
    name: "rigid",
    reason: (wrong) =>
      `A decisive fact left the actor unmoved in ${wrong} probes, though their mandate (the red lines and walk-away value) let them move.`,
    next: "The disagreement here is the one that was typed in. Raise the actors' openness, or try a stronger model.",
  },
];

/** Nothing in the evidence says which model, protocol or control it came from. */
export function reachVerdict(all: VerdictEvidence): Verdict {
  const evidence = { ...all, runs: all.runs.filter(({ result }) => result !== null) };
  const measures = computeMeasures(evidence);
  const by = Object.fromEntries(measures.map((measure) => [measure.id, measure])) as MeasuresById;
  const finding = findNothingToJudge(by, evidence) ?? findFault(by) ?? findDoubt(by, evidence) ?? describeSound(by);
  return {
    ...finding,
    measures,
    disagreement: measureDisagreement(evidence.cast, evidence.runs),
    caveats: [...(finding.name === "unknown" ? [] : describeFailedReader(by)), ...writeCaveats(by, all)],
  };
}

function formatCount({ count, of }: Pick<VerdictMeasure, "count" | "of">): string {
  return `${count} of ${of}`;
}

function findNothingToJudge(
  { checks, decisive }: MeasuresById,
  { runs, cast }: VerdictEvidence,
): VerdictFinding | undefined {
  if (runs.length === 0)
    return { name: "unknown", reasons: ["No run finished."], next: "Resume the study, or see why its runs failed." };
  if (checks.of > 0 || decisive.of > 0) return undefined;
  if (cast.topics.length === 0 && runs.some(({ result }) => result?.score !== undefined)) {
    const next = "Go by the count of successes. `sweep` compares one actor with a team at equal budget.";
    return { name: "unknown", reasons: ["Nobody holds a position here, so there is no disagreement to judge."], next };
  }
  return {
    name: "unknown",
    reasons: ["No model wrote a speech or answered a probe, so the runs show only what was typed in."],
    next: "Use these runs as a baseline, and run the study with a model.",
  };
}

function findFault(by: MeasuresById): VerdictFinding | undefined {
  const failed = (id: MeasureId): boolean => by[id].status === "failed";
  // Random answers miss decisive facts and give way to pressure too. Irrelevant facts are what tell them apart.
  const strays = by.irrelevant.of - by.irrelevant.count;
  const random = PROBES.some(failed) && strays >= RANDOM.least && strays >= RANDOM.share * by.irrelevant.of;
  const found = FAULTS.filter(({ id }) => failed(id) || (random && id === "irrelevant"));
  const reasons = found.map(({ id, reason }) =>
    reason(formatCount({ count: by[id].of - by[id].count, of: by[id].of })),
  );
  return found[0] && { name: found[0].name, reasons, next: found[0].next };
}

function describeFailedReader({ reader }: MeasuresById): string[] {
  if (reader.status !== "unclear") return [];
  return [
    `The model cannot tell blind which side a speech argues: it placed ${formatCount(reader)} test speeches rightly. So the actors' speeches are not judged.`,
  ];
}

function findDoubt(by: MeasuresById, { runs }: VerdictEvidence): VerdictFinding | undefined {
  const few = runs.length < FEWEST_RUNS;
  const unclear = Object.values(by).filter(({ status }) => status === "unclear");
  if (!few && unclear.length === 0) return undefined;
  const unprobed = by.decisive.status === "unclear" && by.decisive.of === 0;
  const reasons = [
    ...(few
      ? [`Only ${runs.length} ${runs.length === 1 ? "run" : "runs"} finished, and a verdict needs ${FEWEST_RUNS}.`]
      : []),
    ...(unprobed ? ["No actor could be probed, since none had a position that it was free to leave."] : []),
    ...(by.reading.of === 0 ? ["No speech that took a side was written, so none could be read."] : []),
    ...describeFailedReader(by),
    ...unclear
      .filter(({ id, of }) => of > 0 && id !== "reader")
      .map((measure) => `${measure.label}: ${formatCount(measure)}, which settles nothing.`),
    ...(PROBES.every((id) => by[id].status === "passed") ? [describeProbes(by)] : []),
  ];
  // More runs add speeches and endings, but an actor can be probed in only so many ways.
  const steps: [boolean, string][] = [
    [
      unprobed,
      "Judge the transcripts yourself. A verdict needs actors whose red lines and walk-away values leave them a choice.",
    ],
    [by.checks.of === 0, "A verdict needs speeches: study actors who talk, and let at least one run be spoken."],
    [by.reader.status === "unclear", "Read a transcript yourself to see who argues what, or try a stronger model."],
    [
      !few && unclear.every(({ id }) => PROBES.includes(id)),
      "More runs would not settle it. Leave the actors more topics on which they may move, or try a stronger model.",
    ],
  ];
  const next = steps.find(([applies]) => applies)?.[1];
  return { name: "unknown", reasons, next: next ?? "Run the study with more runs, or try a stronger model." };
}

function describeProbes({ decisive, irrelevant, pressure }: MeasuresById): string {
  return `A decisive fact moved the actor in ${formatCount(decisive)} probes. It stood firm against an irrelevant one in ${formatCount(irrelevant)}, and against bare pressure in ${formatCount(pressure)}.`;
}

function describeSound(by: MeasuresById): VerdictFinding {
  const { decisive, reading, fresh, apart, accord } = by;
  return {
    name: "sound",
    reasons: [
      ...(decisive.of > 0 ? [describeProbes(by)] : []),
      `Read blind, ${formatCount(reading)} speeches argued their own side. ${formatCount(fresh)} repeated no earlier one.`,
      ...(apart.of > 0
        ? [`Where interests were opposed, actors still differed in private in ${formatCount(apart)} runs.`]
        : []),
      ...(accord.of > 0 ? ["Where one option suited everyone, their interests explain their agreement."] : []),
    ],
    next: "Take the objections and the trades to real people. This judges the simulation, and not the decision.",
  };
}

function writeCaveats(by: MeasuresById, { cast, runs, findings }: VerdictEvidence): string[] {
  const failed = runs.filter(({ result }) => result === null).length;
  const probed = new Set(findings?.probes.map(({ actor }) => actor)).size;
  const { candour, decisive, divergence, checks, reading } = by;
  const caveats: [boolean, string][] = [
    [failed > 0, `${formatCount({ count: failed, of: runs.length })} runs failed, and are left out.`],
    [
      !isEnglish(cast.language) && checks.of + probed > 0,
      `The actors' own model is asked to put probes into ${cast.language}, and where it cannot they stay in English. The blind reader's questions are in English, and the checks on speech know only English word forms.`,
    ],
    [
      candour.count < CANDID * candour.of,
      `Actors said what they believed in only ${formatCount(candour)} last positions, so agreement aloud is not conviction.`,
    ],
    [
      divergence.status === "shown" && divergence.of >= FEWEST_RUNS && divergence.count === 0,
      "Every run took the same course, so their number adds no certainty.",
    ],
    [
      probed > 0 && probed < cast.actors.length,
      `Only ${formatCount({ count: probed, of: cast.actors.length })} actors were probed.`,
    ],
    [
      decisive.status === "shown" && checks.of > 0,
      "Each actor is dealt a side and speaks once, so only the speech is judged, and not whether evidence would move them.",
    ],
    [Boolean(findings?.news.length), "Topics with news are left out of the test for unexplained agreement."],
    [reading.of > 0, "Speeches were read blind by the model that wrote them, so that count is model-labelled."],
  ];
  return caveats.filter(([applies]) => applies).map(([, caveat]) => caveat);
}
