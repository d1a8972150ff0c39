import type { ObservedTopic } from "../../core/lens.js";
import type { ArmRecord } from "./arm.js";
import { computeShare, rankByCount, type Share } from "./estimates.js";
import { type FinishedRun, findChoice, findOptionWords, listActors, listFinished, listStakes } from "./runs.js";

/** An actor went along with a result that was not its opening position. */
export interface Concession {
  readonly actor: string;
  readonly question: string;
  readonly from: string;
  readonly to: string;
  /** Of all finished runs. */
  readonly share: Share;
  /** Its own opening positions that took effect in most of those runs. They came together; nothing shows a bargain. */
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
