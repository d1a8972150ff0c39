import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Live } from "../../app/background/live.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { RunScene } from "../../app/service/scene.js";
import type { TurnEntry } from "../../app/service/turns.js";
import { useQueryString } from "../parts/address.js";
import { Fold } from "../parts/fold.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Progress, Working } from "../parts/states.js";
import { Following } from "./following.js";
import { Unheard } from "./news.js";
import { PapersCard } from "./papers.js";
import { Positions } from "./positions.js";
import { Stopped } from "./steering.js";
import { Table } from "./table.js";
import { Speech, Transcript } from "./transcript.js";
import { useViewer } from "./viewer.js";

interface RoomProps {
  readonly run: RunDetail;
  readonly scene: RunScene;
  readonly live: Live;
  readonly turns?: readonly TurnEntry[];
}

/** The run as it is played: what is said on one side, and how things stand on the other. */
export function Room({ run, scene, live, turns }: RoomProps): ReactNode {
  const { at, notes } = useQueryString();
  const { actor: viewer, page } = useViewer(run.id);
  const { board, stage, lines, papers } = scene;
  const [isRunning, isOver] = [run.status === "running", run.status === "finished"];
  const writing = isRunning ? live.texts.filter(({ text }) => text.trim() !== "") : [];
  const speaker = isOver ? null : (writing[0]?.actor ?? board.speaker);
  const report = { href: page("/report"), name: useProtocolView(run.protocol).report?.name ?? "report" };
  const card = papers.length > 0 && <PapersCard title={`The card of ${viewer}`} papers={papers} />;
  return (
    <div className={isRunning ? "split room playing" : "split room"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It may scroll, which a keyboard must be able to do. */}
      <aside className="side stack" aria-label="How things stand" tabIndex={0}>
        <div className="card stack">
          <Table seats={board.seats} speaker={speaker} stage={isOver ? "Finished" : stage} />
          <Positions board={board} />
        </div>
        {card}
      </aside>
      <div className="stack">
        {card && (
          <div className="folded-card">
            <Fold summary={`The card of ${viewer}`}>{card}</Fold>
          </div>
        )}
        {isOver && (
          <section className="answer" aria-label="Outcome">
            <p className="kicker">
              {board.labels?.ending ?? (run.traits.terminalOnly ? "Result" : "In this simulated run")}
            </p>
            <p className={(board.ending?.length ?? 0) > 120 ? "serif" : "figure"}>
              {board.ending || "It has finished."}
            </p>
            {!viewer && <Link href={report.href}>Read the {report.name}</Link>}
          </section>
        )}
        {board.situation !== run.title && <p className="situation">{board.situation}</p>}
        <Transcript
          lines={lines}
          notes={notes === "off" ? undefined : scene.notes}
          turns={turns}
          at={at}
          live={isRunning}
        />
        {writing.map(({ actor, text }) => (
          <Speech key={actor} actor={actor} text={text} aside="writing, not yet checked" className="writing" />
        ))}
        {isRunning && live.progress && <Progress progress={live.progress} />}
        {isRunning && !live.progress && writing.length === 0 && (
          <Working>{speaker ? `${speaker} is thinking` : stage}</Working>
        )}
        <Unheard run={run} texts={scene.unheard} />
        <Stopped run={run} />
        {isOver && !viewer && lines.length > 6 && (
          <Link href={report.href} className="button primary onward">
            Go to the {report.name} <ArrowRight />
          </Link>
        )}
        <Following active={!isOver && !at} />
      </div>
    </div>
  );
}
