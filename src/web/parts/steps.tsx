import { Check, Circle } from "lucide-react";
import type { ReactNode } from "react";

export interface Step {
  readonly title: string;
  /** What it has come to so far. */
  readonly found: readonly ReactNode[];
  readonly done: boolean;
}

/** Slow work in its order. The first step that is not done is the current one. */
export function Steps({ steps, running }: { steps: readonly Step[]; running: boolean }): ReactNode {
  const current = steps.findIndex(({ done }) => !done);
  return (
    <ol className="card steps" aria-live="polite">
      {steps.map(({ title, found, done }, at) => (
        <li key={title} aria-current={at === current ? "step" : undefined}>
          {done ? <Check /> : at === current && running ? <span className="spinner" /> : <Circle />}
          <div>
            <b>{title}</b>
            {found.map((text, index) => (
              <p key={index}>{text}</p>
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}
