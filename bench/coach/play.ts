import type { MistakeKind } from "../../src/core/coaching.js";
import type { ScriptLine } from "../../src/protocols/conference/coach/script.fixture.js";

/** The student's side of one bundled case. With no `planted` mistake, it is meant to be clean. */
export interface ScriptedPlay {
  readonly id: string;
  readonly scenario: "salary" | "roastery" | "coalition";
  readonly lines: readonly ScriptLine[];
  /** The kind, and the line that has it, counted from 0. */
  readonly planted?: { readonly kind: MistakeKind; readonly line: number };
  /** The others' patience, where a mistake needs them to stand still or to sign soon. */
  readonly patience?: number;
}

/** A clean play with some of its lines changed. A line that is `null` stays as it was. */
export function plant(
  clean: ScriptedPlay,
  kind: MistakeKind,
  line: number,
  changed: readonly (ScriptLine | null)[],
  patience?: number,
): ScriptedPlay {
  const lines = [...changed, ...clean.lines.slice(changed.length)].flatMap((each, at) => {
    const kept = each ?? clean.lines[at];
    return kept ? [kept] : [];
  });
  return { id: `${clean.id}/${kind}`, scenario: clean.scenario, lines, planted: { kind, line }, patience };
}
