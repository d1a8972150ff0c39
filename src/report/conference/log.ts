import type { EngineEvent, Logged } from "../../core/event.js";
import type { ConferenceEvent } from "../../protocols/conference/events.js";
import type { Exchange } from "../../protocols/conference/move.js";
import type { ConferenceScenario } from "../../protocols/conference/schema.js";

export type ConferenceLogEvent = Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>;
export type ConferenceLog = readonly ConferenceLogEvent[];
export type EventOf<Type extends ConferenceLogEvent["type"]> = Extract<ConferenceLogEvent, { readonly type: Type }>;
export type Term = Exchange["give"];

export function eventsOf<Type extends ConferenceLogEvent["type"]>(log: ConferenceLog, type: Type): EventOf<Type>[] {
  return log.filter((event): event is EventOf<Type> => event.type === type);
}
