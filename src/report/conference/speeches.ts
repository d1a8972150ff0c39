import type { ConferenceLog, EventOf } from "./log.js";

/** An actor's speech, with the events that led to it. */
export type Speech = EventOf<"spoke"> & {
  /** Counts the actors' speeches from 1. Quotations link to it. */
  readonly number: number;
  /** The topic under debate, or null for the chair's draft. */
  readonly during: string | null;
  readonly interrupts: string | undefined;
  readonly choice: EventOf<"chose"> | undefined;
  readonly attempts: EventOf<"checked">["attempts"];
};

export function speechesOf(log: ConferenceLog): Speech[] {
  const speeches: Speech[] = [];
  const floors = new Map<string, EventOf<"floor">>();
  const choices = new Map<string, EventOf<"chose">>();
  const checks = new Map<string, EventOf<"checked">>();
  let during: string | null = null;
  for (const event of log) {
    if (event.type === "round") during = event.topic;
    if (event.type === "floor") floors.set(event.actor, event);
    if (event.type === "chose" && event.move.kind !== "vote") choices.set(event.actor, event);
    if (event.type === "checked") checks.set(event.actor, event);
    if (event.type !== "spoke") continue;
    speeches.push({
      ...event,
      number: speeches.length + 1,
      during,
      interrupts: floors.get(event.actor)?.interrupts,
      choice: choices.get(event.actor),
      attempts: checks.get(event.actor)?.attempts ?? [],
    });
    for (const pending of [floors, choices, checks]) pending.delete(event.actor);
  }
  return speeches;
}

/** Whether a model wrote the words, and not a template. */
export function isWritten({ wording }: Pick<Speech, "wording">): boolean {
  return wording === "model" || wording === "retry";
}
