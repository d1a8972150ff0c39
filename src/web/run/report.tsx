import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import type { Refreshing } from "../api/queries.js";
import { Downloads, Embedded, useReport } from "../parts/artifacts.js";
import { Prose } from "../parts/prose.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Empty, Loaded, Notice } from "../parts/states.js";

/** The protocol's own view of its outcome, or else its report's page, or else its summary. */
export function Report({ run, refreshing }: { run: RunDetail; refreshing: Refreshing }): ReactNode {
  const { id, protocol, status, outcome, traits } = run;
  const own = useProtocolView(protocol).report;
  const page = own ? undefined : traits.reportPage;
  const { html, listing } = useReport({ id, ...refreshing }, page);
  const differences = listing.data?.differences;

  function renderBody(): ReactNode {
    if (page) return <Loaded query={html}>{(text) => <Embedded html={text} />}</Loaded>;
    if (!own) return <Loaded query={listing}>{({ summary }) => <Prose lines={summary} />}</Loaded>;
    return outcome ? (
      <own.Outcome outcome={outcome} />
    ) : (
      <Empty title={`The ${own.name} is written when the run ends.`} />
    );
  }
  return (
    <div className="split report">
      <div className="stack">
        {status !== "finished" && !own && (
          <Notice>The run has not finished. This is the report so far, and it follows the run.</Notice>
        )}
        {differences && (
          <section className="card stack">
            <h2>Beside the earlier run</h2>
            <Prose lines={differences} />
          </section>
        )}
        {renderBody()}
      </div>
      <Downloads id={id} listing={listing} />
    </div>
  );
}
