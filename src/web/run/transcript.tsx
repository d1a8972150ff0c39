import { memo, type ReactNode, useEffect, useMemo } from "react";
import type { RunScene } from "../../app/service/scene.js";
import type { TurnEntry } from "../../app/service/turns.js";
import { changeQuery } from "../parts/address.js";
import { Avatar } from "../parts/avatar.js";
import { MarginNotes, type Notes, type PlacedNotes, placeNotes, SilentNotes } from "./notes.js";

type ShownLine = RunScene["lines"][number];

/** The browser lays out only the stretches that are in sight, and still finds text in all of them. */
const STRETCH = 25;

interface TranscriptProps {
  readonly lines: readonly ShownLine[];
  /** With them, each line has beside it what its actor kept private. */
  readonly notes?: Notes;
  /** With them, each move opens its turn. */
  readonly turns?: readonly TurnEntry[];
  /** The number of a turn to show. */
  readonly at?: string | null;
  /** Screen readers are told of each new line. */
  readonly live: boolean;
}

/** A speech is its turn's own event. A ballot is told by a later one, in a note that begins with its actor. */
function matchTurnsToLines(lines: readonly ShownLine[], turns: readonly TurnEntry[] = []): Map<number, TurnEntry> {
  const found = new Map<number, TurnEntry>();
  let [next, untold]: [number, TurnEntry | undefined] = [0, undefined];
  for (const [place, { seq, kind, text }] of lines.entries()) {
    while ((turns[next]?.seq ?? Infinity) <= seq) untold = turns[next++];
    if (!untold) continue;
    if (untold.spoken ? kind === "speech" && seq === untold.seq : kind === "note" && text.startsWith(untold.actor)) {
      found.set(place, untold);
      untold = undefined;
    }
  }
  return found;
}

export const Transcript = memo(function Transcript({ lines, notes, turns, at, live }: TranscriptProps): ReactNode {
  const notesAt = useMemo(() => placeNotes(lines, notes ?? []), [lines, notes]);
  const turnAt = useMemo(() => matchTurnsToLines(lines, turns), [lines, turns]);
  const wanted = at ? turns?.find(({ turn }) => turn === at)?.seq : undefined;
  const marked = wanted === undefined ? -1 : lines.findIndex(({ seq }) => seq >= wanted);
  useEffect(() => {
    if (marked >= 0) document.querySelector(".marked")?.scrollIntoView({ block: "center" });
  }, [marked]);
  const last = lines.at(-1);
  return (
    <section className={notes?.length ? "transcript annotated" : "transcript"} aria-label="Transcript">
      <PrivateAfter notes={notesAt.get(-1)} />
      {Array.from({ length: Math.ceil(lines.length / STRETCH) }, (_, index) => (
        <div key={index} className={(index + 2) * STRETCH < lines.length ? "stretch" : undefined}>
          {lines.slice(index * STRETCH, (index + 1) * STRETCH).map((line, offset) => {
            const place = index * STRETCH + offset;
            const turn = turnAt.get(place);
            return (
              <Row
                key={place}
                line={line}
                turn={turn?.turn}
                shifts={turn?.shifts}
                marked={place === marked}
                notes={notesAt.get(place)}
              />
            );
          })}
        </div>
      ))}
      <p className="unseen" aria-live="polite">
        {live && last && `${last.kind === "speech" ? `${last.actor}: ` : ""}${last.text}`}
      </p>
    </section>
  );
});

interface RowProps {
  readonly line: ShownLine;
  readonly turn?: string;
  readonly shifts?: boolean;
  readonly marked: boolean;
  readonly notes?: PlacedNotes;
}

/** Notes are placed anew with each line that comes, and only ever grow. */
function isSameRow(was: RowProps, now: RowProps): boolean {
  const [before, after] = [was, now].map(({ turn, shifts, marked, notes }) =>
    [turn, shifts, marked, notes?.beside.length, notes?.after.length].join(),
  );
  return was.line === now.line && before === after;
}

const Row = memo(function Row({ notes, ...props }: RowProps): ReactNode {
  return (
    <>
      <div className="passage">
        <Words {...props} />
        {!!notes?.beside.length && <MarginNotes notes={notes.beside} />}
      </div>
      <PrivateAfter notes={notes} />
    </>
  );
}, isSameRow);

function PrivateAfter({ notes }: Pick<RowProps, "notes">): ReactNode {
  return notes?.after.length ? <SilentNotes notes={notes.after} /> : null;
}

function Words({ line, turn, shifts, marked }: RowProps): ReactNode {
  const className = marked ? "marked" : "";
  if (line.kind === "heading") return <h2 className={className}>{line.text}</h2>;
  if (line.kind === "subheading") return <p className={`kicker round ${className}`}>{line.text}</p>;
  const opener = turn && (
    <button
      type="button"
      className="turn"
      aria-label={`Turn ${turn}: why this move?`}
      onClick={() => changeQuery({ turn })}
    >
      Turn {turn}
    </button>
  );
  if (line.kind === "speech") {
    return (
      <Speech actor={line.actor} text={line.text} aside={line.aside} className={className}>
        {shifts && <span className="badge unsure">Changes sides</span>}
        {opener}
      </Speech>
    );
  }
  return (
    <div className={`note ${className}`}>
      <p>{line.text}</p>
      {opener}
    </div>
  );
}

interface SpeechProps {
  readonly actor: string;
  readonly text: string;
  readonly aside?: string;
  readonly className?: string;
  readonly children?: ReactNode;
}

export function Speech({ actor, text, aside, className = "", children }: SpeechProps): ReactNode {
  return (
    <div className={`speech ${className}`}>
      <Avatar name={actor} />
      <div className="speaker">
        <b>{actor}</b>
        {aside && <small>{aside}</small>}
        {children}
      </div>
      <p>{text}</p>
    </div>
  );
}
