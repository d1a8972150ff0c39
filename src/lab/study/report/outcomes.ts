import { sum } from "../../../core/groups.js";
import { capitalised } from "../../../core/language.js";
import type { IntervalRow } from "../../../drawings/intervals.js";
import { aside, present, type Section } from "../../../report/blocks.js";
import { count, list, quoted } from "../../../report/prose.js";
import { computeShare } from "../../findings/estimates.js";
import { formatRuns, SHARE_TICKS, shareRow } from "../../findings/figures.js";
import type { CountedOutcome, Outcomes } from "../../findings/outcomes.js";

const MOST_ROWS = 6;

function listRows(
  counted: readonly CountedOutcome[],
  finished: number,
  named: (words: string) => string,
): IntervalRow[] {
  const shown = counted.length > MOST_ROWS ? counted.slice(0, MOST_ROWS - 1) : counted;
  const rest = counted.slice(shown.length).map(({ share }) => share.count);
  return [
    ...shown.map(({ words, share }) => shareRow(named(words), share, share.value > 0.5)),
    ...(rest.length > 0 ? [shareRow(count(rest.length, "other"), computeShare(sum(rest), finished))] : []),
  ];
}

/** The usual terms, in one sentence; null if no run settled anything. */
export function describeTerms({ packages }: Outcomes): string | null {
  const [usual, next] = packages;
  if (!usual) return null;
  if (usual.share.count === next?.share.count) {
    return `No set of terms led: there were ${packages.length}, and none came in more than ${formatRuns(usual.share)}.`;
  }
  const terms = list(usual.terms.filter((term) => term !== null).map(quoted), 5);
  return `The ${next ? "most common terms" : "terms"}, in ${formatRuns(usual.share)}, were ${terms}.`;
}

function writeHeading({ packages, topics, endings }: Outcomes): string {
  if (packages.length === 0)
    return endings.length === 1 ? "Every run ended the same way" : "The runs ended differently";
  const open = topics.filter(({ options }) => options.length > 1).length;
  if (open === 0) return "Whenever a question was settled, it was settled the same way";
  if (topics.length === 1) return `The question was settled in ${packages.length} different ways`;
  const which = open === topics.length ? "every question" : `${open} of ${topics.length} questions`;
  return `The runs reached ${packages.length} different sets of terms, and differed on ${which}`;
}

export function buildOutcomesSection(outcomes: Outcomes): Section | null {
  const { finished, endings, topics } = outcomes;
  if (finished === 0) return null;
  const groups = [
    { title: "How the run ended", rows: listRows(endings, finished, capitalised) },
    ...topics.map(({ question, options }) => ({
      title: question,
      rows: listRows(options, finished, (words) => words),
    })),
  ].filter(({ rows }) => rows.length > 0);
  return {
    id: "outcomes",
    kicker: "Simulated outcomes",
    heading: writeHeading(outcomes),
    blocks: present(
      { kind: "intervals", column: "Runs", plot: { ticks: SHARE_TICKS, groups } },
      aside(
        "Each count is of finished runs. Its 95% interval says where the share would settle if this simulation ran many more times; it gives no odds on the real meeting.",
      ),
    ),
  };
}
