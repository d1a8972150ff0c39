import { ChevronLeft, ChevronRight, Eye, MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { TurnDetail, TurnEntry } from "../../app/service/inquiries.js";
import type { RunDetail } from "../../app/service/runs.js";
import { useGet } from "../api/queries.js";
import { changeQuery, describeQuery } from "../parts/address.js";
import { Fold } from "../parts/fold.js";
import { Prose } from "../parts/prose.js";
import { Sheet } from "../parts/sheet.js";
import { Loaded } from "../parts/states.js";
import { count } from "../parts/words.js";
import { Calls } from "./calls.js";
import { Causes, Heard } from "./causes.js";
import { Chances } from "./chances.js";
import { ForkForm } from "./fork.js";
import { Speech } from "./transcript.js";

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
  const query = useGet<TurnDetail>(`/runs/${run.id}/turns/${encodeURIComponent(number)}`);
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
  return (
    <>
      <div className="stack">
        <Speech actor={actor} text={text ?? move} aside={text === null ? "without a speech" : undefined} />
        <div className="row">
          <Link className="button" href={`/runs/${run.id}${describeQuery({ as: actor, at: turn.turn })}`}>
            <Eye /> See as this actor
          </Link>
          <Link className="button" href={`/runs/${run.id}/interviews${describeQuery({ actor, at: turn.turn })}`}>
            <MessageCircleQuestion /> Interview
          </Link>
        </div>
      </div>
      {decision ? (
        <>
          <section className="stack">
            <h3>The moves that it weighed</h3>
            <Chances actor={actor} moves={decision.moves} />
            <p className="hint">
              Its stated reason: {decision.reason}
              {decision.reason.includes("mandate") && " (Its mandate is its red lines and its walk-away value.)"}
            </p>
          </section>
          <section className="stack">
            <h3>What it knew</h3>
            <p className="hint">
              It had witnessed {count(decision.knew.speeches, "speech", "speeches")}
              {decision.knew.inMind.length > 0 ? ", and had in mind:" : "."}
            </p>
            {decision.knew.inMind.map((each, at) => (
              <Heard key={at} {...each} />
            ))}
            <Fold summary="Its card">
              <Prose lines={[decision.knew.stance, ...decision.knew.brief]} />
            </Fold>
          </section>
          {!run.people.includes(actor) && <Causes id={run.id} turn={turn} />}
        </>
      ) : (
        <p className="hint">No choice among moves is recorded for this turn.</p>
      )}
      <div className="folds">
        <Fold summary="Fork from here">
          <ForkForm run={run} turn={turn.turn} />
        </Fold>
        <Fold summary="Raw calls">
          <Calls id={run.id} step={turn.step} />
        </Fold>
      </div>
    </>
  );
}
