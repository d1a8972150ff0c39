import type { ReactNode } from "react";

/** Lines that were written for a terminal: those that begin with a dash are the items of a list. */
export function Prose({ lines }: { lines: readonly string[] }): ReactNode {
  const filled = lines.flatMap((line) => line.split("\n")).filter((line) => line.trim() !== "");
  return (
    <div className="prose">
      {filled.map((line, at) => (
        <p key={at} className={/^\s*- /.test(line) ? "item" : /^\s/.test(line) ? "indented" : undefined}>
          {line.replace(/^\s*(- )?/, "")}
        </p>
      ))}
    </div>
  );
}
