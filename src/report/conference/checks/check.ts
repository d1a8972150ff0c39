import type { Finding } from "../finding.js";

/** `unknown` means that the log holds too little to tell. */
export type Result = "passed" | "failed" | "unknown";

export interface Check {
  /** Stable, for programs. */
  readonly id: string;
  /** What must be true to pass. */
  readonly claim: string;
  readonly result: Result;
  readonly evidence: readonly Finding[];
}

export interface Checklist {
  readonly title: string;
  /** Failed if any check failed; else unknown if any is; else passed. */
  readonly result: Result;
  readonly checks: readonly Check[];
}

export const RESULT_WORDS: Readonly<Record<Result, string>> = {
  passed: "Passed",
  failed: "Failed",
  unknown: "Cannot tell",
};

export function checklist(title: string, checks: readonly Check[]): Checklist {
  const worst = (["failed", "unknown"] as const).find((result) => checks.some((check) => check.result === result));
  return { title, result: worst ?? "passed", checks };
}

export function cannotTell(id: string, claim: string, why: string): Check {
  return { id, claim, result: "unknown", evidence: [{ text: why }] };
}

export function verdict(id: string, claim: string, passed: boolean, evidence: readonly Finding[]): Check {
  return { id, claim, result: passed ? "passed" : "failed", evidence };
}
