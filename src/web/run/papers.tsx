import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Papers } from "../../core/board.js";

export function PapersCard({ title, papers }: { title: string; papers: Papers }): ReactNode {
  if (papers.length === 0) return null;
  return (
    <section className="card stack papers" aria-label={title}>
      <h2 className="kicker">
        <Lock /> {title}
      </h2>
      {papers.map(({ heading, lines }, at) => (
        <div key={at}>
          <h3>{heading}</h3>
          {lines.map(({ text, figure }, index) => (
            <div key={index} className="entry">
              <p>{text}</p> {figure && <b>{figure}</b>}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}
