import { type Board, EMPTY_BOARD, type Papers, type PrivateNote } from "../../core/board.js";
import type { Event, Logged } from "../../core/event.js";
import type { Line } from "../../core/watcher.js";
import { getRunDescriptor } from "../jobs.js";

/** A run as a reader sees it: the lines that are new, and how things now stand. */
export interface RunScene {
  /** `seq` is that of the line's event. */
  readonly lines: readonly (Line & { readonly seq: number })[];
  /** The new private notes. `seq` is that of the line that they stand beside, or else of their step's last event. */
  readonly notes: readonly (PrivateNote & { readonly seq: number })[];
  readonly stage: string;
  readonly board: Board;
  /** The card of the actor whose view this is. */
  readonly papers: Papers;
  /** What has been sent to the run, such as news, and has not been heard yet. */
  readonly unheard: readonly string[];
}

function splitIntoSteps(events: readonly Logged[]): Logged[][] {
  const steps: Logged[][] = [];
  for (const event of events) {
    const last = steps.at(-1);
    if (last?.[0]?.step === event.step) last.push(event);
    else steps.push([event]);
  }
  return steps;
}

/**
 * Folds a log as it grows, and gives the scene after each addition. It is only ever given what its reader may know,
 * so no scene can hold more.
 */
export async function openScenes(
  protocol: string,
  actor: string | undefined,
): Promise<(events: readonly Logged[], from: number, inbox?: readonly Event[]) => RunScene> {
  const descriptor = await getRunDescriptor(protocol);
  const { view } = descriptor;
  const state = descriptor.protocol.initial();

  function readStep(step: readonly Logged[], from: number): Pick<RunScene, "lines" | "notes"> {
    const lines = step.flatMap((event) => {
      descriptor.protocol.fold(state, event);
      return event.seq < from ? [] : descriptor.lines(event, state).map((line) => ({ ...line, seq: event.seq }));
    });
    const unsent = step.filter(({ seq }) => seq >= from);
    const beside = lines.find(({ kind }) => kind === "speech") ?? lines.findLast(({ kind }) => kind === "note");
    const seq = (beside ?? step.at(-1))?.seq ?? 0;
    return { lines, notes: (view?.notes?.(unsent, state) ?? []).map((note) => ({ ...note, seq })) };
  }

  return (events, from, inbox = []) => {
    const steps = splitIntoSteps(events).map((step) => readStep(step, from));
    return {
      lines: steps.flatMap(({ lines }) => lines),
      notes: steps.flatMap(({ notes }) => notes),
      stage: descriptor.stage(state),
      board: view?.board(state) ?? EMPTY_BOARD,
      papers: actor === undefined ? [] : (view?.papers?.(state, actor) ?? []),
      unheard: inbox.flatMap((event) => descriptor.lines({ ...event, seq: -1, step: "" }, state)[0]?.text ?? []),
    };
  };
}
