import { z } from "zod";
import { FALLBACK } from "../../../core/model.js";
import type { Access, Snapshot } from "../../../core/sandbox.js";

export const PLANNER = "Planner";
export const REVIEWER = "Reviewer";
/** Runs the verifier and merges. It never asks a model, and a lone executor has one too. */
export const AGGREGATOR = "Aggregator";

export const MOST_EXECUTORS = 500;
const MOST_SUBTASKS = 10_000;
export const LONGEST_GOAL = 4000;

/** The tools that each role can be given. */
export const TOOLS = {
  planner: ["task_split"],
  executor: ["code_gen", "shell", "search"],
  reviewer: ["run_tests", "lint"],
  aggregator: ["merge", "run_tests"],
} as const;

export const MESSAGE_FIELDS = ["task_id", "constraints", "artifacts", "from", "to"] as const;

const text = z.string().trim().min(1);
const sentence = text.max(LONGEST_GOAL);
const command = text.max(10_000);
const list = (item: z.ZodString, about: string) => z.array(item).max(200).default([]).describe(about);

const subtaskSchema = z.strictObject({
  id: text.max(60),
  goal: sentence,
  check: command.optional().describe("Verifies this subtask alone. Without it, the verifier must get further."),
  files: list(text, "The files that it is expected to change."),
  needs: list(text, "The ids of subtasks that must be merged first."),
  priority: z.number().default(0).describe("Higher goes first."),
});

const roleSchema = z.strictObject({
  name: z.enum(["planner", "executor", "reviewer", "aggregator"]),
  tools: z.array(text).optional().describe("By default, all that the role can have."),
  concurrency: z.int().min(1).max(MOST_EXECUTORS).optional().describe("How many executors work at once."),
  model: text.optional().describe("The model for this role only."),
});

const swarmSchema = z.strictObject({
  roles: z.array(roleSchema).min(1),
  protocol: z
    .strictObject({
      message_schema: text.optional().describe("required_fields[task_id, constraints, artifacts]"),
      max_revision_rounds: z.int().min(0).max(20).default(3),
      arbitration: z
        .strictObject({
          on_conflict: z
            .string()
            .default("planner_decides")
            .describe("planner_decides, tests_decide or person_decides"),
        })
        .prefault({}),
    })
    .prefault({}),
});

export const ARBITERS = ["planner_decides", "tests_decide", "person_decides"] as const;

/** A task as its author writes it. */
export const taskSchema = z.strictObject({
  title: text.optional(),
  protocol: z.literal("swarm").default("swarm"),
  goal: sentence.describe("What is to be done."),
  verify: command.describe("A shell command that succeeds only when the goal is met."),
  lint: command.optional().describe("A command whose warnings are counted."),
  setup: command
    .optional()
    .describe("Run once if the verifier fails at the start. What it writes stays out of the patch."),
  constraints: list(sentence, "Repeated in every prompt."),
  protect: list(text, "Paths that may not change, besides the tests, written as in .gitignore."),
  allow: list(text, "Paths that may change although they are protected."),
  subtasks: z.array(subtaskSchema).max(MOST_SUBTASKS).default([]).describe("A plan of your own for the goal."),
  followUps: z
    .array(
      z.strictObject({ goal: sentence, verify: command, constraints: list(sentence, "Added to the earlier ones.") }),
    )
    .max(50)
    .default([])
    .describe("Further requests, each begun once the one before is verified."),
  milestones: list(text, 'Where to stop and ask: "plan", "follow-up", a subtask\'s id, or a failing check\'s name.'),
  rounds: z.int().min(1).max(10_000).default(12).describe("The most attempts at one task."),
  turns: z.int().min(1).optional().describe("The most turns by models in the run, after which it ends with its best."),
  timeout: z.number().min(0.1).max(86_400).default(120).describe("Seconds that one command may take."),
  interventionPrice: z.number().min(0).default(0).describe("US dollars for each time that a person steps in."),
  fallback: z
    .strictObject({ model: text })
    .optional()
    .describe("The model that takes over when a quota is spent or a service is down."),
  swarm: swarmSchema.optional().describe("The team. Without it, one executor works alone."),
  files: z.record(text, z.string().nullable()).default({}).describe("The workspace, by path."),
});

export type AuthoredTask = z.infer<typeof taskSchema>;

