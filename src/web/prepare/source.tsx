import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import type { Rehearsal } from "../../core/advice.js";
import type { Block, SpeechBlock } from "../../report/blocks.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { Sheet } from "../parts/sheet.js";
import { capitalised } from "../parts/words.js";
import { Speech } from "../run/transcript.js";

interface SourceProps {
  readonly evidence: readonly Block[];
  readonly rehearsals: readonly Rehearsal[];
}

/** The speeches under each heading: the last headings are those of the rehearsals. */
function splitAtHeadings(evidence: readonly Block[]): SpeechBlock[][] {
  const sections: SpeechBlock[][] = [];
  for (const block of evidence) {
    if (block.kind === "heading") sections.push([]);
    if (block.kind === "speech") sections.at(-1)?.push(block);
  }
  return sections;
}

/** The source that the address names: a passage alone, or a turn within its rehearsal. */
export function SourceSheet({ evidence, rehearsals }: SourceProps): ReactNode {
  const { source } = useQueryString();
  const isCited = ({ number }: SpeechBlock): boolean => number === Number(source);
  const sections = splitAtHeadings(evidence);
  const at = sections.findIndex((speeches) => speeches.some(isCited));
  const played = at - (sections.length - rehearsals.length);
  const [speeches = [], rehearsal] = [sections[at], rehearsals[played]];
  const cited = speeches.find(isCited);
  const marked = useRef<HTMLDivElement>(null);
  // The sheet's own effect has opened it by now.
  useEffect(() => {
    if (source) marked.current?.scrollIntoView({ block: "center" });
  }, [source]);
  if (!cited) return null;
  return (
    <Sheet
      title={rehearsal ? `Rehearsal ${played + 1}, simulated` : `Source ${source}`}
      onClose={() => changeQuery({ source: null }, { replace: true })}
    >
      {rehearsal ? (
        <div>
          {speeches.map((speech, index) => (
            <div key={index} {...(speech === cited && { ref: marked, className: "cited", "aria-current": true })}>
              <Speech
                actor={speech.speaker}
                text={speech.text}
                aside={speech.direction.replace(/^rehearsal \d+, /, "")}
              >
                {speech === cited && <span className="badge">Source {source}</span>}
              </Speech>
            </div>
          ))}
          <Link href={`/runs/${rehearsal.id}`}>Open the whole rehearsal</Link>
        </div>
      ) : (
        <blockquote>
          <p className="serif">{cited.text}</p>
          <small>{capitalised(cited.speaker)}</small>
        </blockquote>
      )}
    </Sheet>
  );
}
