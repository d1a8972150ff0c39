import type { Keyed } from "../../../core/format.js";
import { type Complain, defineFormat, type Format } from "../../../core/format.js";
import { inside } from "../../../core/sandbox.js";
import { suggestion } from "../../../scenario/file/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import { ARBITERS, type AuthoredTask, findPlanFlaw, MESSAGE_FIELDS, TOOLS, taskSchema } from "./schema.js";

/** A task of which the command line may give the goal and the verifier. */
export type Config = Omit<AuthoredTask, "goal" | "verify"> & Partial<Pick<AuthoredTask, "goal" | "verify">>;

const KEYED: Keyed = new Map([["subtasks", ["id"]]]);

function checkTeam({ roles, protocol }: NonNullable<Config["swarm"]>, complain: Complain): void {
  for (const [index, { name, tools, concurrency, model }] of roles.entries()) {
    const at = (...path: PropertyKey[]) => ["swarm", "roles", index, ...path];
    const known: readonly string[] = TOOLS[name];
    if (roles.findIndex((role) => role.name === name) < index) {
      complain(at(), `The ${name} is listed twice.`, 'List it once. "concurrency" sets the number of executors.');
    }
    for (const tool of tools?.filter((each) => !known.includes(each)) ?? []) {
      complain(at("tools"), `${quoted(tool)} is not a tool of the ${name}.`, suggestion(tool, known));
    }
    if (name === "executor" && tools && !tools.includes("code_gen")) {
      complain(at("tools"), "An executor without code_gen could change nothing.", "Add it.");
    }
    if (name !== "executor" && (concurrency ?? 1) > 1)
      complain(at("concurrency"), `A team has one ${name}.`, "Remove this.");
    if (name === "aggregator" && model) complain(at("model"), "The aggregator asks no model.", "Remove this.");
  }
  if (!roles.some(({ name }) => name === "executor")) {
    complain(["swarm", "roles"], "The team has no executor.", "Add: { name: executor, concurrency: 3 }");
  }

  const arbiter = protocol.arbitration.on_conflict;
  if (!ARBITERS.some((each) => each === arbiter)) {
    const path = ["swarm", "protocol", "arbitration", "on_conflict"];
    complain(path, `"on_conflict" cannot be ${quoted(arbiter)}.`, suggestion(arbiter, ARBITERS));
  }
  if (protocol.message_schema === undefined) return;
  const path = ["swarm", "protocol", "message_schema"];
  const fields = /^required_fields\s*\[(.*)\]$/.exec(protocol.message_schema)?.[1]?.match(/[^\s,]+/g);
  if (!fields)
    complain(path, '"message_schema" cannot be read.', "Write: required_fields[task_id, constraints, artifacts]");
  for (const field of fields?.filter((each) => !MESSAGE_FIELDS.some((known) => known === each)) ?? []) {
    complain(path, `Messages have no field ${quoted(field)}.`, suggestion(field, MESSAGE_FIELDS));
  }
}

function resolve<T extends Config>(task: T, complain: Complain): T {
  function checkPath(typed: string, at: readonly PropertyKey[]): string {
    const path = inside(typed);
    if (path === null)
      complain(at, `${quoted(typed)} is not inside the workspace.`, "Give a relative path, with forward slashes.");
    return path ?? typed;
  }
  if (task.swarm) checkTeam(task.swarm, complain);
  const flaw = findPlanFlaw(task.subtasks);
  if (flaw)
    complain(
      ["subtasks", flaw.at],
      flaw.cause,
      'Give each an id of its own, and list under "needs" only ones that can come first.',
    );
  return {
    ...task,
    files: Object.fromEntries(
      Object.entries(task.files).map(([path, text]) => [checkPath(path, ["files", path]), text]),
    ),
    subtasks: task.subtasks.map((subtask, at) => ({
      ...subtask,
      files: subtask.files.map((path) => checkPath(path, ["subtasks", at, "files"])),
    })),
  };
}

export const swarmFormat: Format<AuthoredTask> = defineFormat({ authored: taskSchema, keyed: KEYED, resolve });

export const configFormat: Format<Config> = defineFormat({
  authored: taskSchema.partial({ goal: true, verify: true }),
  keyed: KEYED,
  resolve,
});
