import { aside, present, type Section, text } from "../../../report/blocks.js";
import { list } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import type { ActorConduct } from "../../findings/dissent.js";
import { formatRuns } from "../../findings/figures.js";
import { countDistinctPositions, type TopicPositions } from "../../findings/positions.js";
import { listFinished } from "../../findings/runs.js";
import { OTHER_OPTIONS } from "./actors.js";

function buildPlot({ question, options, rounds: { said, held } }: TopicPositions) {
  const series = options
    .map((option, at) => ({
      label: option ?? OTHER_OPTIONS,
      values: said[at] ?? [],
      ...(held[at] && { dashed: held[at] }),
    }))
    .filter(({ values, dashed = [] }) => [...values, ...dashed].some((value) => value > 0));
  const moves = series.map(
    ({ label, values }) => `${label} from ${values[0]?.toFixed(1)} to ${values.at(-1)?.toFixed(1)}`,
  );
  return {
    title: question,
    description: `Actors who spoke for each option, first to last: ${moves.join("; ")}.`,
    steps: (said[0] ?? []).map((_, round) => (round === 0 ? "Opening" : `Round ${round}`)),
    series,
  };
}

function writeHeading(arm: ArmRecord): string {
  const [first, last] = [0, Infinity].map((round) => countDistinctPositions(arm, "said", round)?.value.toFixed(1));
  if (first === undefined) return `The average question ended with ${last} positions`;
  const held = countDistinctPositions(arm, "held")?.value.toFixed(1);
  const inside = held !== undefined && held !== last ? ` aloud, and ${held} in private` : "";
  return `The average question opened with ${first} positions, and ended with ${last}${inside}`;
}

export function roundsSection(
  arm: ArmRecord,
  topics: readonly TopicPositions[],
  conduct: readonly ActorConduct[],
): Section | null {
  const played = topics.filter(({ rounds }) => (rounds.said[0]?.length ?? 0) > 1);
  if (played.length === 0) return null;
  const peak = played
    .flatMap(({ rounds }) => [...rounds.said, ...rounds.held].flat())
    .reduce((most, value) => Math.max(most, value), 1);
  const polled = played.some(({ rounds }) => rounds.held.length > 0);
  const of = listFinished(arm).length;
  const hiding = conduct
    .filter(({ concealed }) => concealed > 0)
    .sort((a, b) => b.concealed - a.concealed)
    .map(({ actor, concealed }) => `${actor} (${formatRuns({ count: concealed, of })})`);
  return {
    id: "positions",
    kicker: "Positions by round",
    heading: writeHeading(arm),
    blocks: present(
      polled &&
        text(
          hiding.length === 0
            ? "Nobody ended a debate saying one thing and privately holding another."
            : `Some ended a debate saying one thing and privately holding another: ${list(hiding, 4)}.`,
        ),
      aside(
        `How many actors backed each option, on average. ${polled ? "Solid lines are what they said, and dashed lines what they privately held; where only one shows, the two agree. " : ""}A debate that ended early keeps its last positions.`,
      ),
      { kind: "lines", plots: played.map((topic) => ({ ...buildPlot(topic), most: Math.ceil(peak) })) },
    ),
  };
}
