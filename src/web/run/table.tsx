import { Check, CircleHelp, X } from "lucide-react";
import { type CSSProperties, type ReactNode, useMemo } from "react";
import type { Board } from "../../core/board.js";
import { Avatar, buildCast } from "../parts/avatar.js";

/** More than this would crowd each other's names, and sit in rows. */
const MOST_AROUND = 10;

const VOTES = {
  yes: { words: "Would sign", tone: "good", Icon: Check },
  no: { words: "Would refuse", tone: "bad", Icon: X },
  unknown: { words: "Unknown: the model gave no usable answer", tone: "unsure", Icon: CircleHelp },
};

/** The map changes only when the names do, so that a long transcript is not drawn again. */
export function useCast(board: Board | undefined): ReadonlyMap<string, number> {
  const names = JSON.stringify(board?.seats.flatMap(({ name, presides }) => (presides ? [] : name)) ?? []);
  return useMemo(() => buildCast(JSON.parse(names)), [names]);
}

export function Table({
  seats,
  speaker,
  stage,
}: {
  seats: Board["seats"];
  speaker: string | null;
  stage: string;
}): ReactNode {
  const isRound = seats.length > 1 && seats.length <= MOST_AROUND;
  // Two parties with nobody presiding face each other across the table.
  const first = seats.length === 2 ? Math.PI : -Math.PI / 2;
  return (
    <div className={`table ${isRound ? "round" : ""} ${isRound && seats.length <= 3 ? "shallow" : ""}`}>
      <p className="baize">{stage.replace(/ (of )?(?=\d)/g, (words) => words.replaceAll(" ", "\u00A0"))}</p>
      <ul aria-label="At the table" hidden={seats.length < 2}>
        {seats.map(({ name, stance, group, accepts, unanswered }, at) => {
          const vote = unanswered ? VOTES.unknown : accepts === undefined ? undefined : VOTES[accepts ? "yes" : "no"];
          const angle = first + (2 * Math.PI * at) / seats.length;
          const [x, y] = [Math.cos(angle), Math.sin(angle)];
          return (
            <li
              key={name}
              title={[name, group, stance].filter(Boolean).join("\n")}
              aria-current={name === speaker || undefined}
              className={y < -0.3 ? "far" : undefined}
              style={isRound ? ({ "--x": x.toFixed(3), "--y": y.toFixed(3) } as CSSProperties) : undefined}
            >
              <Avatar name={name} />
              {vote && (
                <span className={`word ${vote.tone}`} role="img" aria-label={vote.words} title={vote.words}>
                  <vote.Icon />
                </span>
              )}
              <span className={isRound ? "name" : "unseen"}>{name}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
