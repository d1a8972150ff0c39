import { groupBy } from "../../../core/groups.js";
import { findBargainingMistakes } from "./bargaining.js";
import type { Finding } from "./finding.js";
import { findDroppedPlan } from "./plan.js";
import type { Heard } from "./questions.js";
import { findSpeakingMistakes } from "./speaking.js";
import type { Play } from "./turns.js";

export interface RankedFinding extends Finding {
  readonly leads: boolean;
}

const LEADING_TURNS = 3;
/** A habit is plain from two cases of it. */
const MOST_OF_A_KIND = 2;

/** The person's mistakes by turn, the costliest turn first. */
export function rankMistakes(play: Play, heard: Heard): RankedFinding[] {
  // No turn can have cost more than was left on the table in the end.
  const left = play.best ? play.worth(play.best) - play.result : Number.NaN;
  const found = [...findBargainingMistakes(play, heard), ...findSpeakingMistakes(play, heard), ...findDroppedPlan(play)]
    .map((finding) => ({ ...finding, cost: Math.max(Math.min(finding.cost, left), 0) }))
    .sort((a, b) => (b.cost || 0) - (a.cost || 0));
  const kept = found.filter((each) => found.filter(({ kind }) => kind === each.kind).indexOf(each) < MOST_OF_A_KIND);
  return [...groupBy(kept, ({ turn }) => turn.number).values()].flatMap((findings, at) =>
    findings.map((finding) => ({ ...finding, leads: at < LEADING_TURNS })),
  );
}
