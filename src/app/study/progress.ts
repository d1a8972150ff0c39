import type { RunRecord } from "../../core/store.js";
import type { Watcher } from "../../core/watcher.js";
import { formatSeeds } from "../../lab/findings/figures.js";
import type { StudyPlan } from "../../lab/study/plan.js";
import type { StudySetup } from "../../lab/study/play.js";

/** Announces a study, and gives the listeners that show how it goes. */
export function followStudy(
  { id, title, usage }: RunRecord,
  plan: StudyPlan,
  watcher?: Watcher,
): Pick<StudySetup, "report" | "onEvent" | "onUsage"> {
  if (!watcher) return { report() {} };
  let stage = "Preparing";
  let current = "";
  const note = (text: string): void => watcher.event([{ kind: "note", text }], stage);

  const [first, ...others] = plan.arms;
  watcher.event([{ kind: "heading", text: title }], stage);
  note(`Study ${id}, ${formatSeeds(plan)}: ${first.latitude === null ? "a baseline with no model" : first.model}.`);
  if (others.length > 0) note(`Beside it: ${others.map(({ kind, name }) => `the ${kind} ${name}`).join(", ")}.`);
  if (plan.spoken < plan.runs && plan.arms.some(({ latitude }) => latitude === "free")) {
    note(
      "Silent runs with free latitude (the model chooses its own moves) are an approximation: such actors respond to each other's words.",
    );
  }
  watcher.usage(usage);

  return {
    onUsage: watcher.usage,
    report({ task, done, total }) {
      stage = done === undefined ? task : `${task}: ${total === undefined ? done : `${done} of ${total}`} runs`;
      if (total !== undefined) watcher.progress({ task, done, total });
      else if (task !== current) note(`${task}.`);
      current = task;
      watcher.event([], stage);
    },
    onEvent(event) {
      if (event.type === "digested" && event.digest.failure)
        note(`Run ${event.digest.id} failed: ${event.digest.failure.reason}`);
    },
  };
}
