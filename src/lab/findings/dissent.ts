import type { ObservedTopic } from "../../core/lens.js";
import type { ArmRecord, FinishedRun } from "./arm.js";
import { findChoice, findOptionWords, findStanding, listActors, listFinished, listStakes } from "./arm.js";
import { computeShare, rankByCount, type Share } from "./estimates.js";
import { hasConcealed } from "./positions.js";

/** A topic on which an actor last held one option, and the run ended on another. */
export interface Grievance {
  readonly question: string;
  readonly wanted: string;
  /** Null where the topic was left unsettled. */
  readonly got: string | null;
  readonly runs: number;
}

/** How one actor behaved over an arm's finished runs. */
export interface ActorConduct {
  readonly actor: string;
  readonly heldOut: Share;
  /** In the runs in which it held out, most frequent first. These go with its refusal; nothing here tests them as causes. */
  readonly grievances: readonly Grievance[];
  /** It did not open the same way in every run, as when sides are dealt by seed. */
  readonly openingVaried: boolean;
  /** Runs that it ended saying one thing and holding another, on some topic. */
  readonly concealed: number;
}

/** With nothing settled, an actor stands against whatever most of the room last spoke for. */
function findPrevailingOption(run: FinishedRun, topic: ObservedTopic): string | null {
  const said = run.tracks.filter((track) => track.topic === topic.id).flatMap(({ said }) => findStanding(said) ?? []);
  const [first, second] = rankByCount(said);
  return findChoice(run, topic) ?? (first && first[1] !== second?.[1] ? findOptionWords(topic, run, first[0]) : null);
}

function listGrievances(
  arm: ArmRecord,
  actor: string,
  runs: readonly FinishedRun[],
  against: typeof findChoice,
): Grievance[] {
  return listStakes(arm, actor)
    .flatMap((topic) => {
      const losses = runs.flatMap((run) => {
        const track = run.tracks.find((each) => each.actor === actor && each.topic === topic.id);
        const wanted = track ? findOptionWords(topic, run, findStanding(track.held) ?? findStanding(track.said)) : null;
        const lost = wanted !== null && wanted !== against(run, topic);
        return lost ? [JSON.stringify({ wanted, got: findChoice(run, topic) })] : [];
      });
      return rankByCount(losses)
        .slice(0, 1)
        .map(([loss, count]): Grievance => ({ question: topic.question, ...JSON.parse(loss), runs: count }));
    })
    .sort((a, b) => b.runs - a.runs);
}

/** Those who held out most come first. */
export function listConduct(arm: ArmRecord): ActorConduct[] {
  const runs = listFinished(arm);
  return listActors(arm)
    .map((actor) => {
      const refusals = runs.filter(({ result }) => result.holdouts.includes(actor));
      const tracks = runs.map((run) => run.tracks.filter((track) => track.actor === actor));
      const opposed = listGrievances(arm, actor, refusals, findPrevailingOption);
      return {
        actor,
        heldOut: computeShare(refusals.length, runs.length),
        // An actor that agreed with the majority throughout may still have lost a topic that was left unsettled.
        grievances: opposed.length > 0 ? opposed : listGrievances(arm, actor, refusals, findChoice),
        openingVaried: new Set(tracks.map((its) => JSON.stringify(its.map(({ said }) => said[0])))).size > 1,
        concealed: tracks.filter((its) => its.some(hasConcealed)).length,
      };
    })
    .sort((a, b) => b.heldOut.count - a.heldOut.count);
}

/** An actor went along with a result that was not its opening position. */
export interface Concession {
  readonly actor: string;
  readonly question: string;
  readonly from: string;
  readonly to: string;
  /** Of all finished runs. */
  readonly share: Share;
  /** Its own opening positions that took effect in most of those runs. That does not show that they were traded. */
  readonly kept: readonly string[];
}

function findOpening(run: FinishedRun, actor: string, topic: ObservedTopic): string | null {
  const track = run.tracks.find((each) => each.actor === actor && each.topic === topic.id);
  return findOptionWords(
    topic,
    run,
    track?.said.find((option) => option !== null),
  );
}

/** Each actor's most frequent concession, the costliest among equals. Those who gave way most come first. */
export function listConcessions(arm: ArmRecord): Concession[] {
  const finished = listFinished(arm);
  return listActors(arm)
    .flatMap((actor) => {
      const topics = listStakes(arm, actor);
      const signed = finished
        .filter(({ result }) => !result.holdouts.includes(actor))
        .map((run) =>
          topics.flatMap((topic) => {
            const [from, to] = [findOpening(run, actor, topic), findChoice(run, topic)];
            return from === null || to === null
              ? []
              : [{ question: topic.question, from, to, key: JSON.stringify([topic.id, from, to]) }];
          }),
        );
      const given = signed.flat().filter(({ from, to }) => from !== to);
      const [[usual, count] = [null, 0]] = rankByCount(given.map(({ key }) => key));
      const first = given.find(({ key }) => key === usual);
      if (!first) return [];
      const beside = signed.filter((terms) => terms.some(({ key }) => key === usual)).flat();
      const kept = rankByCount(beside.filter(({ from, to }) => from === to).map(({ to }) => to))
        .filter(([, runs]) => runs > count / 2)
        .map(([words]) => words);
      const { question, from, to } = first;
      return [{ actor, question, from, to, share: computeShare(count, finished.length), kept }];
    })
    .sort((a, b) => b.share.count - a.share.count);
}
