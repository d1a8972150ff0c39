import { keepPreviousData } from "@tanstack/react-query";
import { GitFork, Newspaper } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link, Redirect } from "wouter";
import type { RunDetail } from "../../app/service/runs.js";
import type { TurnEntry } from "../../app/service/turns.js";
import { withoutForkMark } from "../../core/event.js";
import { type Refreshing, useGet } from "../api/queries.js";
import { useStream } from "../api/stream.js";
import { NegotiationTab } from "../negotiation/negotiation.js";
import { changeQuery, describeQuery, getAddress, useQueryString } from "../parts/address.js";
import { Cast } from "../parts/avatar.js";
import { Check } from "../parts/fields.js";
import { Page, Tab } from "../parts/frame.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Empty, Failure, Loaded, Loading } from "../parts/states.js";
import { capitalised, list, modelName } from "../parts/words.js";
import { ForkSheet } from "./fork.js";
import { Interviews } from "./interviews.js";
import { NewsSheet, Unheard } from "./news.js";
import { Report } from "./report.js";
import { Room } from "./room.js";
import { Seats } from "./seats.js";
import { Bar } from "./steering.js";
import { useCast } from "./table.js";
import { Timeline } from "./timeline.js";
import { TurnSheet } from "./turn.js";
import { SeeAs, SeeEverything, useViewer } from "./viewer.js";

const REFRESH_MILLISECONDS = 2000;

export function RunPage({ id, tab }: { id: string; tab: string }): ReactNode {
  const { actor, route } = useViewer(id);
  // The heading and the tabs stay while another view loads.
  const query = useGet<RunDetail>(route(), { placeholderData: keepPreviousData });
  if (!query.data) {
    return (
      <Page title="Run">
        <Loaded query={query} />
        {actor && query.error && <SeeEverything />}
      </Page>
    );
  }
  const address = getAddress(query.data);
  return address === `/runs/${id}` ? <RunView detail={query.data} tab={tab} /> : <Redirect to={address} replace />;
}

function RunView({ detail, tab }: { detail: RunDetail; tab: string }): ReactNode {
  const { id, protocol, partOf, people, traits } = detail;
  const reportName = useProtocolView(protocol).report?.name ?? "report";
  const { turn, news, fork, notes } = useQueryString();
  const { actor, route, page } = useViewer(id);
  const followed = useStream(route("/scenes"));
  const { scene, error, lost } = followed;
  const run = useMemo(() => {
    const latest = followed.run ? { ...detail, pause: undefined, failure: undefined, ...followed.run } : detail;
    // The page says in words where a fork came from.
    return { ...latest, title: withoutForkMark(latest.title) };
  }, [detail, followed.run]);
  const refreshing: Refreshing =
    run.status === "running"
      ? { version: run.status, refetchInterval: REFRESH_MILLISECONDS }
      : { version: `${run.status} ${scene?.lines.length}` };
  const turns = useGet<TurnEntry[]>(route("/turns"), {
    ...refreshing,
    enabled: traits.hasTurns && !!scene && (tab === "" || tab === "timeline" || !!turn || !!fork),
  });
  const cast = useCast(scene?.board);
  // Its forms list what every actor has before it.
  const mayChange = traits.hasTurns && !actor;
  const takesNews = mayChange && !partOf;

  function renderTab(): ReactNode {
    if (actor && (tab === "report" || tab === "seats")) return <Unseen actor={actor} />;
    if (tab === "seats") return <Seats run={run} />;
    if (error) return <Failure error={error} />;
    if (!scene) return <Loading />;
    if (tab === "") return <Room run={run} scene={scene} live={followed.live} turns={turns.data} />;
    if (tab === "negotiation") return <NegotiationTab route={route("/negotiation")} refreshing={refreshing} />;
    if (tab === "timeline") return <Loaded query={turns}>{(all) => <Timeline scene={scene} turns={all} />}</Loaded>;
    if (tab === "report") return <Report run={run} refreshing={refreshing} />;
    if (tab === "interviews") return <Interviews run={run} board={scene.board} />;
    return <Empty title="A run has no such page." />;
  }

  const actions = (
    <>
      {takesNews && run.status !== "finished" && (
        <button type="button" className="button" onClick={() => changeQuery({ news: "1" })}>
          <Newspaper /> Inject news
        </button>
      )}
      {mayChange && run.status === "finished" && (
        <button type="button" className="button" onClick={() => changeQuery({ fork: "1" })}>
          <GitFork /> Fork
        </button>
      )}
    </>
  );
  return (
    <Cast value={cast}>
      <Page
        title={run.title}
        kicker={<Kicker run={run} />}
        lead={run.parent && <Lineage parent={run.parent} as={actor} />}
      >
        <Bar run={run} lost={lost} actions={actions}>
          <Tab href={page()}>{traits.terminalOnly ? "Work" : "Table"}</Tab>
          {traits.hasNegotiation && <Tab href={page("/negotiation")}>Negotiation</Tab>}
          {traits.hasTurns && <Tab href={page("/timeline")}>Timeline</Tab>}
          <Tab href={page("/report")}>{capitalised(reportName)}</Tab>
          {traits.hasTurns && <Tab href={page("/interviews")}>Interviews</Tab>}
          {people.length > 0 && <Tab href={page("/seats")}>Seats</Tab>}
        </Bar>
        {!traits.terminalOnly && (actor || (tab !== "report" && tab !== "seats")) && (
          <SeeAs actor={actor} seats={scene?.board.seats}>
            {tab === "" && !!scene?.notes.length && (
              <Check
                label="Show private notes"
                checked={notes !== "off"}
                onChange={(shown) => changeQuery({ notes: shown ? null : "off" }, { replace: true })}
              />
            )}
          </SeeAs>
        )}
        {tab !== "" && scene && <Unheard run={run} texts={scene.unheard} />}
        {renderTab()}
        {turn && <TurnSheet run={run} number={turn} turns={turns.data ?? []} />}
        {news && takesNews && <NewsSheet run={run} />}
        {fork && mayChange && <ForkSheet run={run} from={fork} turns={turns.data ?? []} />}
      </Page>
    </Cast>
  );
}

function Kicker({ run }: { run: RunDetail }): ReactNode {
  const { protocol, hasPage, partOf, partOfKind = "", arm, models, seed } = run;
  const parts = [hasPage && capitalised(protocol), arm, list(models.map(modelName)), `seed ${seed}`];
  return (
    <>
      {partOf && (
        <>
          <Link href={`${getAddress({ id: partOf, protocol: partOfKind })}/runs`}>{capitalised(partOfKind)}</Link> /{" "}
        </>
      )}
      {parts.filter(Boolean).join(" · ")}
    </>
  );
}

function Lineage({ parent, as }: { parent: NonNullable<RunDetail["parent"]>; as?: string }): ReactNode {
  const { id, turn, changes } = parent;
  return (
    <span className="lineage">
      <GitFork /> Forked {turn === "0" ? "from the start" : `at turn ${turn}`} of{" "}
      <Link href={`/runs/${id}${describeQuery({ as, at: turn })}`}>an earlier run</Link>. {!as && changes.join(" ")}
    </span>
  );
}

function Unseen({ actor }: { actor: string }): ReactNode {
  return (
    <Empty title={`This page shows more than ${actor} could know.`}>
      <SeeEverything />
    </Empty>
  );
}
