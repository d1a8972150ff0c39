import { Lightbulb, Target } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TypedPlan } from "../../app/seat.js";
import type { SeatCue } from "../../app/service/seats.js";
import type { Papers } from "../../core/board.js";
import { LONGEST_ENTRY, PLAN_PARTS, type PlanPart } from "../../core/person.js";
import { usePost } from "../api/queries.js";
import { Form, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { Sheet } from "../parts/sheet.js";
import { Failure, Notice } from "../parts/states.js";
import { PapersCard } from "../run/papers.js";

const PARTS: Readonly<Record<PlanPart, { label: string; hint: string }>> = {
  target: { label: "Your target", hint: "The deal that you aim at." },
  limit: { label: "Your limit", hint: "The worst that you would sign." },
  opening: { label: "Your opening", hint: "Your first offer." },
};

interface AidsProps {
  readonly run: string;
  readonly actor: string;
  readonly cue: SeatCue;
  readonly token: string;
  readonly papers: Papers;
}

/** What helps a person with a turn: their plan, and a hint. */
export function Aids(props: AidsProps): ReactNode {
  const { cue, token } = props;
  const [isPlanning, setPlanning] = useState(false);
  const ask = usePost<{ step: string }, { text: string }>("/seat/hints", undefined, token);
  const hint = ask.data?.text ?? cue.hint;
  const planned = PLAN_PARTS.flatMap((part) => (cue.plan[part] ? `${PARTS[part].label}: ${cue.plan[part]}` : []));
  if (!cue.hasHints && !cue.mayPlan) return null;
  return (
    <div className="stack tight">
      <div className="row">
        {cue.mayPlan && (
          <button type="button" className="button" onClick={() => setPlanning(true)}>
            <Target /> {planned.length > 0 ? "Change your plan" : "Plan first"}
          </button>
        )}
        {cue.hasHints && (
          <button type="button" className="button" onClick={() => ask.isPending || ask.mutate({ step: cue.step })}>
            {ask.isPending ? <span className="spinner" /> : <Lightbulb />} Get a hint
          </button>
        )}
      </div>
      <Failure error={ask.error} />
      <div aria-live="polite">
        {hint && (
          <Notice Icon={Lightbulb}>
            <p>{hint}</p>
            <small>It comes from what you know, and your debrief records it.</small>
          </Notice>
        )}
      </div>
      {planned.length > 0 && (
        <Fold summary="Your plan">
          <Prose lines={planned} />
        </Fold>
      )}
      {isPlanning && (
        <Sheet title="Your plan" onClose={() => setPlanning(false)}>
          <PlanForm {...props} />
          <PapersCard title="Only you see this" papers={props.papers} />
        </Sheet>
      )}
    </div>
  );
}

function PlanForm({ run, actor, cue: { step, plan }, token }: AidsProps): ReactNode {
  const [unsent, setTyped] = useKept<TypedPlan>(`plan.${run}.${actor}`);
  // It holds the person's limit, so the browser keeps it only until the server has it.
  const write = usePost<TypedPlan & { step: string }, { lines: string[] }>(
    "/seat/plan",
    () => setTyped(undefined),
    token,
  );
  const typed = unsent ?? (write.isSuccess ? write.variables : plan);
  const isSaved = write.isSuccess && PLAN_PARTS.every((part) => write.variables[part] === typed[part]);
  return (
    <Form
      posting={write}
      action="Keep this plan"
      blocked={PLAN_PARTS.every((part) => !typed[part]?.trim())}
      onSubmit={() => write.mutate({ ...typed, step })}
    >
      <p>Nobody else sees it, and it binds you to nothing. Your debrief holds you to it.</p>
      {PLAN_PARTS.map((part) => (
        <TextField
          key={part}
          {...PARTS[part]}
          maxLength={LONGEST_ENTRY}
          value={typed[part] ?? ""}
          onChange={(text) => setTyped({ ...typed, [part]: text })}
        />
      ))}
      <div aria-live="polite">
        {isSaved && (
          <Notice title="Kept, and read as">
            <Prose lines={write.data.lines} />
          </Notice>
        )}
      </div>
    </Form>
  );
}