export interface Subtask extends z.infer<typeof subtaskSchema> {
  /** The verifier's failures that it answers for, when it has no check of its own. */
  readonly fixes?: readonly string[];
}

/** A task ready to play. */
export interface Task extends Omit<AuthoredTask, "title" | "files"> {
  readonly title: string;
  /** The files as the user has them. The patch is against these. */
  readonly origin: Snapshot;
  /** Where work begins: the origin, or for a follow-up an earlier run's result. */
  readonly start: Snapshot;
  readonly access: Access;
  /** The run that this one follows, and what it was asked for. */
  readonly follows?: { readonly id: string; readonly goals: readonly string[] };
}

export interface SwarmTeam {
  readonly executors: number;
  /** Null for a role that the team lacks. */
  readonly tools: Readonly<Record<"planner" | "executor" | "reviewer", readonly string[] | null>>;
  readonly revisions: number;
  readonly arbiter: string;
}

export function getTeam({ swarm }: Pick<Task, "swarm">): SwarmTeam {
  const role = (name: keyof typeof TOOLS) => swarm?.roles.find((each) => each.name === name);
  const getTools = (name: keyof typeof TOOLS) => (role(name) ? (role(name)?.tools ?? TOOLS[name]) : null);
  return {
    executors: role("executor")?.concurrency ?? 1,
    tools: {
      planner: getTools("planner"),
      executor: getTools("executor") ?? TOOLS.executor,
      reviewer: getTools("reviewer"),
    },
    revisions: swarm?.protocol.max_revision_rounds ?? 3,
    arbiter: swarm?.protocol.arbitration.on_conflict ?? "tests_decide",
  };
}

export function listExecutors({ executors }: SwarmTeam): string[] {
  return executors === 1 ? ["Executor"] : Array.from({ length: executors }, (_, at) => `Executor ${at + 1}`);
}

/** The actors of each role that asks a model. */
export function listActors(task: Pick<Task, "swarm">): Record<keyof typeof TOOLS, string[]> {
  const team = getTeam(task);
  const [planner, reviewer] = [team.tools.planner ? [PLANNER] : [], team.tools.reviewer ? [REVIEWER] : []];
  return { planner, executor: listExecutors(team), reviewer, aggregator: [] };
}

/** The seats that have a model of their own. */
export function listSeats(task: Pick<Task, "swarm" | "fallback">): { actor: string; model: string }[] {
  const actors = listActors(task);
  const roles = task.swarm?.roles ?? [];
  return [
    ...roles.flatMap(({ name, model }) => (model ? actors[name].map((actor) => ({ actor, model })) : [])),
    ...(task.fallback ? [{ actor: FALLBACK, model: task.fallback.model }] : []),
  ];
}

/** The id under which a whole request is worked on. */
export function getRequestId(request: number): string {
  return request === 0 ? "goal" : `follow-up-${request}`;
}

/** Why subtasks cannot be carried out in any order, with the index of the one at fault. */
export function findPlanFlaw(
  subtasks: readonly Pick<Subtask, "id" | "needs">[],
): { at: number; cause: string } | undefined {
  const waiting = new Map<string, number[]>();
  for (const [at, { id }] of subtasks.entries()) {
    const name = JSON.stringify(id);
    if (/^(goal|plan|follow-up(-\d+)?)$/.test(id)) return { at, cause: `${name} is a reserved id.` };
    if (waiting.has(id)) return { at, cause: `Two subtasks are called ${name}.` };
    waiting.set(id, []);
  }
  for (const [at, { needs }] of subtasks.entries()) {
    for (const need of needs) {
      if (!waiting.get(need)?.push(at)) return { at, cause: `${JSON.stringify(need)} is not a subtask.` };
    }
  }
  const left = subtasks.map(({ needs }) => needs.length);
  const ready = subtasks.filter(({ needs }) => needs.length === 0);
  for (const { id } of ready) {
    for (const at of waiting.get(id) ?? []) {
      left[at] = (left[at] ?? 0) - 1;
      if (left[at] === 0) ready.push(...subtasks.slice(at, at + 1));
    }
  }
  const at = left.findIndex((count) => count > 0);
  return at < 0
    ? undefined
    : { at, cause: `${JSON.stringify(subtasks[at]?.id)} waits on subtasks that need each other.` };
}
