import type { EngineEvent, Logged } from "../../../../core/event.js";
import type { Exchange } from "../../moves/move.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { ConferenceScenario } from "../../schema.js";

export type ConferenceLogEvent = Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>;
export type ConferenceLog = readonly ConferenceLogEvent[];
export type ConferenceEventByType<Type extends ConferenceLogEvent["type"]> = Extract<
  ConferenceLogEvent,
  { readonly type: Type }
>;
export type ReportedTerm = Exchange["give"];

export function listEvents<Type extends ConferenceLogEvent["type"]>(
  log: ConferenceLog,
  type: Type,
): ConferenceEventByType<Type>[] {
  return log.filter((event): event is ConferenceEventByType<Type> => event.type === type);
}

/** The summary and the deliverables start from the same log, and reading or checking a long one takes seconds. */
export function cachePerLog<T>(read: (log: ConferenceLog) => T): (log: ConferenceLog) => T {
  const known = new WeakMap<ConferenceLog, T>();
  return (log) => {
    const reading = known.get(log) ?? read(log);
    known.set(log, reading);
    return reading;
  };
}
