import type { ReactNode } from "react";
import { percent, withoutName } from "../parts/words.js";

export function Share({ value, strong }: { value: number; strong?: boolean }): ReactNode {
  return (
    <span className={strong ? "share strong" : "share"}>
      <i style={{ width: `${100 * Math.min(1, Math.max(0, value))}%` }} />
    </span>
  );
}

/** The moves that an actor weighed, the chosen one first. */
export function Chances({
  actor,
  moves,
}: {
  actor: string;
  moves: readonly { words: string; probability: number }[];
}): ReactNode {
  return (
    <ul className="chances">
      {moves.map(({ words, probability }, at) => (
        <li key={at}>
          <p>
            {withoutName(words, actor)} {at === 0 && <span className="badge good">Chosen</span>}
          </p>
          <b>{percent(probability)}</b>
          <Share value={probability} strong={at === 0} />
        </li>
      ))}
    </ul>
  );
}
