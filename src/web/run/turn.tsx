import { ChevronLeft, ChevronRight, Eye, GitFork, MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { RunDetail } from "../../app/service/runs.js";
import type { TurnDetail, TurnEntry } from "../../app/service/turns.js";
import type { DecisionAccount } from "../../lab/explain/account.js";
import { useGet } from "../api/queries.js";
import { changeQuery } from "../parts/address.js";
import { Fold } from "../parts/fold.js";
import { Sheet } from "../parts/sheet.js";
import { Loaded } from "../parts/states.js";
import { count } from "../parts/words.js";
import { Calls } from "./calls.js";
import { Causes, Heard } from "./causes.js";
import { Chances } from "./chances.js";
import { PapersCard } from "./papers.js";
import { Speech } from "./transcript.js";
import { useViewer } from "./viewer.js";

const TESTING_MILLISECONDS = 1500;

const STEPS = [
  [-1, "Previous turn", ChevronLeft],
  [1, "Next turn", ChevronRight],
] as const;

export function TurnSheet({
  run,
  number,
  turns,
}: {
  run: RunDetail;
  number: string;
  turns: readonly TurnEntry[];
}): ReactNode {
  const query = useGet<TurnDetail>(useViewer(run.id).route(`/turns/${encodeURIComponent(number)}`), {
    refetchInterval: ({ state }) => !!state.data?.testing && TESTING_MILLISECONDS,
  });
  const at = turns.findIndex(({ turn }) => turn === number);
  const tools = STEPS.map(([by, label, Icon]) => {
    const turn = turns[at + by]?.turn;
    const go = (): unknown => turn && changeQuery({ turn }, { replace: true });
    return (
      <button key={by} type="button" className="button icon" aria-label={label} aria-disabled={!turn} onClick={go}>
        <Icon />
      </button>
    );
  });
  return (
    <Sheet title={`Turn ${number}`} tools={tools} onClose={() => changeQuery({ turn: null })}>
      <Loaded query={query}>{(turn) => <Turn key={turn.turn} run={run} turn={turn} />}</Loaded>
    </Sheet>
  );
}

function Turn({ run, turn }: { run: RunDetail; turn: TurnDetail }): ReactNode {
  const { actor, decision, text, move } = turn;
  const { actor: viewer, page } = useViewer(run.id);
  const isKnown = actor === (viewer ?? actor);
  return (
    <>
      <div className="stack">
        <Speech actor={actor} text={text ?? move} aside={text === null ? "without a speech" : undefined} />
        <div className="row">
          {viewer !== actor && (
            <Link className="button" href={page("", { as: actor, at: turn.turn })}>
              <Eye /> See as this actor
            </Link>
          )}
          {isKnown && !run.people.includes(actor) && (
            <Link className="button" href={page("/interviews", { actor, at: turn.turn })}>
              <MessageCircleQuestion /> Interview
            </Link>
          )}
          {!viewer && (
            <button type="button" className="button" onClick={() => changeQuery({ turn: null, fork: turn.turn })}>
              <GitFork /> Fork from here
            </button>
          )}
        </div>
      </div>
      {decision ? (
        <Decision decision={decision} papers={turn.papers} />
      ) : (
        <p className="hint">
          {isKnown
            ? "No choice among moves is recorded for this turn."
            : `That is all that ${viewer} knows of this turn. What ${actor} knew and weighed is private.`}
        </p>
      )}
      {!viewer && decision && !run.people.includes(actor) && <Causes id={run.id} turn={turn} />}
      {!viewer && (
        <div className="folds">
          <Fold summary="Raw calls">
            <Calls id={run.id} turn={turn} />
          </Fold>
        </div>
      )}
    </>
  );
}

function Decision({ decision, papers }: { decision: DecisionAccount } & Pick<TurnDetail, "papers">): ReactNode {
  const { actor, moves, reason, knew } = decision;
  return (
    <>
      <section className="stack">
        <h3>The moves that {actor} weighed</h3>
        <Chances actor={actor} moves={moves} />
        <blockquote className="reason">
          <p>{reason}</p>
          <small>
            The stated reason.
            {reason.includes("mandate") && " A mandate is an actor's red lines and walk-away value."}
          </small>
        </blockquote>
      </section>
      <section className="stack">
        <h3>What {actor} knew</h3>
        <p className="hint">
          {actor} had heard {count(knew.speeches, "speech", "speeches")}
          {knew.inMind.length > 0 ? ", and had in mind:" : "."}
        </p>
        {knew.inMind.map((each, at) => (
          <Heard key={at} {...each} />
        ))}
        <Fold summary="The card, as it then stood">
          <PapersCard title={`The card of ${actor}`} papers={papers} />
        </Fold>
      </section>
    </>
  );
}
