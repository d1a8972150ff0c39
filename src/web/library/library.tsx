import { keepPreviousData, type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import type { LibraryItem, LibraryKind } from "../../app/library/list.js";
import { ask } from "../api/request.js";
import { SAVES } from "../editor/saving/sessions.js";
import { changeQuery, describeQuery, useQueryString } from "../parts/address.js";
import { TextField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { Empty, Loaded } from "../parts/states.js";
import { count } from "../parts/words.js";
import { Rows } from "./rows.js";

const [FIRST, MOST] = [100, 10_000];
const RECENT = 4;
const RUNNING_MILLISECONDS = 3000;

const FILTERS: readonly (readonly [kind: LibraryKind | undefined, words: string])[] = [
  [undefined, "All"],
  ["brief", "Briefs"],
  ["scenario", "Scenarios"],
  ["run", "Runs"],
  ["study", "Studies"],
];

function useLibrary(limit: number, find?: string | null, kind?: LibraryKind): UseQueryResult<LibraryItem[]> {
  const query = describeQuery({ limit: String(limit), find, kind });
  const queries = useQueryClient();
  // An edit may be saved after its page has been left.
  useEffect(() => {
    const saves = new BroadcastChannel(SAVES);
    saves.onmessage = () => queries.invalidateQueries({ queryKey: ["/library"] });
    return () => saves.close();
  }, [queries]);
  return useQuery({
    queryKey: ["/library", query],
    queryFn: ({ signal }) => ask<LibraryItem[]>(`/library${query}`, { signal }),
    placeholderData: keepPreviousData,
    // Another tab may have changed it.
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) => !!state.data?.some(({ status }) => status === "running") && RUNNING_MILLISECONDS,
  });
}

export function LibraryPage(): ReactNode {
  const { find, kind: asked } = useQueryString();
  const [kind] = FILTERS.find(([each]) => each === asked) ?? [];
  const [limit, setLimit] = useState(FIRST);
  const query = useLibrary(limit, find, kind);
  const isNarrowed = !!find || kind !== undefined;
  return (
    <Page title="Library" lead="Your briefs, scenarios, runs and studies, kept on the server." narrow>
      <div className="stack library">
        <div className="line">
          <TextField
            bare
            type="search"
            maxLength={500}
            label="Search the library"
            placeholder="Search the library"
            value={find ?? ""}
            onChange={(find) => changeQuery({ find }, { replace: true })}
          />
          <Link href="/scenario" className="button">
            <Plus /> New scenario
          </Link>
        </div>
        <fieldset className="segments" aria-label="Show">
          {FILTERS.map(([each, words]) => (
            <button key={words} type="button" aria-pressed={kind === each} onClick={() => changeQuery({ kind: each })}>
              {words}
            </button>
          ))}
        </fieldset>
        <p className="unseen" role="status">
          {isNarrowed && query.data && `${count(query.data.length, "item")} found`}
        </p>
        <Loaded query={query}>
          {(items) => {
            if (items.length > 0) return <Rows editable items={items} />;
            if (isNarrowed) return <Empty title="Nothing here matches that." />;
            return (
              <Empty title="Your library is empty.">
                <Link href="/">Prepare for a meeting</Link>, or <Link href="/rehearse">rehearse a decision</Link>.
              </Empty>
            );
          }}
        </Loaded>
        {limit === FIRST && query.data?.length === FIRST && (
          <button type="button" className="button" onClick={() => setLimit(MOST)}>
            Show older ones
          </button>
        )}
      </div>
    </Page>
  );
}

/** The last few things that the user has worked on, if there are any. */
export function RecentWork(): ReactNode {
  const { data: items = [] } = useLibrary(RECENT);
  if (items.length === 0) return null;
  return (
    <section>
      <div className="row spread">
        <h2>Recent</h2>
        <Link href="/library">Your library</Link>
      </div>
      <Rows items={items} />
    </section>
  );
}
