import { list } from "../../../../report/prose.js";
import type { Proceedings } from "../record/proceedings.js";
import type { ReportedRider } from "../record/riders.js";
import type { Finding } from "./finding.js";
import { describeRider } from "./naming.js";

const FATES: Readonly<Record<Exclude<ReportedRider["fate"], "tabled">, string>> = {
  withdrawn: "Withdrawn",
  dropped: "Dropped from a later package",
  ignored: "In no package",
};

/** The riders that the last package carries. */
export function listTabledRiders({ riders }: Proceedings): ReportedRider[] {
  return riders.filter(({ fate }) => fate === "tabled");
}

export function describeOrigin({ id, actor, conditionOf }: ReportedRider): string {
  if (conditionOf.length === 0) return `Rider ${id}, from ${actor}`;
  const others = conditionOf.filter((name) => name !== actor);
  const who = others.length === 0 ? ", who made it a condition" : `; a condition of ${list(conditionOf, 6)}`;
  return `Rider ${id}, from ${actor}${who}`;
}

/** Every rider that the last package lacks, with what became of it. */
export function listLostRiders({ riders }: Proceedings): Finding[] {
  return riders.flatMap((rider) => {
    if (rider.fate === "tabled") return [];
    const text = `${FATES[rider.fate]}: ${describeRider(rider)} ${describeOrigin(rider)}.`;
    return [{ text, speeches: rider.speech ? [rider.speech] : [] }];
  });
}

/** What parties gave their word to do. No vote adopted it. */
export function listPromises({ moves }: Proceedings): Finding[] {
  return moves.flatMap(({ actor, move, number }) =>
    move.kind === "promise" ? [{ text: `${actor}: ${move.words}`, speeches: [number] }] : [],
  );
}
