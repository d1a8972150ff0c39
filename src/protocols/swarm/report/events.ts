import type { EngineEvent } from "../../../core/event.js";
import { count, excerpt, list } from "../../../report/prose.js";
import type { SwarmEvent, TaskResult } from "../rules/events.js";
import { describeResult } from "../rules/test-results.js";

const RESULTS: Readonly<Record<TaskResult, string>> = {
  better: "progress",
  same: "no progress",
  mixed: "some mended, some broken",
  worse: "worse, and rolled back",
  looked: "looked at the files",
  repeat: "a repeat",
  refused: "refused",
  empty: "no change",
  stands: "stands by its work",
  stuck: "cannot go on",
};

const DECISIONS = { accept: "kept", alone: "to be done again alone", drop: "dropped" };

/** An event in a sentence or two, for the screen and the report. Undefined for one that needs no telling. */
export function describeHappening(event: SwarmEvent | EngineEvent): string | undefined {
  switch (event.type) {
    case "reconfigured":
      return `The settings changed. The run's model is ${event.settings.model}.`;
    case "surveyed":
      return `The verifier ${describeResult(event.tested)}.`;
    case "repaired":
      return `The environment was repaired. ${event.how}`;
    case "asked":
      return `A question for a person: ${event.question}`;
    case "told":
      return event.text === "" ? "A person said to go on." : `A person said: ${event.text}`;
    case "rebased": {
      const kept = event.conflicts.length > 0 ? ` Your version of ${list(event.conflicts, 5)} replaced the run's.` : "";
      return `The work was carried over to the workspace as it is now.${kept}`;
    }
    case "planned": {
      const { subtasks, reason } = event;
      return reason === ""
        ? undefined
        : `${subtasks.length > 0 ? count(subtasks.length, "subtask") : "No split"}. ${reason}`;
    }
    case "tried": {
      const { result, changed, tested, note, plan } = event.attempt;
      const what = changed.length > 0 ? `changed ${list(changed, 4)}; ` : "";
      const isTold = ["refused", "stuck", "empty"].includes(result) || (result === "worse" && tested?.passed);
      const after = isTold
        ? ` ${excerpt(note.split("\n")[0] ?? "", 200)}`
        : tested
          ? ` The check ${describeResult(tested)}.`
          : "";
      return `${event.task_id}: ${what}${RESULTS[result]}.${after}${plan ? ` Its plan: ${excerpt(plan, 160)}` : ""}`;
    }
    case "replanned":
      return `${event.task_id}: back to its best state, for a new plan. ${event.reason}`;
    case "abandoned":
      return `${event.task_id}: given up. ${event.reason}`;
    case "reviewed":
      return `${event.task_id}: ${event.approved ? "approved" : "sent back"} by the ${event.by === "model" ? "reviewer" : "review's commands"}. ${excerpt(event.reason)}`;
    case "returned":
      return `${event.task_id}: sent back by the aggregator. ${event.reason}`;
    case "arbitrated":
      return `${event.task_id}: ${DECISIONS[event.decision]}, as the ${event.by} decided. ${excerpt(event.reason)}`;
    case "merged":
      return `${event.task_id}: merged, and tested again.`;
    default:
      return undefined;
  }
}
