import type { ReactNode } from "react";
import type { RunEstimate } from "../../app/estimate.js";
import { capitalised, describeSpend, describeWait } from "./words.js";

interface CostProps {
  readonly estimate?: RunEstimate;
  /** What the figures are of, such as "in all". */
  readonly of?: string;
  readonly children?: ReactNode;
}

/** What pressing the button beside it is expected to take. */
export function Cost({ estimate, of = "in all", children }: CostProps): ReactNode {
  if (!estimate || estimate.requests === 0) return null;
  return (
    <small className="cost">
      <b>
        {capitalised(describeWait(estimate.seconds))} {of}.
      </b>{" "}
      Roughly {describeSpend(estimate)}. {children}
    </small>
  );
}
