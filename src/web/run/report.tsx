import { Info } from "lucide-react";
import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import type { DeliberationOutcome } from "../../protocols/deliberation/rules/outcome.js";
import { Downloads, Embedded, useReport } from "../parts/artifacts.js";
import { Prose } from "../parts/prose.js";
import { Empty, Loaded } from "../parts/states.js";
import { Memo } from "./memo.js";

/** The operator reads the whole report. Any other kind of run is shown by its summary. */
const PAGES = new Map([
  ["conference", "private/report.html"],
  ["wargame", "private/report.html"],
  ["swarm", "report.html"],
]);

export function Report({ run: { id, protocol, status, outcome } }: { run: RunDetail }): ReactNode {
  const hasPage = PAGES.has(protocol);
  const { html, listing } = useReport({ id, version: status }, PAGES.get(protocol));
  const differences = listing.data?.differences;

  function body(): ReactNode {
    if (hasPage) return <Loaded query={html}>{(page) => <Embedded html={page} />}</Loaded>;
    if (protocol !== "deliberation")
      return <Loaded query={listing}>{({ summary }) => <Prose lines={summary} />}</Loaded>;
    return outcome ? (
      <Memo outcome={outcome as DeliberationOutcome} />
    ) : (
      <Empty title="The memo is written when the run ends." />
    );
  }
  return (
    <div className="split report">
      <div className="stack">
        {status === "running" && hasPage && (
          <div className="notice">
            <Info />
            <p>The run is still going on. This is the report so far.</p>
          </div>
        )}
        {differences && (
          <section className="card stack">
            <h2>Beside the earlier run</h2>
            <Prose lines={differences} />
          </section>
        )}
        {body()}
      </div>
      <Downloads id={id} listing={listing} />
    </div>
  );
}
