import { listMoves } from "../../rules/events.js";
import type { ConferenceEventByType, ConferenceLog } from "./log.js";

/** An actor's speech, with the events that led to it. */
export type ReportedSpeech = ConferenceEventByType<"spoke"> & {
  /** Counts the actors' speeches from 1. Quotations link to it. */
  readonly number: number;
  /** The topic under debate, or null for the chair's draft. */
  readonly during: string | null;
  readonly interrupts: string | undefined;
  readonly choice: ConferenceEventByType<"chose"> | undefined;
  readonly attempts: ConferenceEventByType<"checked">["attempts"];
};

export function listSpeeches(log: ConferenceLog): ReportedSpeech[] {
  const speeches: ReportedSpeech[] = [];
  const floors = new Map<string, ConferenceEventByType<"floor">>();
  const choices = new Map<string, ConferenceEventByType<"chose">>();
  const checks = new Map<string, ConferenceEventByType<"checked">>();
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

/** A speech once for each of its moves, with that one as its `move`. */
export function splitByMove(speech: ReportedSpeech): ReportedSpeech[] {
  return speech.also ? listMoves(speech).map((move) => ({ ...speech, move, also: undefined })) : [speech];
}

/** Whether a model wrote the words, and not a template. */
export function isWritten({ wording }: Pick<ReportedSpeech, "wording">): boolean {
  return wording === "model" || wording === "retry";
}
