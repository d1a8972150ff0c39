import type { ReactNode } from "react";
import type { CueLine, MenuChoice } from "../../core/person.js";
import { Prose } from "../parts/prose.js";

/** Lines of a cue, in which each choice is a button. */
export function CueLines({
  lines,
  onChoose,
}: {
  lines: readonly CueLine[];
  onChoose(choice: MenuChoice): void;
}): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div className="menu">
      {lines.map((line, at) =>
        typeof line === "string" ? (
          <Prose key={at} lines={[line]} />
        ) : (
          <button key={at} type="button" onClick={() => onChoose(line)}>
            <bdi>{line.words}</bdi> {line.note && <small>{line.note}</small>}
          </button>
        ),
      )}
    </div>
  );
}
