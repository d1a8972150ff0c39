import { capitalised } from "../../../core/language.js";
import type { IntervalRow } from "../../../drawings/intervals.js";
import { aside, type Cell, present, type Section, text } from "../../../report/blocks.js";
import { count, figure, list, quoted } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { type Comparison, findComparison, type Shift } from "../../findings/comparison.js";
import { formatArmName, formatShareOfTotal, formatSigned, roundBounds } from "../../findings/figures.js";
import { markVerdict } from "./verdict.js";

interface Compared {
  readonly arm: ArmRecord;
  readonly comparison: Comparison | null;
}

/** With fewer, the sign test cannot find a change even if every seed shows it. */
const FEWEST_PAIRS = 6;
const TICKS = [-100, -50, 0, 50, 100].map((at) => ({ at: at / 100, label: formatSigned(at) }));

export function listAlternatives([first, ...rest]: readonly ArmRecord[]): Compared[] {
  return rest
    .filter(({ kind }) => kind === "variant" || kind === "model")
    .map((arm) => ({ arm, comparison: first ? findComparison(first, arm) : null }));
}

function describeShift({ difference: { before, after, pairs } }: Shift): string {
  return `${figure(after)} of ${count(pairs, "run")} instead of ${figure(before)}`;
}

/** What clearly changed, in words; null if nothing did. */
export function findChange(comparison: Comparison | null): string | null {
  if (comparison?.ending.clear) return `${comparison.ending.words} came in ${describeShift(comparison.ending)}`;
  return comparison?.term?.clear ? `${quoted(comparison.term.words)} came in ${describeShift(comparison.term)}` : null;
}

function toPlotRow({ arm, comparison }: Compared): IntervalRow[] {
  if (!comparison) return [];
  const { difference, clear } = comparison.ending;
  const range = roundBounds(difference).map(formatSigned).join(" to ");
  return [
    {
      label: formatArmName(arm),
      ...difference,
      figure: formatSigned(Math.round(100 * difference.value)),
      range,
      strong: clear,
    },
  ];
}

function toShiftCell(shift: Shift, words: string): Cell {
  const { before, after } = shift.difference;
  if (before === after) return { text: words, note: `${figure(before)} in both` };
  return {
    text: words,
    note: `${figure(before)} → ${figure(after)}, ${shift.clear ? "a clear change" : "could be chance"}`,
  };
}

function toTableRow({ arm, comparison }: Compared): Cell[] {
  if (!comparison) return [formatArmName(arm), "No seed finished in both", "–", "–", markVerdict(arm)];
  const { ending, term, otherResult } = comparison;
  return [
    formatArmName(arm),
    formatShareOfTotal(otherResult),
    toShiftCell(ending, capitalised(ending.words)),
    term ? toShiftCell(term, term.words) : "None",
    markVerdict(arm),
  ];
}

function writeHeading(alternatives: readonly Compared[], noun: string): string {
  if (alternatives.every(({ comparison }) => !comparison)) return "There are no finished runs to compare yet";
  const changed = alternatives.filter(({ comparison }) => findChange(comparison));
  const [only] = changed;
  if (alternatives.every(({ comparison }) => (comparison?.pairs ?? 0) < FEWEST_PAIRS))
    return `There are too few runs to tell whether a ${noun} changes the result`;
  if (!only) return `No ${noun} clearly changed the result`;
  const where = ({ arm }: Compared): string => (arm.kind === "model" ? arm.name : quoted(arm.name));
  if (changed.length === 1) return `With ${where(only)}, ${findChange(only.comparison)}`;
  return `${list(changed.map(where), 3)} each changed the result`;
}

export function buildVariantsSection(alternatives: readonly Compared[]): Section | null {
  if (alternatives.length === 0) return null;
  const kinds = [...new Set(alternatives.map(({ arm }) => arm.kind))];
  const usual = alternatives.find(({ comparison }) => comparison)?.comparison?.ending.words;
  const title = `Change in the share of runs that end in ${usual}, in percentage points`;
  const columns = ["Compared", "Seeds with another result", "Runs by ending", "Largest change in terms", "Verdict"];
  return {
    id: "variants",
    kicker: capitalised(list(kinds.map((kind) => `${kind}s`))),
    heading: writeHeading(alternatives, kinds.join(" or ")),
    blocks: present(
      text("Each was played on the same seeds as the scenario, and is compared with it seed by seed."),
      usual !== undefined && {
        kind: "intervals",
        column: "Change",
        plot: { ticks: TICKS, groups: [{ title, rows: alternatives.flatMap(toPlotRow) }] },
      },
      { kind: "table", columns, rows: alternatives.map(toTableRow) },
      aside(
        "A change is called clear when a sign test on the paired seeds gives p below 0.05, allowing for the number of options looked at. One that could be chance may still be real: more runs would tell.",
      ),
    ),
  };
}
