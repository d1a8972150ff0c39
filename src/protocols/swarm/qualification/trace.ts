import { isDeepStrictEqual } from "node:util";
import type { Logged } from "../../../core/event.js";
import { computeState } from "../../../core/view.js";
import { messageSchema, type SwarmEvent } from "../rules/events.js";
import { fold } from "../rules/fold.js";
import { buildOutcome } from "../rules/outcome.js";
import { initial } from "../rules/state.js";
import type { PlayedTrial } from "./played.js";

/** What the record fails to account for. Every turn needs its request, and every test result its command. */
export function findGaps({ log, calls, outcome }: Pick<PlayedTrial, "log" | "calls" | "outcome">): string[] {
  const asked = new Set(calls.flatMap(({ kind, step }) => (kind === "say" ? step : [])));
  const ran = new Set(
    calls.flatMap((call) =>
      call.kind === "command" && call.reply ? `${call.request.snapshot} ${call.reply.status === 0}` : [],
    ),
  );
  const gaps = log.flatMap((event, at) => {
    const tested = event.type === "tried" ? event.attempt.tested : "tested" in event ? event.tested : undefined;
    return [
      event.seq !== (log[at - 1]?.seq ?? -1) + 1 && `An event is missing before ${event.seq}.`,
      "turns" in event && event.turns > 0 && !asked.has(event.step) && `Event ${event.seq} has no recorded request.`,
      tested && !ran.has(`${tested.snapshot} ${tested.passed}`) && `Event ${event.seq} has no recorded command.`,
      "from" in event && !messageSchema.safeParse(event).success && `Event ${event.seq} is not a whole message.`,
    ].filter((gap) => typeof gap === "string");
  });
  const state = computeState({ initial, fold }, log as readonly Logged<SwarmEvent>[]);
  return state.ended && isDeepStrictEqual(buildOutcome(state), outcome)
    ? gaps
    : [...gaps, "The log gives another outcome."];
}
