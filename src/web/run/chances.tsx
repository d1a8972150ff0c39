import type { ReactNode } from "react";
import type { HeldOrder } from "../../core/held-orders.js";
import { percent, withoutName } from "../parts/words.js";

export function Share({ value, strong }: { value: number; strong?: boolean }): ReactNode {
  return (
    <span className={strong ? "share strong" : "share"}>
      <i style={{ width: `${100 * Math.min(1, Math.max(0, value))}%` }} />
    </span>
  );
}

/** A row in a list of chances or gauges. Its figure is the share, unless another is given. */
export function Meter(props: { value: number; figure?: string; strong?: boolean; children: ReactNode }): ReactNode {
  const { value, figure = percent(value), strong, children } = props;
  return (
    <li>
      <p>{children}</p>
      <b>{figure}</b>
      <Share value={value} strong={strong} />
    </li>
  );
}

/** The moves that an actor weighed, the chosen one first. */
export function Chances({ actor, moves }: Pick<HeldOrder["ballots"][number], "actor" | "moves">): ReactNode {
  return (
    <ul className="chances">
      {moves.map(({ words, probability }, at) => (
        <Meter key={at} value={probability} strong={at === 0}>
          {withoutName(words, actor)} {at === 0 && <span className="badge good">Chosen</span>}
        </Meter>
      ))}
    </ul>
  );
}
