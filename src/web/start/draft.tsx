import type { ReactNode } from "react";
import { Link } from "wouter";
import type { RunDetail } from "../../app/service/runs.js";
import type { ScenarioDraft } from "../../core/draft.js";
import type { DraftEvent } from "../../scenario/draft/protocol.js";
import { useGet } from "../api/queries.js";
import { useStream } from "../api/stream.js";
import { DraftEditor, ScenarioPage } from "../editor/pages.js";
import { Page } from "../parts/frame.js";
import { Failure, Loading, Progress } from "../parts/states.js";
import { type Step, Steps } from "../parts/steps.js";
import { Bar, Stopped } from "../run/steering.js";

export function DraftPage({ id }: { id: string }): ReactNode {
  const { run, events, live, lost, error } = useStream(`/runs/${id}/events`);
  const detail = useGet<RunDetail>(`/runs/${id}`);
  // A draft is deleted with the last run that came from it, and the scenario that it became stays.
  if (error?.code === "input.run-unknown") return <ScenarioPage id={id} />;
  if (run?.protocol === "draft" && run.outcome && !detail.isPending) {
    const draft = run.outcome as ScenarioDraft;
    return <DraftEditor id={run.id} draft={{ ...draft, model: detail.data?.models[0] }} />;
  }
  return (
    <Page narrow title="Drafting the scenario" lead={run?.title}>
      <Failure error={error} />
      {!run && !error && <Loading />}
      {run && (
        <div className="stack">
          <Bar run={run} lost={lost} />
          <Steps steps={listSteps(events as readonly unknown[] as DraftEvent[])} running={run.status === "running"} />
          {live.progress && <Progress progress={live.progress} />}
          <Stopped run={run} />
          <p className="hint">
            You can leave this page: the draft will wait in your <Link href="/library">library</Link>.
          </p>
        </div>
      )}
    </Page>
  );
}

function listSteps(events: readonly DraftEvent[]): Step[] {
  const outline = events.find((event) => event.type === "outlined")?.outline;
  const carded = events.flatMap((event) => (event.type === "carded" ? event.actor : []));
  const done = outline !== undefined;
  return [
    { title: "Who has a stake", found: outline?.parties.map(({ name }) => name) ?? [], done },
    { title: "What is to be decided", found: outline?.topics.map(({ question }) => question) ?? [], done },
    { title: "Each actor's interests and limits", found: carded, done: false },
  ];
}
