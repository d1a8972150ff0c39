import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Negotiation } from "../../core/negotiation.js";
import type { Stop, Store } from "../../core/store.js";
import { mayKnow } from "../../core/view.js";
import { suggestion } from "../../scenario/file/names.js";
import { quoted } from "../../scenario/file/problem.js";
import { readShownRun } from "../background/pending.js";
import { getRunDescriptor } from "../jobs.js";
import type { Run } from "../result.js";
import { openScenes } from "./scene.js";

/** With no actor, everything is seen. */
export function filterKnown(actor: string | undefined, events: readonly Logged[]): readonly Logged[] {
  return actor === undefined ? events : events.filter((event) => mayKnow(actor, event));
}

/** A mistyped name would otherwise be shown the public events, as if that were all it knew. */
export async function checkActor(store: Store, id: string, actor: string): Promise<void> {
  const log = await store.log(id);
  const audiences = log.flatMap(({ audience }) => (audience === "all" ? [] : (audience ?? [])));
  if (audiences.includes(actor)) return;
  // An actor may have a seat and no event of its own yet.
  const { board } = (await openScenes((await store.run(id)).protocol, undefined))(log, Infinity);
  const names = [...new Set([...audiences, ...board.seats.map(({ name }) => name)])];
  if (names.includes(actor)) return;
  const remedy = names.length > 0 ? suggestion(actor, names) : "Wait until the actors have their cards.";
  throw new DissensusError("input.name", `${quoted(actor)} has no view of this run.`, remedy);
}

/** These say nothing of what any actor did. Another reason may, as when it names a team whose order is held. */
const OPEN_STOPS = ["run.interrupted", "budget.spent"];

const UNSEEN_STOP: Stop = {
  code: "run.unseen",
  reason: "The run has stopped, and the reason is no part of this view.",
  remedy: "See it as everyone to learn why.",
};

/** An actor's view keeps the status and the cost, which are the operator's own, and not the outcome, which is of the whole log. */
export async function readRunAs(store: Store, id: string, actor: string | undefined): Promise<Run> {
  const run = await readShownRun(store, id);
  if (actor === undefined) return run;
  const narrow = (stop: Stop): Stop => (OPEN_STOPS.includes(stop.code) ? stop : UNSEEN_STOP);
  const { pause, failure } = run;
  return {
    ...run,
    outcome: null,
    ...(pause && { pause: narrow(pause) }),
    ...(failure && { failure: narrow(failure) }),
  };
}

export async function getNegotiation(store: Store, id: string, actor: string | undefined): Promise<Negotiation> {
  const { protocol } = await store.run(id);
  const negotiation = (await getRunDescriptor(protocol)).view?.negotiation?.(filterKnown(actor, await store.log(id)));
  if (negotiation) return negotiation;
  throw new DissensusError("input.protocol", `A ${protocol} has no offers or drafts.`, "Read its transcript instead.");
}
