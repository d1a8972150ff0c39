import type { ReactNode } from "react";
import { Link } from "wouter";
import type { StudyDetail } from "../../app/service/studies.js";
import { groupBy } from "../../core/groups.js";
import { useGet } from "../api/queries.js";
import { useStream } from "../api/stream.js";
import { Downloads, Embedded, useReport } from "../parts/artifacts.js";
import { Page, Tab } from "../parts/frame.js";
import { Empty, Loaded, Progress } from "../parts/states.js";
import { capitalised, count, list, modelName } from "../parts/words.js";
import { Share } from "../run/chances.js";
import { Bar, Stopped } from "../run/steering.js";

type ShownArm = StudyDetail["arms"][number];

const TONES = { sound: "good", collapsed: "bad", rigid: "bad", noisy: "bad", unknown: "unsure" };

export function StudyPage({ id, tab }: { id: string; tab: string }): ReactNode {
  // Starting past the end of the log gives the status and the progress without any events.
  const { run, live, lost } = useStream(`/runs/${id}/events?from=${Number.MAX_SAFE_INTEGER}`);
  const query = useGet<StudyDetail>(`/studies/${id}`, {
    version: run?.status,
    refetchInterval: run?.status === "running" && 2000,
  });
  const study = query.data;
  if (!study) {
    return (
      <Page title="Study">
        <Loaded query={query} />
      </Page>
    );
  }
  const { arms, status, variant } = study;
  const [done, total] = [arms.flatMap(({ runs }) => runs).length, arms.reduce((sum, { planned }) => sum + planned, 0)];
  const counted = { task: `${done} of ${count(total, "run")} played`, done, total };
  const showsRuns = tab === "runs" || status === "running" || done === 0;
  return (
    <Page
      title={study.title}
      kicker={`Study${variant ? ` of the variant “${variant}”` : ""} · ${count(total, "run")} · ${list([...new Set(arms.map(({ model }) => modelName(model)))])}`}
    >
      <Bar run={run ?? study} lost={lost}>
        <Tab href={`/studies/${id}`}>Findings</Tab>
        <Tab href={`/studies/${id}/runs`}>Runs</Tab>
      </Bar>
      <div className="stack loose">
        {status === "running" && (
          <Progress
            progress={
              done < total ? (done === 0 && live.progress) || counted : { task: "Examining the runs for a verdict" }
            }
          />
        )}
        <Stopped run={run ?? study} />
        {showsRuns ? (
          <>
            <p className="hint">
              Runs that ended alike stand together. Each square opens the run of that seed, and the filled ones have
              speeches.
            </p>
            {arms.map((arm) => (
              <Runs key={`${arm.kind} ${arm.name}`} arm={arm} />
            ))}
          </>
        ) : (
          <Findings id={id} version={`${status} ${done}`} />
        )}
      </div>
    </Page>
  );
}

function Findings({ id, version }: { id: string; version: string }): ReactNode {
  const { html, listing } = useReport({ id, version }, "private/study.html");
  return (
    <div className="split report">
      <Loaded query={html}>{(page) => <Embedded html={page} />}</Loaded>
      <Downloads id={id} listing={listing} />
    </div>
  );
}

/** The runs of one arm, grouped by how they ended. */
function Runs({ arm: { label, verdict, runs, planned } }: { arm: ShownArm }): ReactNode {
  const groups = [...groupBy(runs, ({ ending, terms, holdouts }) => JSON.stringify([ending, terms, holdouts]))];
  groups.sort(([, a], [, b]) => b.length - a.length);
  return (
    <section className="stack" aria-label={label}>
      <div className="row">
        <h2>{capitalised(label)}</h2>
        {verdict !== "unknown" && <span className={`badge ${TONES[verdict]}`}>Verdict: {verdict}</span>}
        <small>
          {runs.length} of {count(planned, "run")}
        </small>
      </div>
      {runs.length === 0 ? (
        <Empty title="No run has ended yet." />
      ) : (
        <ul className="card endings">
          {groups.map(([key, same]) => (
            <li key={key}>
              <p className="figure">{same.length}</p>
              <div>
                <p className="strong">{capitalised(same[0]?.ending ?? "failed")}</p>
                <Share strong value={same.length / runs.length} />
                <p className="hint">{same[0]?.terms.join(" · ")}</p>
                {!!same[0]?.holdouts.length && <p className="hint">Against: {list(same[0].holdouts)}</p>}
              </div>
              <div className="seeds">
                {same.map(({ id, seed, silent }) => (
                  <Link
                    key={id}
                    href={`/runs/${id}${silent ? "/timeline" : ""}`}
                    className={silent ? "seed" : "seed spoken"}
                    aria-label={`Seed ${seed}${silent ? ", without speeches" : ""}`}
                  >
                    {seed}
                  </Link>
                ))}
              </div>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
