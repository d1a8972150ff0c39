import { DissensusError } from "../../../core/errors.js";
import type { Voice } from "../../../core/voice.js";
import { createPathGuard, findPaths } from "../rules/protection.js";
import { getBrief } from "../rules/state.js";
import type { TestResult } from "../rules/test-results.js";
import type { Subtask } from "../scenario/schema.js";
import type { Workbench } from "../workbench/workbench.js";
import type { SwarmPolicy, TaskPlan } from "./policy.js";

export function needsModel(): DissensusError {
  return new DissensusError(
    "input.model",
    "An executor needs a model to write code.",
    "Choose a --model other than none.",
  );
}

export function getVoice({ voice }: Workbench): Voice {
  if (!voice) throw needsModel();
  return voice;
}

/** One subtask for each file that failing checks name, by its path or by its name alone. */
async function splitByFile({ view, files }: Workbench, { snapshot, failing }: TestResult): Promise<TaskPlan> {
  const brief = getBrief(view);
  const isProtected = createPathGuard(brief);
  const open = (await files.list(snapshot)).map(({ path }) => path).filter((path) => !isProtected(path));
  const groups = new Map<string, string[]>();
  for (const name of failing) {
    const named = findPaths(name);
    const words = new Set(name.match(/[\w-]+/g));
    const byStem = open.filter((path) => words.has(path.replace(/^.*\/|\..*$/g, "")));
    const path = open.find((each) => named.includes(each)) ?? (byStem.length === 1 ? byStem[0] : undefined);
    if (path !== undefined) groups.set(path, [...(groups.get(path) ?? []), name]);
  }
  const plan = { by: "code", turns: 0 } as const;
  if (groups.size < 2) return { ...plan, subtasks: [], reason: "The failures do not fall into separate files." };
  const subtasks = [...groups].map(
    ([path, fixes]): Subtask => ({
      ...{ id: path, goal: `Do the part of that goal which is in ${path}.` },
      ...{ files: [path], fixes, needs: [], priority: fixes.length },
    }),
  );
  return { ...plan, subtasks, reason: `The failures fall into ${groups.size} files.` };
}

/** Code plans, and the tests decide. Nothing can write code without a model. */
export const nonePolicy: SwarmPolicy = {
  propose: () => Promise.reject(needsModel()),
  split: splitByFile,
  review: async () => ({ approved: true, by: "tests", reason: "Its check passes.", turns: 0 }),
  arbitrate: async (_, { conflicted }) =>
    conflicted
      ? { decision: "alone", by: "tests", reason: "It is done again with the workspace to itself.", turns: 0 }
      : { decision: "accept", by: "tests", reason: "Its check passes.", turns: 0 },
};
