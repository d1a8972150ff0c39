import type { ReactNode } from "react";
import { Prose } from "../parts/prose.js";

// A cue is written for a terminal, where options and actions have ids to type.
const OPTION = /^- (?<words>.*?) \[[\w-]+\](?:: (?<note>.*))?$/;
const ACTION = /^- [\w-]+: (?<words>.*?)(?: \((?<note>(?:covert|effects: |\d+% to ).*)\))?$/;

/** The lines of a cue. Choosing an option or an action among them adds its words to the entry. */
export function Menu(props: { lines: readonly string[]; protocol: string; onChoose(words: string): void }): ReactNode {
  const { lines, protocol, onChoose } = props;
  return (
    <div className="menu">
      {lines
        .flatMap((line) => line.split("\n"))
        .map((line, at) => {
          const { words, note } = (protocol === "wargame" ? ACTION : OPTION).exec(line)?.groups ?? {};
          if (!words) return <Prose key={at} lines={[line]} />;
          return (
            <button key={at} type="button" onClick={() => onChoose(words)}>
              <bdi>{words}</bdi> {note && <small>{note}</small>}
            </button>
          );
        })}
    </div>
  );
}
