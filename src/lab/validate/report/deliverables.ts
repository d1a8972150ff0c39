import type { Deliverable } from "../../../core/descriptor.js";
import { capitalised } from "../../../core/language.js";
import { aside, present, type Report, type Section, text } from "../../../report/blocks.js";
import { count, excerpt, figure, list } from "../../../report/prose.js";
import { formatRange, formatShareOfTotal, SHARE_TICKS, shareCell, shareRow } from "../../findings/figures.js";
import { renderFiles } from "../../findings/files.js";
import type { Reasons } from "../reasons.js";
import type { Figures, Validation } from "../validation.js";
import { decimals, describeFinding, formatP } from "./words.js";

export const VALIDATION_FILES = ["validation.html", "validation.md"] as const;

const CHOICES_PLOTTED = 60;

const realName = ({ kind }: Validation): string => (kind === "human data" ? "People" : "Other model");
const variantName = (name: string): string => name || "The scenario";

function describeError({ error, floor, uniform, noModel, p }: Figures): string {
  const baseline = noModel === null ? "" : `, and the scenario with no model ${decimals(noModel)}`;
  return `The error is ${decimals(error)} (${formatP(p)}). A perfect simulator would score about ${decimals(floor)}, choosing at random ${decimals(uniform)}${baseline}.`;
}

function describeSpread({ spread: { simulated, real } }: Figures): string {
  return `Spread: two simulated rows differ on ${decimals(simulated, 2)} topics, and two real ones on ${decimals(real, 2)}.`;
}

function writeHeadline(validation: Validation): string {
  return `Beside ${count(validation.real, "row")} of ${validation.kind === "human data" ? "human data" : "another model’s decisions"}, ${describeFinding(validation)}`;
}

function describeUnmatched({ unmatched, undecided }: Validation): string[] {
  return [
    unmatched.length > 0 && `Left out, since only one side has them: ${list(unmatched.map(variantName), 8)}.`,
    undecided > 0 &&
      `Left out: ${count(undecided, "simulated row")} that decided none of these topics. Map a column to "ending" to compare deals.`,
  ].filter((line) => line !== false);
}

function buildErrorSection(validation: Validation): Section {
  const rows = [{ ...validation, name: "All" }, ...validation.variants].map((each) => [
    variantName(each.name),
    `${figure(each.simulated)} / ${figure(each.real)}`,
    { text: decimals(each.error), note: formatP(each.p) },
    ...[each.floor, each.uniform, each.noModel].map((value) => decimals(value)),
    `${decimals(each.spread.simulated, 2)} / ${decimals(each.spread.real, 2)}`,
  ]);
  return {
    id: "error",
    kicker: "Error, floor and baselines",
    heading: `On the average topic, the two sides are ${(100 * validation.error).toFixed(1)} points apart`,
    blocks: present(
      {
        kind: "table",
        figures: true,
        columns: [
          "Variant",
          "Rows, simulated / real",
          "Error",
          "Floor",
          "At random",
          "No model",
          "Spread, simulated / real",
        ],
        rows,
      },
      ...describeUnmatched(validation).map(text),
      aside(
        "Error is the share of answers that would have to change for the frequencies to match; on a range, how far along it they would move. The floor is what a perfect simulator would score with so few rows. Spread is the number of topics on which two rows differ. p is from shuffling whole groups between the two sides; with many variants, some small ones come by chance.",
      ),
      validation.noModel === null && aside("For the baseline with no model, make the study with --controls none."),
    ),
  };
}

