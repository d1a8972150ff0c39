import { inside, type Snapshot } from "../../../core/sandbox.js";
import { getBrief } from "../rules/state.js";
import type { SourceFile } from "../workbench/relevant-files.js";
import type { Workbench } from "../workbench/workbench.js";
import { isLegal, type ReplyState, type ToolAction } from "./move.js";
import { MOVES } from "./table.js";

/** What a reply's actions did to a snapshot. */
export interface Performed {
  readonly snapshot: Snapshot;
  readonly answers: readonly string[];
  /** Why an action could not be carried out. None of the reply's changes then stand. */
  readonly fault?: string;
}

const MOST_ACTIONS = 40;

/** Edits in a row are stored together, so that each mask means what it did when the model read the file. */
async function storeEdits(state: ReplyState): Promise<string | undefined> {
  const { bench, snapshot, edits } = state;
  if (edits.size === 0) return undefined;
  state.snapshot = await bench.files.write(snapshot, edits);
  const lost = (await bench.files.changed(snapshot, state.snapshot)).find((path) => !edits.has(path));
  edits.clear();
  return lost && `A file and a folder cannot have one name, and ${lost} is in the way.`;
}

async function performAction(state: ReplyState, action: ToolAction): Promise<string | undefined> {
  const move = MOVES[action.tool];
  if (!move || !isLegal(move, getBrief(state.bench.view)))
    return `You do not have the tool ${action.tool.toUpperCase()}.`;
  const clash = move.adds === "edits" ? undefined : await storeEdits(state);
  if (clash) return clash;
  const argument = move.argument === "path" ? inside(action.argument) : action.argument;
  if (argument === null) return `${action.argument} is outside the workspace.`;
  return move.apply?.(state, { ...action, argument });
}

/** Carries out actions in order. `room` is how many characters all of their answers may take. */
export async function perform(
  bench: Workbench,
  snapshot: Snapshot,
  actions: readonly ToolAction[],
  shown: readonly SourceFile[],
  room: number,
): Promise<Performed> {
  const answers: string[] = [];
  const longestAnswer = room / Math.max(1, actions.filter(({ tool }) => MOVES[tool]?.adds === "answers").length);
  const isVisible = (path: string, text: string): boolean =>
    text.length <= room || shown.some((source) => source.path === path);
  const state: ReplyState = { bench, actions, snapshot, edits: new Map(), answers, longestAnswer, isVisible };
  let fault = actions.length > MOST_ACTIONS ? `A reply may hold at most ${MOST_ACTIONS} actions.` : undefined;
  for (const action of actions) fault ||= await performAction(state, action);
  fault ||= await storeEdits(state);
  return { snapshot: fault ? snapshot : state.snapshot, answers, fault };
}
