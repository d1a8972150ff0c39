import { z } from "zod";
import type { Audience } from "../../../core/event.js";
import type { Access, Snapshot } from "../../../core/sandbox.js";
import type { Subtask, SwarmTeam } from "../scenario/schema.js";
import type { ProtectionRules } from "./protection.js";
import type { TestProgress, TestResult } from "./test-results.js";
import type { Trouble } from "./trouble.js";

/** What every member of the team knows of the request in hand. */
export interface TaskBrief extends ProtectionRules {
  /** 0 for the goal, then each follow-up. */
  readonly request: number;
  readonly goal: string;
  /** What has been asked for and done before. */
  readonly earlier: readonly string[];
  readonly setup?: string;
  readonly timeout: number;
  readonly rounds: number;
  readonly team: SwarmTeam;
  readonly access: Access;
}

const name = z.string().min(1);

/** The envelope of everything that one member hands to another. Artifacts are snapshots. */
export const messageSchema = z.object({
  task_id: name,
  from: name,
  to: name,
  constraints: z.array(name),
  artifacts: z.array(z.string().regex(/^[0-9a-f]{32}$/)).min(1),
});

export type Envelope = z.infer<typeof messageSchema>;

/** How an attempt came out. Only a `TestProgress` comes from a test. With `stands`, the executor keeps refused work. */
export type TaskResult = TestProgress | "looked" | "repeat" | "refused" | "empty" | "stands" | "stuck";

export type Need = Trouble["kind"] | "decision" | "contradiction" | "milestone" | "dispute";

/** One turn of an executor. */
export interface TaskAttempt {
  readonly result: TaskResult;
  readonly plan?: string;
  readonly changed: readonly string[];
  /** The file that a guided model was asked to write. */
  readonly target?: string;
  /** What it did, as the executor is reminded of it. */
  readonly did: string;
  /** What came of it, as the executor is told. */
  readonly note: string;
  /** What stood in the way that only the user can put right. */
  readonly obstacle?: string;
  /** Equal for equal actions on equal files. */
  readonly key?: string;
  readonly tested?: TestResult;
  /** The next attempt goes on from this one, and not from the best. */
  readonly kept?: boolean;
}

export type SwarmEnding = "verified" | "stalled" | "out-of-turns" | "needs-person";

type Body =
  | { type: "briefed"; brief: TaskBrief; origin: Snapshot; head: Snapshot }
  | { type: "surveyed"; tested: TestResult; warnings?: number }
  | { type: "repaired"; how: string; layer?: Snapshot; program?: string; port?: boolean }
  | { type: "asked"; need: Need; key: string; question: string; task_id?: string }
  | { type: "told"; text: string }
  | { type: "granted"; access: Access; setup?: string; allow: readonly string[] }
  | { type: "refreshed"; origin: Snapshot }
  | { type: "rebased"; origin: Snapshot; head: Snapshot; conflicts: readonly string[] }
  | { type: "planned"; subtasks: readonly Subtask[]; by: "author" | "model" | "code"; reason: string; turns: number }
  | (Envelope & { type: "assigned"; subtask: Subtask; tested?: TestResult; feedback?: string })
  | { type: "began"; task_id: string; tested: TestResult }
  | { type: "tried"; task_id: string; attempt: TaskAttempt; turns: number }
  | { type: "replanned"; task_id: string; reason: string }
  | (Envelope & { type: "submitted"; baseline: TestResult; tested: TestResult })
  | (Envelope & { type: "abandoned"; reason: string; tested?: TestResult })
  | (Envelope & { type: "reviewed"; approved: boolean; by: "tests" | "lint" | "model"; reason: string; turns: number })
  | (Envelope & { type: "merged"; tested: TestResult })
  | (Envelope & { type: "returned"; reason: string })
  | (Envelope & {
      type: "arbitrated";
      decision: "accept" | "alone" | "drop";
      by: string;
      reason: string;
      turns: number;
    })
  | {
      type: "ended";
      ending: SwarmEnding;
      reason: string;
      tested: TestResult;
      changed: readonly string[];
      /** Those of `changed` that the patch removes. */
      deleted?: readonly string[];
      patch: string;
      warnings?: number;
    };

export type SwarmEvent = Readonly<Body> & {
  readonly audience?: Audience;
  /** On the event of a model's turn: the files of which that model was shown some or all. */
  readonly sent?: readonly string[];
};

export type SwarmEventByType<Type extends SwarmEvent["type"]> = Extract<SwarmEvent, { type: Type }>;
