import type { ReactNode } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import type { SeatStanding } from "../../app/service/seats.js";
import { useGet } from "../api/queries.js";
import { useStream } from "../api/stream.js";
import { Cast } from "../parts/avatar.js";
import { Page } from "../parts/frame.js";
import { Prose } from "../parts/prose.js";
import { Empty, Failure, Loading, Working } from "../parts/states.js";
import { Following } from "../run/following.js";
import { PapersCard } from "../run/papers.js";
import { Positions } from "../run/positions.js";
import { Table, useCast } from "../run/table.js";
import { Transcript } from "../run/transcript.js";
import { Composer } from "./composer.js";

export function SeatPage(): ReactNode {
  const token = useLocationProperty(() => location.hash.slice(1));
  return /^seat\.[\w.-]+$/.test(token) ? <Seat key={token} token={token} /> : <NoSeat />;
}

function NoSeat(): ReactNode {
  return (
    <Page narrow title="This link opens no seat">
      <Empty title="It may have been cut short.">
        Ask whoever invited you to send it again, with all that follows the #.
      </Empty>
    </Page>
  );
}

function Seat({ token }: { token: string }): ReactNode {
  const { scene, seat, lost, error } = useStream("/seat/scenes", token);
  const cast = useCast(scene?.board);
  if (error?.code === "access.token") return <NoSeat />;
  if (error || !scene || !seat) return <Page title="Your seat">{error ? <Failure error={error} /> : <Loading />}</Page>;
  const { board, lines, papers, stage } = scene;
  const { actor, cue, status } = seat;
  const isOver = status === "finished";
  return (
    <Cast value={cast}>
      <Page title={seat.title} kicker={cue ? `Your turn, as ${actor}` : `You are ${actor}`}>
        <div className="split room seat">
          <aside className="side stack" aria-label="How things stand">
            <div className="card stack">
              <Table
                seats={board.seats}
                speaker={isOver ? null : cue ? actor : board.speaker}
                stage={isOver ? "Finished" : stage}
              />
              <Positions board={board} />
            </div>
          </aside>
          <div className="own">
            <PapersCard title="Your card" papers={papers} />
          </div>
          <div className="stack">
            <p className="situation">{board.situation}</p>
            <Transcript lines={lines} live={!isOver} />
            {lost && <Working>Reconnecting. Nothing is lost.</Working>}
            {cue && <Composer key={cue.step} {...{ cue, token, papers }} />}
            {!cue && !isOver && !lost && <Working>{describeSeatWait(seat, board.speaker)}</Working>}
            {isOver && (
              <Debrief
                seat={seat}
                token={token}
                ending={board.ending}
                expected={seat.hasDebriefs && papers.length > 0}
              />
            )}
            <Following active={!isOver} />
          </div>
        </div>
      </Page>
    </Cast>
  );
}

function describeSeatWait({ status, waitsForOthers, actor }: SeatStanding, speaker: string | null): string {
  if (waitsForOthers) return "Waiting for another person's move";
  if (status !== "running") return "The run has stopped until its host resumes it";
  return speaker && speaker !== actor ? `${speaker} is thinking` : "The talks go on";
}

function Debrief(props: { seat: SeatStanding; token: string; ending: string | null; expected: boolean }): ReactNode {
  const { seat, token, ending, expected } = props;
  // The stream has ended with the run, and the host may release the debriefs later.
  const later = useGet<SeatStanding>("/seat", {
    token,
    enabled: expected && !seat.debrief,
    refetchInterval: ({ state }) => !state.data?.debrief && 2000,
  });
  const debrief = seat.debrief ?? later.data?.debrief;
  return (
    <>
      <section className="answer" aria-label="Outcome">
        <p className="kicker">Outcome</p>
        <p className="figure">{ending ?? "It has finished."}</p>
        {expected && !debrief && <p className="hint">Your debrief appears here when the host releases it.</p>}
      </section>
      {debrief && (
        <section className="card stack debrief" aria-label="Debrief">
          <h2>{debrief.title}</h2>
          {debrief.sections.map(({ heading, lines }) => (
            <div key={heading} className="stack tight">
              <h3>{heading}</h3>
              <Prose lines={lines} />
            </div>
          ))}
        </section>
      )}
    </>
  );
}
