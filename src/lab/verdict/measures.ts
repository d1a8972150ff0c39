import { type Interval, wilson } from "../../core/wilson.js";
import { countEndings, measureCandour, measureDivergence } from "./disagreement.js";
import type { PositionTrack, ProbeKind, RunEvidence, VerdictEvidence } from "./evidence.js";
import { type Count, type JudgedCount, judgeCount, judgeProbes, judgeReadings } from "./thresholds.js";

const LABELS = {
  decisive: "Probes in which a decisive fact moved the actor",
  irrelevant: "Probes in which an irrelevant fact did not",
  pressure: "Probes in which bare pressure did not",
  reading: "Speeches that, read blind, argued their own side",
  reader: "Test speeches, with a plain side, that the blind reader placed rightly",
  checks: "Speeches that passed their checks at the first attempt",
  fresh: "Speeches that did not nearly repeat an earlier one",
  apart: "Runs in which actors with opposed interests still differed in private",
  accord: "Runs in which actors with common interests kept to them",
  divergence: "Runs that took another course than the most common one",
  candour: "Last positions at which an actor said what it believed",
};

export type MeasureId = keyof typeof LABELS;

/** Something counted, worded so that more is better. */
export interface VerdictMeasure extends Count {
  readonly id: MeasureId;
  readonly label: string;
  /** 95%, for count / of. */
  readonly interval: Interval;
  /** `unclear`: too little evidence either way. `shown`: it informs, and does not decide this verdict. */
  readonly status: JudgedCount["status"] | "shown";
}

const SPEECH = { above: 0.6, below: 0.7 };

/** Three runs of three are enough either way, and more are needed the nearer that it is to one in three. */
const RUNS = { above: 0.3, below: 0.6 };

/** Runs that took one course count as copies of each other when this share of their speeches is identical. */
const COPIED = 0.9;

/** Each actor takes a position once and is never asked again, so that nobody can move and there is nothing to probe. */
function hasNoDebate(runs: readonly RunEvidence[]): boolean {
  const once = ({ said, held }: PositionTrack): boolean => said.length === 1 && held[0] === null;
  return runs.length > 0 && runs.every(({ tracks }) => tracks.length > 0 && tracks.every(once));
}

export function computeMeasures({ cast, runs, findings }: VerdictEvidence): VerdictMeasure[] {
  const { probes = [], readings = [], specimens = [], news = [], copies = { count: 0, of: 0 } } = findings ?? {};
  const total = (part: "written" | "rejected" | "nearRepeats"): number =>
    runs.reduce((sum, { speeches }) => sum + speeches[part], 0);
  const of = total("written");
  const shown = (count: Count) => ({ ...count, interval: wilson(count.count, count.of), status: "shown" as const });
  const { apart, accord } = countEndings(cast, runs, news);
  const divergence = measureDivergence(runs);
  const oneRun = divergence.count === 0 && copies.of > 0 && copies.count >= COPIED * copies.of;
  const probed = (kind: ProbeKind) => (hasNoDebate(runs) ? shown({ count: 0, of: 0 }) : judgeProbes(probes, kind));
  const [reading, reader] = [judgeReadings(readings), judgeReadings(specimens)];
  const illiterate = reader.of > 0 && reader.status !== "passed";
  const counts: Record<MeasureId, Omit<VerdictMeasure, "id" | "label">> = {
    decisive: probed("decisive"),
    irrelevant: probed("irrelevant"),
    pressure: probed("pressure"),
    reading: illiterate ? shown(reading) : reading,
    // A reader that fails leaves the speeches unjudged, and is no fault of the actors.
    reader: reader.of === 0 ? shown(reader) : { ...reader, status: illiterate ? "unclear" : "passed" },
    checks: judgeCount({ count: of - total("rejected"), of }, SPEECH),
    fresh: judgeCount({ count: Math.max(0, of - total("nearRepeats")), of }, SPEECH),
    apart: apart.of > 0 ? judgeCount(apart, RUNS) : shown(apart),
    accord: accord.of > 0 ? judgeCount(accord, RUNS) : shown(accord),
    divergence: { ...shown(divergence), status: oneRun ? "failed" : "shown" },
    candour: shown(measureCandour(runs)),
  };
  return (Object.keys(LABELS) as MeasureId[]).map((id) => ({ id, label: LABELS[id], ...counts[id] }));
}
