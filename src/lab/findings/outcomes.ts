import type { ArmRecord } from "../study/record.js";
import { ranked, type Share, shareOf } from "./estimates.js";
import { choiceIn, type Finished, finishedIn, topicsOf } from "./runs.js";

export interface Counted {
  readonly words: string;
  readonly share: Share;
}

/** Each list is of finished runs, most common first. */
export interface Outcomes {
  readonly finished: number;
  /** `example` is the id of the first run that ended so. */
  readonly endings: readonly (Counted & { readonly example: string })[];
  readonly topics: readonly { readonly question: string; readonly options: readonly Counted[] }[];
  /** Whole sets of terms, each with its option on every topic in order, or null where that was unsettled. */
  readonly packages: readonly { readonly terms: readonly (string | null)[]; readonly share: Share }[];
}

function termsIn(run: Finished, arm: ArmRecord): (string | null)[] {
  return topicsOf(arm).map((topic) => choiceIn(run, topic));
}

export function outcomesOf(arm: ArmRecord): Outcomes {
  const runs = finishedIn(arm);
  const counted = (items: readonly (string | null)[]): Counted[] =>
    ranked(items.filter((item) => item !== null)).map(([words, count]) => ({
      words,
      share: shareOf(count, runs.length),
    }));
  const settled = runs.map((run) => termsIn(run, arm)).filter((terms) => terms.some((term) => term !== null));
  return {
    finished: runs.length,
    endings: counted(runs.map(({ result }) => result.label)).map((ending) => ({
      ...ending,
      example: runs.find(({ result }) => result.label === ending.words)?.id ?? "",
    })),
    topics: topicsOf(arm).map((topic) => ({
      question: topic.question,
      options: counted(runs.map((run) => choiceIn(run, topic))),
    })),
    packages: counted(settled.map((terms) => JSON.stringify(terms))).map(({ words, share }) => ({
      terms: JSON.parse(words),
      share,
    })),
  };
}
