import type { Finding } from "../findings/finding.js";

/** `unknown` means that the log holds too little to tell. */
export type CheckGrade = "passed" | "failed" | "unknown";

export interface ChecklistItem {
  /** Stable, for programs. */
  readonly id: string;
  /** What must be true to pass. */
  readonly claim: string;
  readonly result: CheckGrade;
  readonly evidence: readonly Finding[];
}

export interface Checklist {
  readonly title: string;
  /** Failed if any check failed; else unknown if any is; else passed. */
  readonly result: CheckGrade;
  readonly checks: readonly ChecklistItem[];
}

export function buildChecklist(title: string, checks: readonly ChecklistItem[]): Checklist {
  const worst = (["failed", "unknown"] as const).find((result) => checks.some((check) => check.result === result));
  return { title, result: worst ?? "passed", checks };
}

export function cannotTell(id: string, claim: string, why: string): ChecklistItem {
  return { id, claim, result: "unknown", evidence: [{ text: why }] };
}

export function gradeCheck(id: string, claim: string, passed: boolean, evidence: readonly Finding[]): ChecklistItem {
  return { id, claim, result: passed ? "passed" : "failed", evidence };
}
