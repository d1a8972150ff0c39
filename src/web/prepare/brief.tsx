import { Armchair, Download, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { PreparationDetail } from "../../app/service/preparations.js";
import type { Brief } from "../../lab/prepare/brief.js";
import type { Block, PlainReport } from "../../report/blocks.js";
import { useDownload } from "../parts/artifacts.js";
import { Fold } from "../parts/fold.js";
import { Failure } from "../parts/states.js";
import { Blocks } from "./blocks.js";
import { StepButton } from "./next-step.js";
import { SourceSheet } from "./source.js";

const FORMATS = { "brief.docx": "Word", "brief.html": "HTML", "brief.md": "Markdown" };

interface BriefProps {
  readonly preparation: PreparationDetail;
  readonly brief: Brief;
  readonly report: PlainReport;
  readonly evidence: readonly Block[];
}

export function BriefView({ preparation: { id, isDrafted }, brief, report, evidence }: BriefProps): ReactNode {
  const download = useDownload(id);
  // A model's brief leaves its method to the evidence, where it stands before the second heading.
  const method = evidence.slice(
    1,
    evidence.findIndex(({ kind }, at) => at > 0 && kind === "heading"),
  );
  return (
    <div className="split prepared">
      <aside className="side stack onwards" aria-label="Files and next steps">
        <div className="choices">
          <StepButton step="ask" />
          <StepButton step="propose" />
          {isDrafted && <StepButton step="correct" />}
          <Link className="button" href={`/preparations/${id}/seat`}>
            <Armchair /> Take the seat
          </Link>
        </div>
        <div>
          <div className="row formats">
            {Object.entries(FORMATS).map(([name, format]) => (
              <button key={name} type="button" className="button quiet" onClick={() => download.mutate(name)}>
                <Download aria-label="Download" /> {format}
              </button>
            ))}
          </div>
          <p className="hint private">
            <Lock /> Keep it from the other side.
          </p>
        </div>
        <Failure error={download.error} />
      </aside>
      <article className="brief" aria-label="Brief">
        <Blocks blocks={report.blocks} />
        {brief.writer === "model" && (
          <Fold summary={brief.labels.method}>
            <Blocks blocks={method} />
          </Fold>
        )}
      </article>
      <SourceSheet evidence={evidence} rehearsals={brief.rehearsals} />
    </div>
  );
}
