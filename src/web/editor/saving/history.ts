import type { ScenarioContent } from "../../../core/saved-scenarios.js";

export interface Edit {
  /** What happened, for a change that the user is told of. */
  readonly words?: string;
  /** The control that made it. */
  readonly place?: string;
  /** Keystrokes at one place are undone together, until there is a pause. */
  readonly isTyping?: boolean;
  /** It follows from the last edit, and is undone with it. */
  readonly isFollowUp?: boolean;
}

/** An edit, with what the scenario holds once it is undone or done again. */
export interface Step extends Edit {
  readonly content: ScenarioContent;
  readonly at: number;
}

export interface History {
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
}

export const NO_HISTORY: History = { undo: [], redo: [] };

const MOST_STEPS = 500;
const PAUSE_MILLISECONDS = 1500;

export function addStep({ undo, redo }: History, step: Step): History {
  const last = redo.length === 0 ? undo.at(-1) : undefined;
  const isSameBurst =
    last?.isTyping && step.isTyping && last.place === step.place && step.at - last.at < PAUSE_MILLISECONDS;
  if (last && (isSameBurst || step.isFollowUp)) return { undo: undo.with(-1, { ...last, at: step.at }), redo };
  return { undo: [...undo, step].slice(-MOST_STEPS), redo: [] };
}

/** Takes a step back or forward from `content`, if there is one. */
export function takeStep(
  history: History,
  way: keyof History,
  content: ScenarioContent,
): { step: Step; history: History } | undefined {
  const [step, back] = [history[way].at(-1), way === "undo" ? "redo" : "undo"] as const;
  if (!step) return undefined;
  const reverse = { place: step.place, content, at: step.at };
  return { step, history: { ...history, [way]: history[way].slice(0, -1), [back]: [...history[back], reverse] } };
}
