import { RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import type { Coaching, MistakeNote, TurnNote } from "../../core/coaching.js";
import { usePost } from "../api/queries.js";
import { Fold } from "../parts/fold.js";
import { Failure } from "../parts/states.js";
import { count } from "../parts/words.js";
import { keepSuggestion } from "./suggestion.js";

/** The seat in a run that replays another. */
export interface NewSeat {
  readonly run: string;
  readonly link: string;
}

interface Retrying {
  readonly token: string;
  readonly noRetry?: string | false;
  onRetry(seat: NewSeat): void;
}

type Note = TurnNote<string> & Partial<Omit<MistakeNote, "kind">>;

export function CoachNotes({ coaching, ...retrying }: Retrying & { coaching: Coaching }): ReactNode {
  const { mistakes, strengths, turns } = coaching;
  const [leading, others] = [mistakes.filter(({ leads }) => leads), mistakes.filter(({ leads }) => !leads)];
  const group = (title: string, notes: readonly Note[]): ReactNode =>
    notes.length > 0 && (
      <section className="stack" aria-label={title}>
        <h2>{title}</h2>
        {notes.map((note) => (
          <NoteCard key={`${note.kind} ${note.turn}`} note={note}>
            {note.betterWords !== undefined && (
              <RetryButton {...retrying} turn={note.turn} words={note.betterWords}>
                Try again from here
              </RetryButton>
            )}
          </NoteCard>
        ))}
      </section>
    );
  return (
    <>
      {group("The turns that cost most", leading)}
      {group("What you did well", strengths)}
      {group("Also worth a look", others)}
      {retrying.noRetry ? (
        <p className="hint">{retrying.noRetry}</p>
      ) : (
        <Fold summary="Try again from any of your turns">
          <div className="row">
            {turns.map((turn) => (
              <RetryButton key={turn} {...retrying} turn={turn}>
                Turn {turn}
              </RetryButton>
            ))}
          </div>
        </Fold>
      )}
    </>
  );
}

function NoteCard({ note, children }: { note: Note; children: ReactNode }): ReactNode {
  const { turn, title, cost, quotation, comment, theirNotes, betterWords, verdict } = note;
  return (
    <article className="card stack coach-note">
      <div>
        <p className="kicker">
          Turn {turn}
          {cost ? ` · cost up to ${count(cost, "point")}` : ""}
        </p>
        <h3>{title}</h3>
      </div>
      <blockquote>
        <small>You said</small>
        <p>{quotation}</p>
      </blockquote>
      <p>{comment}</p>
      {theirNotes.map(({ actor, text }, at) => (
        <blockquote key={at}>
          <small>
            <bdi>{actor}</bdi>, in private
          </small>
          <p>{text}</p>
        </blockquote>
      ))}
      {betterWords && (
        <div className="well">
          <small>Try instead</small>
          <p className="serif">{betterWords}</p>
          {verdict && <small>{verdict}</small>}
        </div>
      )}
      {children}
    </article>
  );
}

function RetryButton(props: Retrying & { turn: string; words?: string; children: ReactNode }): ReactNode {
  const { token, noRetry, onRetry, turn, words, children } = props;
  function open(seat: NewSeat): void {
    if (words) keepSuggestion(seat.run, words);
    onRetry(seat);
  }
  const retry = usePost<{ turn: string }, NewSeat>("/seat/retries", open, token);
  if (noRetry) return null;
  const isBusy = retry.isPending || retry.isSuccess;
  return (
    <>
      <button type="button" className="button onward" onClick={() => isBusy || retry.mutate({ turn })}>
        {isBusy ? <span className="spinner" /> : <RotateCcw />} {children}
      </button>
      <Failure error={retry.error} />
    </>
  );
}
