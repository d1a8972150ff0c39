import { ArrowRight, Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Live } from "../../app/background/live.js";
import type { TurnEntry } from "../../app/service/inquiries.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { RunScene } from "../../app/service/scene.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { type FieldChoice, SelectField } from "../parts/fields.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Notice, Progress, Working } from "../parts/states.js";
import { Following } from "./following.js";
import { PapersCard } from "./papers.js";
import { Positions } from "./positions.js";
import { Stopped } from "./steering.js";
import { Table } from "./table.js";
import { Speech, Transcript } from "./transcript.js";

interface RoomProps {
  readonly run: RunDetail;
  readonly scene: RunScene;
  readonly live: Live;
  readonly turns?: readonly TurnEntry[];
}

/** The run as it is played: what is said on one side, and how things stand on the other. */
export function Room({ run, scene, live, turns }: RoomProps): ReactNode {
  const { as, at } = useQueryString();
  const { board, stage, lines, papers } = scene;
  const [isRunning, isOver] = [run.status === "running", run.status === "finished"];
  const writing = isRunning ? live.texts.filter(({ text }) => text.trim() !== "") : [];
  const speaker = isOver ? null : (writing[0]?.actor ?? board.speaker);
  const viewers = board.seats.filter(({ presides }) => !presides).map(({ name }): FieldChoice => [name, name]);
  const report = { href: `/runs/${run.id}/report`, name: useProtocolView(run.protocol).report?.name ?? "report" };
  return (
    <div className={isRunning ? "split room playing" : "split room"}>
      <aside className="side stack" aria-label="How things stand">
        <div className="card stack">
          <Table seats={board.seats} speaker={speaker} stage={isOver ? "Finished" : stage} />
          {viewers.length > 0 && !run.traits.terminalOnly && (
            <div className="viewer">
              <SelectField
                label="See as"
                choices={[["", "Everyone, with nothing hidden"], ...viewers]}
                value={as ?? ""}
                onChange={(name) => changeQuery({ as: name })}
              />
            </div>
          )}
          <Positions board={board} />
        </div>
        {as && <PapersCard title={`The card of ${as}`} papers={papers} />}
      </aside>
      <div className="stack">
        {as && (
          <Notice Icon={Eye}>
            <p>
              This is all that <b>{as}</b> could know.
            </p>
          </Notice>
        )}
        {isOver && (
          <section className="answer" aria-label="Outcome">
            <p className="kicker">
              {board.labels?.ending ?? (run.traits.terminalOnly ? "Result" : "In this simulated run")}
            </p>
            <p className={(board.ending?.length ?? 0) > 120 ? "serif" : "figure"}>
              {board.ending || "It has finished."}
            </p>
            <Link href={report.href}>Read the {report.name}</Link>
          </section>
        )}
        {board.situation !== run.title && <p className="situation">{board.situation}</p>}
        <Transcript lines={lines} turns={turns} at={at} live={isRunning} />
        {writing.map(({ actor, text }) => (
          <Speech key={actor} actor={actor} text={text} aside="writing, not yet checked" className="writing" />
        ))}
        {isRunning && live.progress && <Progress progress={live.progress} />}
        {isRunning && !live.progress && writing.length === 0 && (
          <Working>{speaker ? `${speaker} is thinking` : stage}</Working>
        )}
        <Stopped run={run} />
        {isOver && lines.length > 6 && (
          <Link href={report.href} className="button primary onward">
            Go to the {report.name} <ArrowRight />
          </Link>
        )}
        <Following active={!isOver && !at} />
      </div>
    </div>
  );
}
