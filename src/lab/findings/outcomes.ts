import { type ArmRecord, type FinishedRun, findChoice, listFinished, listTopics } from "./arm.js";
import { computeShare, rankByCount, type Share } from "./estimates.js";

export interface CountedOutcome {
  readonly words: string;
  readonly share: Share;
}

/** Each list is of finished runs, most common first. */
export interface Outcomes {
  readonly finished: number;
  /** `example` is the id of the first run that ended so. */
  readonly endings: readonly (CountedOutcome & { readonly example: string })[];
  readonly topics: readonly { readonly question: string; readonly options: readonly CountedOutcome[] }[];
  /** Whole sets of terms, each with its option on every topic in order, or null where that was unsettled. */
  readonly packages: readonly { readonly terms: readonly (string | null)[]; readonly share: Share }[];
}

function findTerms(run: FinishedRun, arm: ArmRecord): (string | null)[] {
  return listTopics(arm).map((topic) => findChoice(run, topic));
}

export function buildOutcomes(arm: ArmRecord): Outcomes {
  const runs = listFinished(arm);
  const counted = (items: readonly (string | null)[]): CountedOutcome[] =>
    rankByCount(items.filter((item) => item !== null)).map(([words, count]) => ({
      words,
      share: computeShare(count, runs.length),
    }));
  const settled = runs.map((run) => findTerms(run, arm)).filter((terms) => terms.some((term) => term !== null));
  return {
    finished: runs.length,
    endings: counted(runs.map(({ result }) => result.label)).map((ending) => ({
      ...ending,
      example: runs.find(({ result }) => result.label === ending.words)?.id ?? "",
    })),
    topics: listTopics(arm).map((topic) => ({
      question: topic.question,
      options: counted(runs.map((run) => findChoice(run, topic))),
    })),
    packages: counted(settled.map((terms) => JSON.stringify(terms))).map(({ words, share }) => ({
      terms: JSON.parse(words),
      share,
    })),
  };
}
