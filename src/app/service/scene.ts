import { type Board, EMPTY_BOARD, type Papers } from "../../core/board.js";
import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Store } from "../../core/store.js";
import { mayKnow } from "../../core/view.js";
import type { Line } from "../../core/watcher.js";
import { suggestion } from "../../scenario/file/names.js";
import { quoted } from "../../scenario/file/problem.js";
import { getRunDescriptor } from "../jobs.js";

/** A run as a reader sees it: the lines that are new, and how things now stand. */
export interface RunScene {
  /** `seq` is that of the line's event. */
  readonly lines: readonly (Line & { readonly seq: number })[];
  readonly stage: string;
  readonly board: Board;
  /** The card of the actor whose view this is. */
  readonly papers: Papers;
}

/** With no actor, everything is seen. */
export function filterKnown(actor: string | undefined, events: readonly Logged[]): readonly Logged[] {
  return actor === undefined ? events : events.filter((event) => mayKnow(actor, event));
}

/**
 * Folds a log as it grows, and gives the scene after each addition. It is only ever given what its reader may know,
 * so no scene can hold more.
 */
export async function openScenes(
  protocol: string,
  actor: string | undefined,
): Promise<(events: readonly Logged[], from: number) => RunScene> {
  const descriptor = await getRunDescriptor(protocol);
  const state = descriptor.protocol.initial();
  return (events, from) => {
    const lines = events.flatMap((event) => {
      descriptor.protocol.fold(state, event);
      return event.seq < from ? [] : descriptor.lines(event, state).map((line) => ({ ...line, seq: event.seq }));
    });
    const papers = actor === undefined ? [] : (descriptor.view?.papers?.(state, actor) ?? []);
    return { lines, stage: descriptor.stage(state), board: descriptor.view?.board(state) ?? EMPTY_BOARD, papers };
  };
}

/** A mistyped name would otherwise be shown the public events, as if that were all it knew. */
export async function checkActor(store: Store, id: string, actor: string | undefined): Promise<void> {
  if (actor === undefined) return;
  const log = await store.log(id);
  const audiences = log.flatMap(({ audience }) => (audience === "all" ? [] : (audience ?? [])));
  if (audiences.includes(actor)) return;
  // An actor may have a seat and no event of its own yet.
  const { board } = (await openScenes((await store.run(id)).protocol, undefined))(log, Infinity);
  const names = [...new Set([...audiences, ...board.seats.flatMap(({ name, presides }) => (presides ? [] : name))])];
  if (names.includes(actor)) return;
  const remedy = names.length > 0 ? suggestion(actor, names) : "Wait until the actors have their cards.";
  throw new DissensusError("input.name", `${quoted(actor)} has no view of this run.`, remedy);
}
