import type { ReactNode } from "react";
import type { StudyEstimate } from "../../app/study/estimate.js";
import type { Checking } from "../api/queries.js";
import { Loading } from "../parts/states.js";
import { capitalised, count, describeSpend, describeWait } from "../parts/words.js";

/** An estimate is good to a factor of two, so a study that goes beyond that is not the one that was agreed to. */
export function findUsualLimit(checked?: StudyEstimate): number | undefined {
  return checked?.estimate.requests ? 2 * checked.estimate.requests : undefined;
}

export function StudyCost({
  check: { data, error },
  limit,
}: {
  check: Checking<StudyEstimate>;
  limit?: number;
}): ReactNode {
  if (!data) return !error && <Loading />;
  const { estimate, parts } = data;
  if (parts.length === 0) return <small>A baseline: the authored numbers, with template speech. No charge.</small>;
  return (
    <>
      <p className="figure">{capitalised(describeWait(estimate.seconds))} in all</p>
      <small>Roughly {describeSpend(estimate)}</small>
      <ul className="hint" aria-label="What it is made of">
        {parts.map(({ name, estimate }) => (
          <li key={name}>
            {name}: {count(estimate.requests, "request")}
          </li>
        ))}
      </ul>
      {limit !== undefined && <small>At {count(limit, "request")} it pauses, and asks you.</small>}
    </>
  );
}
