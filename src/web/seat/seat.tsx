import { Lock, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import type { SeatStanding } from "../../app/service/seats.js";
import { useStream } from "../api/stream.js";
import { Cast } from "../parts/avatar.js";
import { Fold } from "../parts/fold.js";
import { Page } from "../parts/frame.js";
import { Sheet } from "../parts/sheet.js";
import { Empty, Failure, Loading, Working } from "../parts/states.js";
import { Following } from "../run/following.js";
import { PapersCard } from "../run/papers.js";
import { Positions } from "../run/positions.js";
import { Table, useCast } from "../run/table.js";
import { Transcript } from "../run/transcript.js";
import { Composer } from "./composer.js";
import { Debrief, type DebriefHost } from "./debrief.js";

/** The token in the address, if it looks like one of this kind. */
export function useLinkToken(kind: "seat" | "student"): string | undefined {
  const token = useLocationProperty(() => location.hash.slice(1));
  return token.startsWith(`${kind}.`) && /^[\w.-]+$/.test(token) ? token : undefined;
}

export function SeatPage(): ReactNode {
  const token = useLinkToken("seat");
  return token ? <Seat key={token} token={token} onRetry={({ link }) => navigate(link)} /> : <NoSeat />;
}

export function NoSeat(): ReactNode {
  return (
    <Page narrow title="This link opens no seat">
      <Empty title="It may have been cut short, or its meeting deleted.">
        Ask whoever invited you to send it again, with all that follows the #.
      </Empty>
    </Page>
  );
}

interface SeatProps extends DebriefHost {
  readonly token: string;
  /** A way back, above the situation. */
  readonly back?: ReactNode;
  /** In place of the advice to wait for the host, for a person who is their own. */
  readonly whenStopped?: ReactNode;
}

export function Seat({ token, back, whenStopped, ...host }: SeatProps): ReactNode {
  const { scene, seat, lost, error } = useStream("/seat/scenes", token);
  const cast = useCast(scene?.board);
  const [unconfirmed, setUnconfirmed] = useState<string>();
  if (error?.code === "access.token") return <NoSeat />;
  if (error || !scene || !seat) return <Page title="Your seat">{error ? <Failure error={error} /> : <Loading />}</Page>;
  const { board, lines, papers, stage } = scene;
  const { run, actor, cue, status } = seat;
  const isOver = status === "finished";
  const isStopped = !cue && !isOver && status !== "running" && !seat.waitsForOthers;
  const hasSpoken = lines.some((line) => line.kind === "speech" && line.actor === actor);
  const card = <PapersCard title="Your card" papers={papers} />;
  const table = (
    <div className="card stack">
      <Table
        seats={board.seats}
        speaker={isOver ? null : cue ? actor : board.speaker}
        stage={isOver ? "Finished" : stage}
      />
      <Positions board={board} />
    </div>
  );
  return (
    <Cast value={cast}>
      <Page title={seat.title} kicker={cue ? `Your turn, as ${actor}` : `You are ${actor}`}>
        <div className="split room seat">
          {/* biome-ignore-start lint/a11y/noNoninteractiveTabindex: Both may scroll, which a keyboard must be able to do. */}
          <aside className="side stack" aria-label="How things stand" tabIndex={0}>
            {table}
          </aside>
          <div className="own" tabIndex={0}>
            {card}
          </div>
          {/* biome-ignore-end lint/a11y/noNoninteractiveTabindex: As above. */}
          <div className="stack">
            {back}
            <p className="situation">{board.situation}</p>
            <Transcript lines={lines} live={!isOver} />
            {unconfirmed && !isOver && <p className="hint">Your last words were read as: {unconfirmed}</p>}
            {lost && <Working>Reconnecting. Nothing is lost.</Working>}
            {cue && !hasSpoken && papers.length > 0 && (
              <div className="first-card">
                <Fold summary="Before you speak, read your card">{card}</Fold>
              </div>
            )}
            {cue && <Composer key={cue.step} {...{ run, actor, cue, token, papers }} onMove={setUnconfirmed} />}
            {!cue &&
              !isOver &&
              !lost &&
              ((isStopped && whenStopped) || <Working>{describeSeatWait(seat, board.speaker)}</Working>)}
            {!cue && !isOver && <Following active />}
            {isOver && (
              <Debrief
                {...{ seat, token, ...host }}
                ending={board.ending}
                expected={seat.hasDebriefs && !board.seats.some(({ name, presides }) => presides && name === actor)}
              />
            )}
            <AtHand card={papers.length > 0 && card} table={table} />
          </div>
        </div>
      </Page>
    </Cast>
  );
}

/** A narrow screen has no room beside the talk, so the card and the table are a tap away at its foot. */
function AtHand({ card, table }: { card: ReactNode; table: ReactNode }): ReactNode {
  const [open, setOpen] = useState<"Your card" | "The table">();
  return (
    <div className="at-hand">
      {card && (
        <button type="button" className="button" onClick={() => setOpen("Your card")}>
          <Lock /> Your card
        </button>
      )}
      <button type="button" className="button" onClick={() => setOpen("The table")}>
        <Users /> The table
      </button>
      {open && (
        <Sheet title={open} onClose={() => setOpen(undefined)}>
          {open === "Your card" ? card : table}
        </Sheet>
      )}
    </div>
  );
}

function describeSeatWait({ status, waitsForOthers, actor }: SeatStanding, speaker: string | null): string {
  if (waitsForOthers) return "Waiting for another person's move";
  if (status !== "running") return "The run has stopped until its host resumes it";
  return speaker && speaker !== actor ? `${speaker} is thinking` : "The talks go on";
}
