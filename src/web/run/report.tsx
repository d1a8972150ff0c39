import { Info } from "lucide-react";
import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import type { DeliberationOutcome } from "../../protocols/deliberation/outcome.js";
import { useGet } from "../api/queries.js";
import { Downloads, Embedded } from "../parts/artifacts.js";
import { Prose } from "../parts/prose.js";
import { Empty, Loaded } from "../parts/states.js";
import { Memo } from "./memo.js";

export function Report({ run }: { run: RunDetail }): ReactNode {
  const { id, status: version, outcome } = run;
  const query = useGet<{ summary: string[]; artifacts: string[]; differences?: string[] }>(`/runs/${id}/artifacts`, {
    version,
  });
  function body({ summary, artifacts, differences }: NonNullable<typeof query.data>): ReactNode {
    if (run.protocol === "deliberation") {
      return outcome ? (
        <Memo outcome={outcome as DeliberationOutcome} />
      ) : (
        <Empty title="The memo is written when the run ends." />
      );
    }
    return (
      <>
        {version === "running" && (
          <div className="notice">
            <Info />
            <p>The run is still going on. This is the report so far.</p>
          </div>
        )}
        {differences && (
          <section className="card stack">
            <h2>How this fork went otherwise</h2>
            <Prose lines={differences} />
          </section>
        )}
        {artifacts.includes("report.html") ? (
          <Embedded id={id} name="report.html" version={version} />
        ) : (
          <Prose lines={summary} />
        )}
      </>
    );
  }
  return (
    <div className="split report">
      <div className="stack">
        <Loaded query={query}>{body}</Loaded>
      </div>
      <Downloads id={id} version={version} />
    </div>
  );
}
