import type { Block, Marked, Section } from "../../../../../report/blocks.js";
import { list } from "../../../../../report/prose.js";
import type { CheckGrade, Checklist, ChecklistItem } from "../../checks/check.js";
import type { Trust } from "../../checks/trust.js";
import { citeFinding, listFindings } from "../evidence.js";

const MARKS: Readonly<Record<CheckGrade, Marked>> = {
  passed: { tone: "passed", text: "Passed" },
  failed: { tone: "failed", text: "Failed" },
  unknown: { tone: "unknown", text: "Cannot tell" },
};

export function buildTrustSection({ verdict, caveats }: Trust, checklists: readonly Checklist[]): Section {
  const tiles = checklists.map(({ title, result }) => [
    { link: title, href: `#${title.toLowerCase()}` },
    " ",
    MARKS[result],
  ]);
  return {
    id: "trust",
    kicker: "How far to trust it",
    heading: verdict,
    blocks: [{ kind: "tiles", tiles, boxed: true }, listFindings(caveats)],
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
