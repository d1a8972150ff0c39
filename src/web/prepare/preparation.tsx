import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import type { Live } from "../../app/background/live.js";
import type { PreparationDetail } from "../../app/service/preparations.js";
import { useGet } from "../api/queries.js";
import { awaitServer } from "../api/request.js";
import { useStream } from "../api/stream.js";
import { buildCast, Cast } from "../parts/avatar.js";
import { Fold } from "../parts/fold.js";
import { Page, Tab } from "../parts/frame.js";
import { Empty, Loaded, Progress, Status } from "../parts/states.js";
import { type Step, Steps } from "../parts/steps.js";
import { count, list, modelName } from "../parts/words.js";
import { Bar, Stopped } from "../run/steering.js";
import { BriefView } from "./brief.js";
import { CastView } from "./cast.js";
import { CorrectForm, RestartForm, StepSheet } from "./next-step.js";
import { Questions } from "./questions.js";
import { PreparedSeat } from "./seat.js";
import { Trail } from "./trail.js";

interface ViewProps {
  readonly preparation: PreparationDetail;
}

export function PreparationPage({ id, tab }: { id: string; tab: string }): ReactNode {
  // Starting past the end of the log gives the status and the progress without any events.
  const { run, live, lost } = useStream(`/runs/${id}/events?from=${Number.MAX_SAFE_INTEGER}`);
  const query = useGet<PreparationDetail>(`/preparations/${id}`, {
    version: [run?.status, run?.pause?.code],
    refetchInterval: (query) => (query.state.data?.status === "running" ? 1000 : awaitServer(query)),
  });
  const stage = query.data?.stage;
  // A form's button is at its foot, and what follows it is read from the top.
  useEffect(() => {
    if (tab === "" && (stage === "draft" || stage === "rehearsal")) scrollTo(0, 0);
  }, [stage, tab]);
  if (!query.data) {
    return (
      <Page title="Preparation">
        <Loaded query={query} />
      </Page>
    );
  }
  const preparation = query.data;
  const { name, title, model, from, parties, cast, rehearsals, brief, report, evidence } = preparation;
  const base = `/preparations/${id}`;

  function renderTab(): ReactNode {
    if (tab === "runs") return <Rehearsals preparation={preparation} />;
    if (tab === "cast" || stage === "cast") return <CastView preparation={preparation} onResume={query.refetch} />;
    if (stage === "questions") return <Questions preparation={preparation} onAnswer={query.refetch} />;
    if (brief && report && evidence) return <BriefView {...{ preparation, brief, report, evidence }} />;
    return <Underway preparation={preparation} progress={live.progress} />;
  }

  const kicker = (
    <>
      {from && (
        <>
          <Link href={`/preparations/${from}`}>Earlier version</Link> /{" "}
        </>
      )}
      Preparation · {modelName(model)}
    </>
  );
  const frame = (view: ReactNode): ReactNode => (
    <Cast value={buildCast(parties)}>
      <Page title={name ?? report?.title ?? title} kicker={kicker}>
        {!brief && <Trail stage={preparation.stage} />}
        <Bar run={preparation} lost={lost}>
          {cast && stage !== "cast" && (
            <>
              <Tab href={base}>{brief ? "Brief" : "Progress"}</Tab>
              <Tab href={`${base}/cast`}>Cast</Tab>
              {rehearsals.length > 0 && <Tab href={`${base}/runs`}>Rehearsals</Tab>}
              {brief && <Tab href={`${base}/seat`}>Your seat</Tab>}
            </>
          )}
        </Bar>
        {view}
        <StepSheet preparation={preparation} />
      </Page>
    </Cast>
  );
  if (tab !== "seat" || !brief || !cast) return frame(renderTab());
  return <PreparedSeat {...{ id, model, frame }} title={brief.findings.title} user={cast.user} />;
}

function listSteps({ stage, parties, topics, runs, rehearsals, cast }: PreparationDetail): Step[] {
  const watched = rehearsals.map(({ id, status }, at) => (
    <Link key={id} href={`/runs/${id}`}>
      {status === "running" ? "Watch" : "Read"} rehearsal {at + 1} of {runs}
    </Link>
  ));
  return [
    {
      title: "Who will be there, and what is to be decided",
      found: parties.length > 0 ? [list(parties), ...topics] : [],
      done: stage !== "outline",
    },
    { title: "Each party's interests and limits", found: [], done: cast !== null },
    ...(runs > 0 ? [{ title: count(runs, "rehearsal"), found: watched, done: stage === "brief" }] : []),
    { title: "Your brief", found: [], done: false },
  ];
}

function Underway({ preparation, progress }: ViewProps & Pick<Live, "progress">): ReactNode {
  const { status, failure, situation, isDrafted } = preparation;
  return (
    <div className="reading stack">
      <Stopped run={preparation} />
      {failure?.code === "model.draft" ? (
        <div className="card stack">
          <blockquote className="serif">{situation}</blockquote>
          <CorrectForm preparation={preparation} label="Who will be there, and what is to be decided?" />
        </div>
      ) : (
        <Steps steps={listSteps(preparation)} running={status === "running"} />
      )}
      {status !== "running" && isDrafted && failure?.code !== "model.draft" && (
        <Fold summary="Start again on another model">
          <RestartForm preparation={preparation} />
        </Fold>
      )}
      {progress && <Progress progress={progress} />}
      <p className="hint">
        You can leave this page: the preparation will wait in your <Link href="/library">library</Link>.
      </p>
    </div>
  );
}

function Rehearsals({ preparation: { rehearsals } }: ViewProps): ReactNode {
  if (rehearsals.length === 0) return <Empty title="No meeting has been rehearsed here." />;
  return (
    <ul className="reading card rows">
      {rehearsals.map(({ id, status }, at) => (
        <li key={id}>
          <Link href={`/runs/${id}`}>
            <b className="grow">Rehearsal {at + 1}, simulated</b>
            <Status status={status} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
