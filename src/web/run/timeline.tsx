import { type CSSProperties, Fragment, type ReactNode } from "react";
import type { RunScene } from "../../app/service/scene.js";
import type { TurnEntry } from "../../app/service/turns.js";
import { changeQuery } from "../parts/address.js";
import { getHue } from "../parts/avatar.js";
import { Empty } from "../parts/states.js";
import { withoutName } from "../parts/words.js";

/** The browser lays out only the stretches of rounds that are in sight. */
const STRETCH = 12;

interface TimelineRound {
  readonly seq: number;
  /** Present on the first round under a heading. */
  readonly heading?: string;
  readonly name: string;
  readonly turns: TurnEntry[];
}

/** The transcript's headings divide the turns. */
function listRounds(lines: RunScene["lines"], turns: readonly TurnEntry[]): TimelineRound[] {
  const marks = lines.filter(({ kind }) => kind === "heading" || kind === "subheading");
  const rounds: TimelineRound[] = [];
  let [next, heading, name, shown] = [0, "", "Opening", ""];
  for (const turn of turns) {
    const before = next;
    for (let mark = marks[next]; mark && mark.seq <= turn.seq; mark = marks[++next]) {
      if (mark.kind === "heading") heading = mark.text;
      name = mark.text;
    }
    if (next > before || rounds.length === 0) {
      rounds.push({
        seq: turn.seq,
        name,
        turns: [],
        heading: heading === shown || heading === name ? undefined : heading,
      });
      shown = heading;
    }
    rounds.at(-1)?.turns.push(turn);
  }
  return rounds;
}

export function Timeline({ scene, turns }: { scene: RunScene; turns: readonly TurnEntry[] }): ReactNode {
  const { lines, board } = scene;
  if (turns.length === 0)
    return <Empty title="Nobody has moved yet.">Each move appears here, by actor and round.</Empty>;
  const actors = board.seats.map(({ name }) => name).filter((name) => turns.some(({ actor }) => actor === name));
  const rounds = listRounds(lines, turns);
  const backed = new Map<string | null, Set<string>>();
  for (const { topic, option } of turns)
    if (option) backed.set(topic, (backed.get(topic) ?? new Set<string>()).add(option));
  const findTint = (topic: string | null, option: string | null): number | undefined =>
    option ? [...(backed.get(topic) ?? [])].indexOf(option) : undefined;
  return (
    <div className="stack">
      <p className="hint">Moves for the same option share a colour. Choose one to see what was known and weighed.</p>
      <div className="card timeline">
        <table style={{ "--actors": actors.length } as CSSProperties}>
          <thead>
            <tr>
              <th scope="col">
                <span className="unseen">Round</span>
              </th>
              {actors.map((name) => (
                <th key={name} scope="col">
                  <bdi>{name}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          {Array.from({ length: Math.ceil(rounds.length / STRETCH) }, (_, index) => (
            <tbody key={index} className={index > 0 ? "stretch" : undefined}>
              {rounds.slice(index * STRETCH, (index + 1) * STRETCH).map((round) => (
                <Fragment key={round.seq}>
                  {round.heading && (
                    <tr className="part">
                      <td colSpan={actors.length + 1}>
                        <span>{round.heading}</span>
                      </td>
                    </tr>
                  )}
                  <tr>
                    <th scope="row">{round.name}</th>
                    {actors.map((name) => (
                      <td key={name}>
                        {round.turns.map(
                          ({ turn, actor, move, topic, option, shifts }) =>
                            actor === name && (
                              <button
                                key={turn}
                                type="button"
                                className="move"
                                style={getHue(findTint(topic, option))}
                                title={move}
                                onClick={() => changeQuery({ turn })}
                              >
                                <small>
                                  Turn {turn} {shifts && <b>· changes sides</b>}
                                </small>{" "}
                                <span>{withoutName(move, actor)}</span>
                              </button>
                            ),
                        )}
                      </td>
                    ))}
                  </tr>
                </Fragment>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </div>
  );
}
