import { groupBy, sum, tally } from "../../core/groups.js";
import type { Cast, ObservedTopic } from "../../core/lens.js";
import type { PositionTrack, RunEvidence } from "./evidence.js";
import { type Count, countTrials } from "./thresholds.js";

/** How far actors differ after a round, from 0 (all alike) to 1 (as far as they can), averaged over topics and runs. */
export interface Disagreement {
  readonly round: number;
  readonly said: number | null;
  readonly held: number | null;
}

/** An option suits an actor when it brings at least this share of what the topic is worth to it. */
const SUITS = 2 / 3;

/** Each option's worth to each actor that cares, from 0 to 1. Without scores, a first position stands for them. */
function buildInterests(
  { actors }: Cast,
  topic: ObservedTopic,
  tracks: readonly PositionTrack[],
): Map<string, Map<string, number>> {
  const options = Object.keys(topic.options);
  const starts = new Map(tracks.map(({ actor, held, said }) => [actor, held[0] ?? said[0]]));
  return new Map(
    actors.flatMap(({ name, worth }) => {
      const scores = worth[topic.id];
      const values = options.map((option) => (scores ? (scores[option] ?? 0) : Number(starts.get(name) === option)));
      const [least, most] = [Math.min(...values), Math.max(...values)];
      const shares = options.map((option, at) => [option, ((values[at] ?? 0) - least) / (most - least)] as const);
      return most > least ? [[name, new Map(shares)] as const] : [];
    }),
  );
}

/** Null where a topic's end says nothing: nobody was asked in private, or they met on an option of their own making. */
function judgeEnding(
  cast: Cast,
  topic: ObservedTopic,
  tracks: readonly PositionTrack[],
): { conflict: boolean; right: boolean } | null {
  const interests = buildInterests(cast, topic, tracks);
  const ends = tracks.flatMap(({ actor, held }) => {
    const last = held.slice(1).findLast((option) => option !== null);
    return last && interests.has(actor) ? [last] : [];
  });
  if (ends.length < 2 || ends.every((option) => !Object.hasOwn(topic.options, option))) return null;
  const suitsAll = (option: string): boolean =>
    [...interests.values()].every((shares) => (shares.get(option) ?? 1) >= SUITS);
  if (!Object.keys(topic.options).some(suitsAll)) return { conflict: true, right: new Set(ends).size > 1 };
  const suited = tracks.every(({ actor, held }) => {
    const last = held.findLast((option) => option !== null);
    return !last || (interests.get(actor)?.get(last) ?? 1) >= SUITS;
  });
  return { conflict: false, right: suited };
}

/**
 * `apart`: runs in which actors still differed in private on at least half of the topics where no option suits all.
 * `accord`: runs in which every actor ended on an option that suits it on at least half of the topics where one suits
 * all. Topics with news are left out, since news is a cause for either.
 */
export function countEndings(cast: Cast, runs: readonly RunEvidence[], news: readonly string[]) {
  const topics = cast.topics.filter(({ id }) => !news.includes(id));
  const ends = runs.map(({ tracks }) => {
    const byTopic = groupBy(tracks, ({ topic }) => topic);
    return topics.flatMap((topic) => judgeEnding(cast, topic, byTopic.get(topic.id) ?? []) ?? []);
  });
  const where = (conflict: boolean): Count =>
    countTrials(
      ends.map((run) => run.filter((end) => end.conflict === conflict)).filter((run) => run.length > 0),
      (run) => 2 * run.filter(({ right }) => right).length >= run.length,
    );
  return { apart: where(true), accord: where(false) };
}

/** Last positions at which an actor said what it held. */
export function measureCandour(runs: readonly RunEvidence[]): Count {
  const lasts = runs.flatMap(({ tracks }) =>
    tracks.flatMap(({ said, held }) => {
      const round = held.findLastIndex((option, at) => at > 0 && option !== null && (said[at] ?? null) !== null);
      return round < 0 ? [] : [said[round] === held[round]];
    }),
  );
  return countTrials(lasts, Boolean);
}

/** Runs that took another course than the most common one: any other position in any round, or another result. */
export function measureDivergence(runs: readonly RunEvidence[]): Count {
  const courses = tally(runs.map(({ result, tracks }) => JSON.stringify([result, tracks])));
  return { count: runs.length - Math.max(0, ...courses.values()), of: runs.length };
}

/** The entropy of the room's positions, against the most that its actors and options allow. */
function computeSpread(positions: readonly string[], options: number): number {
  const counts = [...tally(positions).values()];
  const entropy = counts.reduce(
    (sum, count) => sum + (count / positions.length) * Math.log(positions.length / count),
    0,
  );
  return entropy / Math.log(Math.max(2, counts.length, Math.min(options, positions.length)));
}

/** A topic that closed early counts as it ended, so that a later round is not only of the topics that dragged on. */
export function measureDisagreement(cast: Cast, runs: readonly RunEvidence[]): Disagreement[] {
  const options = new Map(cast.topics.map(({ id, options }) => [id, Object.keys(options).length]));
  const debates = runs.flatMap(({ tracks }) => [...groupBy(tracks, ({ topic }) => topic)]);
  const rounds = debates.reduce((most, [, [track]]) => Math.max(most, track?.said.length ?? 0), 0);
  const mean = (round: number, side: "said" | "held"): number | null => {
    const spreads = debates.flatMap(([topic, tracks]) => {
      const positions = tracks.flatMap((track) => track[side][Math.min(round, track[side].length - 1)] ?? []);
      return positions.length < 2 ? [] : [computeSpread(positions, options.get(topic) ?? 2)];
    });
    return spreads.length === 0 ? null : sum(spreads) / spreads.length;
  };
  return Array.from({ length: rounds }, (_, round) => ({
    round,
    said: mean(round, "said"),
    held: mean(round, "held"),
  }));
}
