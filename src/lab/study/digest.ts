import { groupBy } from "../../core/groups.js";
import type { Cast, Observation } from "../../core/lens.js";
import type { Settings } from "../../core/settings.js";
import type { Call, RunRecord } from "../../core/store.js";
import { findNearRepeats } from "../../mind/repeats.js";
import { withoutNames } from "../../mind/word-counts.js";
import type { RunDigest, SpeechCounts } from "../findings/arm.js";
import type { PositionTrack } from "../verdict/evidence.js";

export interface PlayedRun {
  readonly run: RunRecord;
  readonly settings: Settings;
  readonly observation: Observation;
  readonly calls: readonly Call[];
  readonly milliseconds: number;
}

function listTracks({ positions }: Observation): PositionTrack[] {
  return [...groupBy(positions, ({ topic }) => topic)].flatMap(([topic, onTopic]) =>
    [...groupBy(onTopic, ({ actor }) => actor)].map(([actor, own]) => {
      const byRound = new Map(own.map((position) => [position.round, position]));
      const rounds = Array.from({ length: Math.max(...byRound.keys()) + 1 }, (_, round) => byRound.get(round));
      return { actor, topic, said: rounds.map((at) => at?.said ?? null), held: rounds.map((at) => at?.held ?? null) };
    }),
  );
}

function countSpeeches({ speeches, cast }: Observation): SpeechCounts {
  const all = speeches.filter(({ actor }) => actor !== null);
  const written = all.filter(({ attempts }) => attempts.length > 0);
  const wordsOf = withoutNames(written.length > 0 ? cast.actors.map(({ name }) => name) : []);
  return {
    all: all.length,
    written: written.length,
    rejected: written.filter(({ attempts }) => attempts[0]?.faults.length).length,
    replaced: written.filter(({ attempts }) => attempts.every(({ faults }) => faults.length > 0)).length,
    nearRepeats: findNearRepeats(written.map(({ text }) => wordsOf(text))).length,
  };
}

function listInvented({ cast }: Observation, planned: Cast): Pick<RunDigest, "invented"> {
  const topics = cast.topics.flatMap(({ id, options }) => {
    const known = planned.topics.find((topic) => topic.id === id)?.options ?? {};
    const added = Object.entries(options).filter(([option]) => !Object.hasOwn(known, option));
    return added.length > 0 ? [[id, Object.fromEntries(added)] as const] : [];
  });
  return topics.length > 0 ? { invented: Object.fromEntries(topics) } : {};
}

export function buildDigest({ run, settings, observation, calls, milliseconds }: PlayedRun, planned: Cast): RunDigest {
  const weighed = calls.flatMap((call) => (call.kind === "weigh" && call.reply ? [call] : []));
  const cached = weighed.reduce((sum, { hits }) => sum + hits, 0);
  // Calls of one batch overlap, so the time that they cover is less than the sum of theirs.
  let [waited, until] = [0, 0];
  for (const call of calls.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt))) {
    const [from, to] = [Date.parse(call.startedAt), Date.parse(call.startedAt) + call.milliseconds];
    waited += Math.max(0, to - Math.max(from, until));
    until = Math.max(until, to);
  }
  return {
    id: run.id,
    seed: settings.seed,
    status: run.status === "finished" ? "finished" : "failed",
    ...(run.failure && { failure: run.failure }),
    silent: settings.silent ?? false,
    result: run.status === "finished" ? observation.result : null,
    tracks: listTracks(observation),
    ...listInvented(observation, planned),
    speeches: countSpeeches(observation),
    usage: run.usage,
    questions: { asked: weighed.reduce((sum, { request }) => sum + request.length, 0) - cached, cached },
    milliseconds: Math.round(Math.max(milliseconds, waited)),
  };
}
