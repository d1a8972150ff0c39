import { groupBy } from "../../../../../core/groups.js";
import { capitalised } from "../../../../../core/language.js";
import type { Overridden } from "../../../../../mind/events.js";
import { type Block, type Marked, present, type Section } from "../../../../../report/blocks.js";
import { figure, list } from "../../../../../report/prose.js";
import type { CheckGrade, Checklist, ChecklistItem } from "../../checks/check.js";
import type { Trust } from "../../checks/trust.js";
import { citeFinding, listFindings } from "../evidence.js";

const MARKS: Readonly<Record<CheckGrade, Marked>> = {
  passed: { tone: "passed", text: "Passed" },
  failed: { tone: "failed", text: "Failed" },
  unknown: { tone: "unknown", text: "Cannot tell" },
};

const FATES = ["sent back", "dropped", "replaced"] as const;

function buildOverridesTable(overrides: readonly Overridden[]): Block {
  const buildRow = (name: string, all: readonly Overridden[]): string[] => [
    name,
    ...FATES.map((fate) => figure(all.filter((each) => each.fate === fate).length)),
  ];
  return {
    kind: "table",
    columns: ["What code overrode", ...FATES.map(capitalised)],
    rows: [...groupBy(overrides, ({ what }) => what)].map(([what, all]) => buildRow(capitalised(what), all)),
    total: buildRow("In all", overrides),
    figures: true,
  };
}

/** A public log has no `overrides`. */
export function buildTrustSection(
  { verdict, caveats }: Trust,
  checklists: readonly Checklist[],
  overrides: readonly Overridden[],
): Section {
  const tiles = checklists.map(({ title, result }) => [
    { link: title, href: `#${title.toLowerCase()}` },
    " ",
    MARKS[result],
  ]);
  return {
    id: "trust",
    kicker: "How far to trust it",
    heading: verdict,
    blocks: present({ kind: "tiles", tiles, boxed: true }, listFindings(caveats), buildOverridesTable(overrides)),
  };
}

function buildCheck({ claim, result, evidence }: ChecklistItem): Block {
  return { kind: "check", result: MARKS[result], claim, evidence: evidence.map((finding) => citeFinding(finding)) };
}

export function buildChecksSection(checklists: readonly Checklist[]): Section {
  const results = checklists.flatMap(({ checks }) => checks.map(({ result }) => result));
  const tally = (wanted: CheckGrade): number => results.filter((result) => result === wanted).length;
  const parts = [
    `${tally("passed")} of ${results.length} checks passed`,
    ...(tally("failed") > 0 ? [`${tally("failed")} failed`] : []),
    ...(tally("unknown") > 0 ? [`${tally("unknown")} cannot tell`] : []),
  ];
  return {
    id: "checks",
    kicker: "Checklists, computed from the log",
    heading: list(parts),
    blocks: checklists.flatMap(({ title, checks }): Block[] => [
      { kind: "heading", text: title, id: title.toLowerCase() },
      ...checks.map(buildCheck),
    ]),
  };
}
