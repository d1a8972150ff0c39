import { GitFork } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link, Redirect } from "wouter";
import type { TurnEntry } from "../../app/service/inquiries.js";
import type { RunDetail } from "../../app/service/runs.js";
import { useGet } from "../api/queries.js";
import { useStream } from "../api/stream.js";
import { changeQuery, describeQuery, getAddress, useQueryString } from "../parts/address.js";
import { Cast } from "../parts/avatar.js";
import { Page, Tab } from "../parts/frame.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Empty, Failure, Loaded, Loading } from "../parts/states.js";
import { capitalised, list, modelName } from "../parts/words.js";
import { Interviews } from "./interviews.js";
import { NewsSheet } from "./news.js";
import { Report } from "./report.js";
import { Room } from "./room.js";
import { Seats } from "./seats.js";
import { Bar } from "./steering.js";
import { useCast } from "./table.js";
import { Timeline } from "./timeline.js";
import { TurnSheet } from "./turn.js";

export function RunPage({ id, tab }: { id: string; tab: string }): ReactNode {
  const query = useGet<RunDetail>(`/runs/${id}`);
  if (!query.data) {
    return (
      <Page title="Run">
        <Loaded query={query} />
      </Page>
    );
  }
  const address = getAddress(query.data);
  return address === `/runs/${id}` ? <RunView detail={query.data} tab={tab} /> : <Redirect to={address} replace />;
}

function RunView({ detail, tab }: { detail: RunDetail; tab: string }): ReactNode {
  const { id, protocol, parent, partOf, partOfKind = "", people, traits } = detail;
  const reportName = useProtocolView(protocol).report?.name ?? "report";
  const { as, turn, news } = useQueryString();
  const followed = useStream(`/runs/${id}/scenes${describeQuery({ actor: tab === "" ? as : null })}`);
  const { scene, error, lost } = followed;
  const run = useMemo(
    () => (followed.run ? { ...detail, pause: undefined, failure: undefined, ...followed.run } : detail),
    [detail, followed.run],
  );
  const turns = useGet<TurnEntry[]>(`/runs/${id}/turns`, {
    enabled: traits.hasTurns && (tab === "" || tab === "timeline" || !!turn),
    version: run.status,
    refetchInterval: run.status === "running" && 2000,
  });
  const cast = useCast(scene?.board);
  const base = `/runs/${id}`;
  const takesNews = traits.hasTurns && !partOf && run.status !== "finished";

  function renderTab(): ReactNode {
    if (tab === "report") return <Report run={run} />;
    if (tab === "seats") return <Seats run={run} />;
    if (error) return <Failure error={error} retry={as ? () => changeQuery({ as: null }) : undefined} />;
    if (!scene) return <Loading />;
    if (tab === "") return <Room run={run} scene={scene} live={followed.live} turns={turns.data} />;
    if (tab === "timeline") return <Loaded query={turns}>{(all) => <Timeline scene={scene} turns={all} />}</Loaded>;
    if (tab === "interviews") return <Interviews run={run} board={scene.board} />;
    return <Empty title="A run has no such page." />;
  }

  const kicker = (
    <>
      {partOf && (
        <>
          <Link href={`${getAddress({ id: partOf, protocol: partOfKind })}/runs`}>{capitalised(partOfKind)}</Link> /{" "}
        </>
      )}
      {detail.hasPage ? capitalised(protocol) : "Control"} · {list(run.models.map(modelName))} · seed {run.seed}
    </>
  );
  const lead = parent && (
    <span className="lineage">
      <GitFork /> Forked at turn {parent.turn} of{" "}
      <Link href={`/runs/${parent.id}${describeQuery({ at: parent.turn })}`}>an earlier run</Link>.{" "}
      {parent.changes.join(" ")}
    </span>
  );
  return (
    <Cast value={cast}>
      <Page title={run.title} kicker={kicker} lead={lead}>
        <Bar run={run} lost={lost} onNews={takesNews ? () => changeQuery({ news: "1" }) : undefined}>
          <Tab href={base}>{traits.terminalOnly ? "Work" : "Table"}</Tab>
          {traits.hasTurns && <Tab href={`${base}/timeline`}>Timeline</Tab>}
          <Tab href={`${base}/report`}>{capitalised(reportName)}</Tab>
          {traits.hasTurns && <Tab href={`${base}/interviews`}>Interviews</Tab>}
          {people.length > 0 && <Tab href={`${base}/seats`}>Seats</Tab>}
        </Bar>
        {renderTab()}
        {turn && <TurnSheet run={run} number={turn} turns={turns.data ?? []} />}
        {news && takesNews && <NewsSheet run={run} />}
      </Page>
    </Cast>
  );
}
