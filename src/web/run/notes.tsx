import { Lock } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RunScene } from "../../app/service/scene.js";
import { groupBy } from "../../core/groups.js";
import { Avatar } from "../parts/avatar.js";
import { Fold } from "../parts/fold.js";
import { count, list } from "../parts/words.js";

export type Notes = RunScene["notes"];

/** Longer notes would push the next speech out of sight. */
const CHARACTERS_SHOWN = 420;
const NAMES_SHOWN = 3;

export interface PlacedNotes {
  /** Those of the step that made the line. */
  readonly beside: Notes[number][];
  /** Those of later steps that made no line, such as a secret ballot. */
  readonly after: Notes[number][];
}

/** By the place of their line. Those from before the first line are after the place -1. */
export function placeNotes(lines: RunScene["lines"], notes: Notes): Map<number, PlacedNotes> {
  const placed = new Map<number, PlacedNotes>();
  let last = -1;
  for (const note of notes) {
    while ((lines[last + 1]?.seq ?? Infinity) <= note.seq) last++;
    let own = last;
    while (lines[own]?.kind !== "speech" && lines[own - 1]?.seq === note.seq) own--;
    const isBeside = lines[own]?.seq === note.seq && ["speech", "note"].includes(lines[own]?.kind ?? "");
    const place = isBeside ? own : last;
    const entry = placed.get(place) ?? { beside: [], after: [] };
    entry[isBeside ? "beside" : "after"].push(note);
    placed.set(place, entry);
  }
  return placed;
}

function Entries({ notes }: { notes: Notes }): ReactNode {
  return notes.map(({ label, text }, at) => (
    <p key={at}>
      <b>{label}:</b> {text}
    </p>
  ));
}

/** What an actor kept to itself as it spoke. */
export function MarginNotes({ notes }: { notes: Notes }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isLong = notes.reduce((sum, { text }) => sum + text.length, 0) > CHARACTERS_SHOWN;
  const names = list([...new Set(notes.map(({ actor }) => actor))]);
  return (
    <div className="margin-notes" role="note" aria-label={`Private notes of ${names}`}>
      <Lock />
      <div className={isLong && !isOpen ? "clipped" : undefined}>
        <Entries notes={notes} />
      </div>
      {isLong && (
        <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Less" : "More"}
        </button>
      )}
    </div>
  );
}

/** What went on in actors' minds while nobody spoke. */
export function SilentNotes({ notes }: { notes: Notes }): ReactNode {
  const byActor = [...groupBy(notes, ({ actor }) => actor)];
  const who = byActor.length > NAMES_SHOWN ? count(byActor.length, "actor") : list(byActor.map(([actor]) => actor));
  const summary = (
    <>
      <Lock /> <span>Kept private by {who}</span>
    </>
  );
  return (
    <div className="silent-notes">
      <Fold summary={summary}>
        {byActor.map(([actor, own]) => (
          <div key={actor} className="thinker">
            <Avatar name={actor} />
            <div>
              <p className="strong">{actor}</p>
              <Entries notes={own} />
            </div>
          </div>
        ))}
      </Fold>
    </div>
  );
}
