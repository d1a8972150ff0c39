import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Run } from "../../app/result.js";
import type { ListedRun } from "../../app/service/runs.js";
import { useGet } from "../api/queries.js";
import { changeQuery, getAddress, useQueryString } from "../parts/address.js";
import { TextField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { Empty, Loaded, Status } from "../parts/states.js";
import { capitalised, formatDate } from "../parts/words.js";
import { DeleteButton } from "../run/delete.js";

const [FIRST, MOST] = [100, 10_000];

export function RunsPage(): ReactNode {
  const { find = "" } = useQueryString();
  const [all, setAll] = useState(false);
  const limit = all || find ? MOST : FIRST;
  const query = useGet<ListedRun[]>(`/runs?limit=${limit}`, {
    refetchInterval: ({ state }) => state.data?.some(({ status }) => status === "running") === true && 3000,
  });
  const matches = ({ id, title, protocol, status, hasPage }: ListedRun): boolean =>
    hasPage && `${title} ${protocol} ${status} ${id}`.toLowerCase().includes(find?.trim().toLowerCase() ?? "");
  return (
    <Page title="Runs" narrow>
      <div className="stack">
        <TextField
          bare
          type="search"
          label="Find a run"
          placeholder="Find by title, kind or status"
          value={find ?? ""}
          onChange={(find) => changeQuery({ find }, { replace: true })}
        />
        <Loaded query={query}>
          {(runs) => {
            if (runs.some(matches)) return <RunList deletable runs={runs.filter(matches)} />;
            if (find) return <Empty title="No run matches that." />;
            return (
              <Empty title="Nothing has been run yet.">
                <Link href="/">Prepare for a meeting</Link>, or <Link href="/rehearse">rehearse a decision</Link>.
              </Empty>
            );
          }}
        </Loaded>
        {limit === FIRST && query.data?.length === FIRST && (
          <button type="button" className="button" onClick={() => setAll(true)}>
            Show older runs
          </button>
        )}
      </div>
    </Page>
  );
}

export function RunList({ runs, deletable }: { runs: readonly Run[]; deletable?: boolean }): ReactNode {
  return (
    <ul className="card rows">
      {runs.map((run) => (
        <li key={run.id} className={deletable ? "deletable" : undefined}>
          <Link href={getAddress(run)}>
            <span className="grow">
              <b>{run.title}</b>
              <small>
                {capitalised(run.protocol)} · {formatDate(run.createdAt)}
              </small>
            </span>
            <Status status={run.status} pause={run.pause} />
          </Link>
          {deletable && <DeleteButton run={run} />}
        </li>
      ))}
    </ul>
  );
}
