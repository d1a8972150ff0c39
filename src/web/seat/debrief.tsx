import { type ReactNode, useEffect, useRef } from "react";
import type { SeatStanding } from "../../app/service/seats.js";
import { useGet } from "../api/queries.js";
import { Fold } from "../parts/fold.js";
import { Prose } from "../parts/prose.js";
import { Working } from "../parts/states.js";
import { CoachNotes, type NewSeat } from "./notes.js";
import { Tries } from "./outcome.js";

const POLL_MILLISECONDS = 2000;

/** What the page that holds a seat adds to its debrief. */
export interface DebriefHost {
  /** Why the person cannot try again, if they cannot. */
  readonly noRetry?: string | false;
  /** Shown under the debrief. */
  readonly children?: ReactNode;
  onRetry(seat: NewSeat): void;
  /** Called when the run has ended, and when its debrief has changed. It must keep its identity. */
  onResult?(): unknown;
}

interface DebriefProps extends DebriefHost {
  readonly seat: SeatStanding;
  readonly token: string;
  readonly ending: string | null;
  readonly expected: boolean;
}

export function Debrief({
  seat,
  token,
  ending,
  expected,
  noRetry,
  children,
  onRetry,
  onResult,
}: DebriefProps): ReactNode {
  const isAwaited = ({ debrief, coachAtWork }: SeatStanding): boolean => expected && (!debrief || coachAtWork);
  // The stream has ended with the run, but the coach may still be at work, and the host may release the debriefs later.
  const later = useGet<SeatStanding>("/seat", {
    token,
    enabled: isAwaited(seat),
    refetchInterval: ({ state }) => isAwaited(state.data ?? seat) && POLL_MILLISECONDS,
  });
  const standing = isAwaited(seat) ? (later.data ?? seat) : seat;
  const { debrief, coachAtWork } = standing;
  const { coaching } = debrief ?? {};
  useEffect(() => {
    if (standing.debrief || !standing.coachAtWork) onResult?.();
  }, [standing, onResult]);
  const top = useRef<HTMLElement>(null);
  // The page is too short to scroll this far until the debrief is there.
  const hasDebrief = debrief !== null;
  useEffect(() => {
    top.current?.scrollIntoView({ block: hasDebrief ? "start" : "center" });
  }, [hasDebrief]);
  return (
    <>
      <section ref={top} className="answer" aria-label="Outcome">
        <p className="kicker">Outcome</p>
        <p className="figure">{ending ?? "It has finished."}</p>
        {expected && !debrief && <p className="hint">Your debrief appears here when the host releases it.</p>}
        {coaching && <p>{coaching.headline}</p>}
      </section>
      {debrief && (
        <section className="stack loose debrief" aria-label="Debrief">
          {coaching && <Tries coaching={coaching} />}
          {coachAtWork && <Working>The coach is still going through your turns, so these notes may change.</Working>}
          {coaching && <CoachNotes {...{ coaching, token, noRetry, onRetry }} />}
          <div className="card stack">
            <h2>{debrief.title}</h2>
            <div className="folds">
              {debrief.sections.map(
                ({ heading, lines, forTerminal }) =>
                  !forTerminal && (
                    <Fold key={heading} summary={heading} reveal>
                      <Prose lines={lines} />
                    </Fold>
                  ),
              )}
            </div>
            {coaching && !coaching.wordsRead && !coachAtWork && (
              <p className="hint">
                No model has read your words, so a paraphrased secret or an offer with no reason goes unmarked.
              </p>
            )}
          </div>
        </section>
      )}
      {children}
    </>
  );
}
