import type { Mind } from "./mind.js";

/** Words a task as a challenge ("find what is wrong with this"), or plainly when framing is switched off. */
export function frameTask<Task>({ off }: Pick<Mind, "off">, challenge: Task, plain: Task): Task {
  return off.includes("framing") ? plain : challenge;
}