function buildChoicesSection(validation: Validation): Section {
  const gap = ({ simulated, real }: Validation["frequencies"][number]): number =>
    Math.abs(simulated.value - real.value);
  const widest = validation.frequencies.toSorted((a, b) => gap(b) - gap(a));
  const title = ({ question, option }: Validation["frequencies"][number]): string =>
    `${question} ${/\?$/.test(question) ? "" : "· "}${option}`;
  const shown = validation.frequencies.filter((each) => widest.indexOf(each) < CHOICES_PLOTTED);
  const groups = shown.map((each) => ({
    title: title(each),
    rows: [shareRow("Simulated", each.simulated, true), shareRow(realName(validation), each.real)],
  }));
  return {
    id: "choices",
    kicker: "Choice by choice",
    heading: widest[0]
      ? `The widest gap is ${Math.round(100 * gap(widest[0]))} points, on “${excerpt(title(widest[0]), 100)}”`
      : "Nothing was chosen",
    blocks: present(
      { kind: "intervals", column: "Chosen", plot: { ticks: SHARE_TICKS, groups } },
      widest.length > shown.length && aside(`These are the ${CHOICES_PLOTTED} widest gaps of ${widest.length}.`),
    ),
  };
}

function buildMeasuresSection(validation: Validation): Section | null {
  const rows = [
    ...validation.shares.map(({ name, simulated, real }) => [name, shareCell(simulated), shareCell(real)]),
    ...validation.measures.map(({ name, simulated, real }) => [name, decimals(simulated), decimals(real)]),
  ];
  const blocks = present({
    kind: "table",
    figures: true,
    columns: ["Measure", "Simulated", realName(validation)],
    rows,
  });
  return rows.length > 0
    ? { id: "measures", kicker: "Other measures", heading: `${count(rows.length, "measure")}, side by side`, blocks }
    : null;
}

function buildReasonsSection({ explained, causes, unmatched }: Reasons): Section {
  const rows = causes.map(({ move, cause, nearest }) => [
    { text: excerpt(cause), note: `A cause of: ${move}` },
    nearest === null ? "None" : excerpt(nearest),
  ]);
  return {
    id: "reasons",
    kicker: "Causes and reasons",
    heading: `${count(causes.length, "cause")} in ${count(explained, "explained run")}, ${causes.filter(({ nearest }) => nearest).length} near a reason that was given`,
    blocks: present(
      { kind: "table", columns: ["Cause in the simulation", "The nearest reason given"], rows },
      unmatched.length > 0 && text("Reasons given that no cause is near:"),
      { kind: "list", items: unmatched.map((reason) => excerpt(reason)) },
      aside(
        "One decision a run was explained, by removing what its actor had heard. Nearness is shared English words, so read the pairs yourself.",
      ),
    ),
  };
}

export function buildValidationFiles(title: string, validation: Validation, reasons: Reasons | null): Deliverable[] {
  const report: Report = {
    opening: {
      kicker: `A validation against ${validation.kind}`,
      title,
      headline: writeHeadline(validation),
      detail: describeError(validation),
      trust: { tone: validation.different ? "failed" : "unknown", text: describeSpread(validation) },
      situation: `${capitalised(count(validation.simulated, "simulated row"))} beside ${validation.file}.`,
    },
    brief: [],
    sections: [
      buildErrorSection(validation),
      buildChoicesSection(validation),
      buildMeasuresSection(validation),
      reasons && buildReasonsSection(reasons),
    ].filter((section) => section !== null),
  };
  return renderFiles(VALIDATION_FILES, "validation", report);
}

export function summariseValidation(validation: Validation): string[] {
  const share = (each: Validation["shares"][number]["real"]): string =>
    `${formatShareOfTotal(each)} (${formatRange(each)})`;
  return [
    `${writeHeadline(validation)}.`,
    describeError(validation),
    describeSpread(validation),
    ...validation.shares.map(
      ({ name, simulated, real }) => `${name}: ${share(simulated)} simulated, ${share(real)} real.`,
    ),
    ...validation.variants.map(
      (each) =>
        `  ${variantName(each.name)}: error ${decimals(each.error)}, floor ${decimals(each.floor)}, ${formatP(each.p)}`,
    ),
    ...describeUnmatched(validation),
  ];
}
