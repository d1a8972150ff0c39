import type { DraftedArgument, DraftedOptions, Party, Sourced } from "../../core/draft.js";

export type DraftEvent = { readonly audience: "all" } & (
  | { readonly type: "cast"; readonly parties: readonly Party[]; readonly situation: string; readonly title?: string }
  | { readonly type: "framed"; readonly questions: readonly Sourced[] }
  | { readonly type: "widened"; readonly parties: readonly Party[] }
  | ({ readonly type: "offered"; readonly topic: number } & DraftedOptions)
  | { readonly type: "argued"; readonly party: number; readonly arguments: readonly DraftedArgument[] }
  | { readonly type: "noted"; readonly text: string }
);

export const MOST_PARTIES = 12;

export function markInferred(text: string): Sourced {
  return { text, source: null };
}

export function noteIf(wanted: boolean, text: string): DraftEvent[] {
  return wanted ? [{ type: "noted", audience: "all", text }] : [];
}
