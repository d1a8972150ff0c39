import { useQueryClient } from "@tanstack/react-query";
import { CircleAlert, CirclePause, Pause, Play } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import type { Run } from "../../app/result.js";
import type { ResumeRequest } from "../../app/service/requests.js";
import type { RunDetail } from "../../app/service/runs.js";
import { toPageWords } from "../api/page-words.js";
import { usePost } from "../api/queries.js";
import { Form, ModelField, NumberField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { Failure, Notice, Status } from "../parts/states.js";
import { describeSpend } from "../parts/words.js";
import { DeleteButton } from "./delete.js";
import { Review } from "./review.js";
import { SeeEverything, useViewer } from "./viewer.js";

type Steered = Omit<Run, "outcome"> & Partial<Pick<RunDetail, "partOf" | "partOfKind" | "traits" | "models">>;

/** Pauses that wait for a choice, which the page asks for in its own place. */
const WAITS = ["run.held", "run.person", "run.unseen", "budget.spent", "prepare.questions", "prepare.cast"];

/** Work on files is steered from the terminal that began it, and a study's runs share its budget. */
function isSteerable({ traits, partOf }: Steered): boolean {
  return !traits?.terminalOnly && !partOf;
}

interface BarProps {
  readonly run: Steered;
  readonly lost: boolean;
  /** Buttons of the page's own. */
  readonly actions?: ReactNode;
  /** The tabs. */
  readonly children?: ReactNode;
}

/** How a run stands and what it has cost, with what can be done to it. It stays in sight. */
export function Bar({ run, lost, actions, children }: BarProps): ReactNode {
  const { id, status, pause, usage } = run;
  const isRunning = status === "running";
  const { actor, route } = useViewer(id);
  const steer = usePost<object>(route(isRunning ? "/pause" : "/resume"));
  // biome-ignore lint/correctness/useExhaustiveDependencies: An error is about the run as it then stood.
  useEffect(() => steer.reset(), [status, lost]);
  const canSteer = isSteerable(run) && status !== "finished" && !WAITS.includes((pause ?? run.failure)?.code ?? "");
  return (
    <>
      <div className="bar">
        {children && <nav aria-label="Views">{children}</nav>}
        <div className="row standing">
          {usage.requests > 0 && <small className="spend">{describeSpend(usage)}</small>}
          <span role="status">
            <Status {...{ status, pause, lost }} />
          </span>
          {actions}
          {canSteer && (
            <button type="button" className="button" onClick={() => steer.mutate({})}>
              {isRunning ? <Pause /> : <Play />} {isRunning ? "Pause" : "Resume"}
            </button>
          )}
          {!actor && <DeleteButton run={run} />}
        </div>
      </div>
      <Failure error={steer.error} />
    </>
  );
}

/** Why a run is not going on, and what would make it. */
export function Stopped({ run }: { run: Steered }): ReactNode {
  const stop = run.pause ?? run.failure;
  if (!stop || run.status === "running") return null;
  if (stop.code === "run.held" && isSteerable(run)) return <Review id={run.id} />;
  const { message, remedy } = toPageWords({ ...stop, message: stop.reason });

  function advise(): ReactNode {
    if (stop?.code === "run.unseen") return <SeeEverything />;
    if (run.partOf) return <Link href={`/runs/${run.partOf}`}>It goes on with its {run.partOfKind}.</Link>;
    if (!isSteerable(run))
      return (
        <p>
          Go on in a terminal: <code>dissensus resume {run.id}</code>
        </p>
      );
    if (stop?.code === "run.person") return <Link href={`/runs/${run.id}/seats`}>Open the seats</Link>;
    if (stop?.code === "budget.spent") return <Raise id={run.id} />;
    return <p>{stop?.code === "run.interrupted" ? "Nothing is lost. Resume it to go on from here." : remedy}</p>;
  }
  const title = stop.code === "run.interrupted" ? "Paused." : message;
  return (
    <Notice tone={run.failure ? "bad" : "unsure"} Icon={run.failure ? CircleAlert : CirclePause} title={title}>
      {advise()}
      {stop.code.startsWith("model.") && run.models && isSteerable(run) && (
        <AnotherModel id={run.id} model={run.models[0]} />
      )}
    </Notice>
  );
}

function Raise({ id }: { id: string }): ReactNode {
  const [limits = {}, setLimits] = useKept<{ maxRequests?: number; maxCost?: number }>(`limits.${id}`);
  const { maxRequests, maxCost } = limits;
  const resume = usePost<ResumeRequest>(useViewer(id).route("/resume"), () => setLimits(undefined));
  return (
    <Form
      posting={resume}
      action="Go on"
      onSubmit={() => resume.mutate({ maxRequests: maxRequests ?? null, maxCost: maxCost ?? null, maxTokens: null })}
    >
      <p>Set new totals. An empty one is lifted, as far as this server allows.</p>
      <div className="columns pair">
        <NumberField
          min={0}
          label="Most requests"
          value={maxRequests}
          onChange={(typed) => setLimits({ ...limits, maxRequests: typed })}
        />
        <NumberField
          min={0}
          step="any"
          label="Most dollars"
          value={maxCost}
          onChange={(typed) => setLimits({ ...limits, maxCost: typed })}
        />
      </div>
    </Form>
  );
}

function AnotherModel({ id, model }: { id: string; model?: string }): ReactNode {
  const [chosen = model, setChosen] = useKept<string>(`model.${id}`);
  const queries = useQueryClient();
  const resume = usePost<ResumeRequest>(`/runs/${id}/resume`, () => {
    setChosen(undefined);
    // The heading names the run's models.
    return queries.invalidateQueries({ queryKey: [`/runs/${id}`] });
  });
  return (
    <Form posting={resume} action="Go on with this model" onSubmit={() => resume.mutate({ model: chosen })}>
      <ModelField value={chosen} onChange={setChosen} />
    </Form>
  );
}
