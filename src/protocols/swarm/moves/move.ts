import type { Snapshot } from "../../../core/sandbox.js";
import type { TaskBrief } from "../rules/events.js";
import type { TOOLS } from "../scenario/schema.js";
import type { Workbench } from "../workbench/workbench.js";

/** One move as an executor's reply asks for it. */
export interface ToolAction {
  /** The move's name in the table. */
  readonly tool: string;
  readonly argument: string;
  readonly blocks?: readonly string[];
}

/** The workspace while the actions of one reply are carried out. */
export interface ReplyState {
  readonly bench: Workbench;
  readonly actions: readonly ToolAction[];
  snapshot: Snapshot;
  /** New texts by path that are not yet in the snapshot. Null deletes a file. */
  readonly edits: Map<string, string | null>;
  /** What the moves have answered so far. */
  readonly answers: string[];
  /** The most characters in one answer. */
  readonly longestAnswer: number;
  /** Whether the model could have seen the whole of a file. */
  isVisible(path: string, text: string): boolean;
  lastRun?: { readonly before: Snapshot; readonly written: Snapshot };
}

/** Something that an executor can do. The prompt, the reader of replies and `perform` all work from this. */
export interface SwarmMove {
  /** How the prompt explains it. */
  readonly usage: string;
  /** What follows its name. A path must be inside the workspace, and a command may come in a fenced block. */
  readonly argument: "text" | "path" | "command";
  /** How many fenced blocks follow that. */
  readonly blocks?: number;
  /** The tool that the team's executors must have for it to be legal. */
  readonly needs?: (typeof TOOLS.executor)[number];
  /** Whether it adds to the reply's `edits`, or to its `answers`. */
  readonly adds?: "edits" | "answers";
  /** Carries it out, or says why it cannot be. */
  apply?(state: ReplyState, action: ToolAction): Promise<string | undefined>;
}

export function isLegal({ needs }: SwarmMove, { team }: TaskBrief): boolean {
  return needs === undefined || (team.tools.executor ?? []).includes(needs);
}
