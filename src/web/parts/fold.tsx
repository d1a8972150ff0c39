import { type ReactNode, useState } from "react";

interface FoldProps {
  readonly summary: ReactNode;
  /** Opens it, as when it holds an error. It then stays open until the reader closes it. */
  readonly reveal?: boolean;
  readonly children: ReactNode;
}

/** Draws nothing of what it holds while it is closed. */
export function Fold({ summary, reveal, children }: FoldProps): ReactNode {
  const [{ open, revealed }, setState] = useState({ open: !!reveal, revealed: !!reveal });
  if (!!reveal !== revealed) setState({ open: open || !!reveal, revealed: !!reveal });
  return (
    <details
      open={open}
      onToggle={({ currentTarget, target }) =>
        target === currentTarget && setState({ open: currentTarget.open, revealed })
      }
    >
      <summary>{summary}</summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
