import { capitalised } from "../../../core/language.js";
import { aside, type Cell, present, type Section, text } from "../../../report/blocks.js";
import { figure, percent, quoted } from "../../../report/prose.js";
import type { Control } from "../../controls/names.js";
import type { ArmRecord } from "../../findings/arm.js";
import { compareByChance, findComparison } from "../../findings/comparison.js";
import { computeShare } from "../../findings/estimates.js";
import {
  formatArmName,
  formatRange,
  formatRuns,
  formatShareOfTotal,
  NO_SPREAD,
  SHARE_TICKS,
  shareCell,
  shareRow,
} from "../../findings/figures.js";
import { buildOutcomes } from "../../findings/outcomes.js";
import { computeVitals, type Vitals } from "../../findings/vitals.js";
import type { StudyRecord } from "../record.js";
import { findChange } from "./variants.js";
import { markVerdict } from "./verdict.js";

const MEANINGS: ReadonlyMap<string, string> = new Map<Control, string>([
  ["plain", "An ordinary group chat"],
  ["masks", "One context writes every part"],
  ["alone", "No talk"],
  ["twins", "One card for every actor"],
  ["none", "No model"],
  ["no-memory", "Only the last speech is remembered"],
  ["no-traits", "One temperament for every actor"],
  ["no-trust", "Every speaker is believed alike"],
  ["no-framing", "No task is put as a challenge"],
  ["no-checks", "Rejected speeches stand"],
]);

const COLUMNS: readonly (readonly [name: string, meaning?: string])[] = [
  ["Played as"],
  ["Usual ending"],
  ["Positions left", "different options with a backer at the end, on the average question"],
  ["On own side", "speeches that a model, reading blind, placed on their speaker’s side"],
  ["Near-repeats", "speeches that mostly copy an earlier one"],
  ["Tokens", "of one run, a spoken one where there were any"],
  ["Minutes", "of one run"],
  ["Verdict", "of each configuration by itself"],
];

const APART = "Last positions that differ";

function toTallyCell(tally: Vitals["ownSide"]): Cell {
  return tally ? shareCell(computeShare(tally.count, tally.of)) : "–";
}

function formatMinutes(milliseconds: number): string {
  return milliseconds < 3000 ? "< 0.1" : (milliseconds / 60_000).toFixed(1);
}

function toRow(arm: ArmRecord, { distinct, ownSide, nearRepeats, tokens, milliseconds }: Vitals): Cell[] {
  const { endings } = buildOutcomes(arm);
  const [ending] = endings;
  return [
    arm.kind === "control" ? { text: arm.name, note: MEANINGS.get(arm.name) ?? "" } : formatArmName(arm),
    ending ? { text: capitalised(ending.words), note: formatShareOfTotal(ending.share) } : "–",
    distinct
      ? {
          text: distinct.value.toFixed(1),
          note: distinct.low === distinct.high ? NO_SPREAD : `${distinct.low.toFixed(1)}–${distinct.high.toFixed(1)}`,
        }
      : "–",
    toTallyCell(ownSide),
    toTallyCell(nearRepeats),
    !tokens ? "–" : figure(Math.round(tokens)),
    milliseconds === null ? "–" : formatMinutes(milliseconds),
    markVerdict(arm),
  ];
}

export function buildControlsSection(first: ArmRecord, arms: readonly ArmRecord[]): Section | null {
  const controls = arms.filter(({ kind }) => kind === "control").map((arm) => ({ arm, vitals: computeVitals(arm) }));
  if (controls.length === 0) return null;
  const own = computeVitals(first);
  const measured = controls.filter(({ vitals }) => vitals.distinct);
  const rival = measured.find(({ arm }) => arm.name === "plain") ?? measured[0];
  const heading =
    own.distinct && rival?.vitals.distinct
      ? `${formatArmName(first)} ended with ${own.distinct.value.toFixed(1)} positions a question, and ${quoted(rival.arm.name)} with ${rival.vitals.distinct.value.toFixed(1)}`
      : "The controls have no positions to compare yet";
  const rows = [toRow(first, own), ...controls.map(({ arm, vitals }) => toRow(arm, vitals))];
  const shown = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => rows.some((row) => row[at] !== "–"));
  return {
    id: "controls",
    kicker: "Controls",
    heading,
    blocks: present(
      text(
        "Each control removes one mechanism. More positions left is not better in itself: actors who cannot be moved keep theirs too, so read it beside the verdict.",
      ),
      { kind: "table", figures: true, columns: shown(COLUMNS).map(([name]) => name), rows: rows.map(shown) },
      aside(
        shown(COLUMNS)
          .flatMap(([name, meaning]) => (meaning ? [`${name}: ${meaning}.`] : []))
          .join(" "),
      ),
    ),
  };
}

/** How much of the result is the model's doing, and how much the authored numbers'. */
export function buildModelSection(first: ArmRecord, { arms, assumptions }: StudyRecord): Section | null {
  const none = arms.find(({ kind, name }) => kind === "control" && name === "none");
  if (first.latitude === null || (assumptions.length === 0 && !none)) return null;
  const section = { id: "model", kicker: "What the model changed" };
  const comparison = none && findComparison(none, first);
  if (!none || !comparison) {
    const next = none
      ? "No seed has finished both with the model and without it."
      : 'Study it with the control "none" to see what the authored numbers give by themselves.';
    return { ...section, heading: "It is not known how much of the result is the model’s doing", blocks: [text(next)] };
  }
  const chance = compareByChance(none);
  const group = (
    title: string,
    { otherEnding, otherResult, otherPositions: apart }: typeof comparison,
    strong: boolean,
  ) => ({
    title,
    rows: [
      shareRow("Another ending", otherEnding, strong),
      shareRow("Another ending, or other terms", otherResult, strong),
      ...(apart ? [{ label: APART, ...apart, figure: percent(apart.value), range: formatRange(apart), strong }] : []),
    ],
  });
  const change = findChange(comparison);
  const differed = comparison.otherResult.count > 0;
  return {
    ...section,
    heading: differed
      ? `Playing without the model gave another result on ${formatRuns(comparison.otherResult, "seed")}`
      : "Playing without the model gave the same result on every seed",
    blocks: present(
      differed &&
        text(
          change
            ? `It also shifted the results in one direction: with the model, ${change}.`
            : "It made no ending or option clearly more or less common.",
        ),
      {
        kind: "intervals",
        column: "Differed",
        plot: {
          ticks: SHARE_TICKS,
          groups: [
            group("With the model against without it, on the same seed", comparison, true),
            ...(chance ? [group("For scale: two seeds, both without a model", chance, false)] : []),
          ],
        },
      },
    ),
  };
}
