import type { Rider } from "../../moves/move.js";
import { listMoves } from "../../rules/events.js";
import type { ConferenceLog } from "./log.js";

/** A rider, with what became of it. */
export interface ReportedRider extends Rider {
  /** The speech that proposed it. The chair's own have none. */
  readonly speech?: number;
  /** Those who said that they would sign with it, when the package on the table lacked it. */
  readonly conditionOf: readonly string[];
  /** `tabled`: the last package has it. `dropped`: an earlier one had. `ignored`: none had. */
  readonly fate: "tabled" | "withdrawn" | "dropped" | "ignored";
}

/** In direct talks, `tablers` are those whose offer becomes the package on the table. */
export function traceRiders(log: ConferenceLog, tablers: readonly string[]): ReportedRider[] {
  const riders = new Map<string, ReportedRider>();
  let speech = 0;

  function update(id: string, change: (rider: ReportedRider) => Partial<ReportedRider>): void {
    const rider = riders.get(id);
    if (rider) riders.set(id, { ...rider, ...change(rider) });
  }

  function table(ids: readonly string[] = []): void {
    for (const id of riders.keys()) {
      update(id, ({ fate }) => ({ fate: ids.includes(id) ? "tabled" : fate === "tabled" ? "dropped" : fate }));
    }
  }

  function demand(actor: string, ids: readonly string[] = []): void {
    for (const id of ids) {
      update(id, ({ fate, conditionOf }) =>
        fate === "tabled" ? {} : { conditionOf: [...new Set([...conditionOf, actor])] },
      );
    }
  }

  for (const event of log) {
    if (event.type === "polled") demand(event.actor, event.insteadRiders);
    if (event.type === "counted") table(event.riders);
    if (event.type === "chaired" && "package" in event.move) {
      for (const rider of event.move.adds ?? []) riders.set(rider.id, { ...rider, conditionOf: [], fate: "ignored" });
      if (event.move.riders) table(event.move.riders);
    }
    if (event.type !== "spoke") continue;
    speech += 1;
    const { actor } = event;
    for (const move of listMoves(event)) {
      if (move.kind === "rider") riders.set(move.id, { ...move, actor, speech, conditionOf: [], fate: "ignored" });
      if (move.kind === "withdraw" && "rider" in move) update(move.rider, () => ({ fate: "withdrawn" }));
      if (move.kind !== "offer") continue;
      demand(actor, move.gains);
      if (tablers.includes(actor) && (move.changes.length > 0 || move.gains || move.drops)) table(move.riders);
    }
  }
  return [...riders.values()];
}
