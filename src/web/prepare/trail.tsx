import type { ReactNode } from "react";
import type { PreparationDetail } from "../../app/service/preparations.js";

type Stage = PreparationDetail["stage"];

const STOPS: readonly (readonly [words: string, stages: readonly Stage[]])[] = [
  ["Questions", ["outline", "questions"]],
  ["Cast", ["draft", "cast"]],
  ["Rehearsal", ["rehearsal"]],
  ["Brief", ["brief", "done"]],
  ["Seat", []],
];

/** Where a preparation is on its way, and what is still to come. */
export function Trail({ stage }: { stage: Stage }): ReactNode {
  return (
    <ol className="trail" aria-label="Steps">
      {STOPS.map(([words, stages]) => (
        <li key={words} aria-current={stages.includes(stage) ? "step" : undefined}>
          {words}
        </li>
      ))}
    </ol>
  );
}
