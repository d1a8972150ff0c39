import { groupBy } from "../../core/groups.js";
import { type Finding, quotationOf } from "./finding.js";
import { termName } from "./naming.js";
import type { Shift } from "./positions.js";
import type { Proceedings } from "./proceedings.js";

function causeWords({ cause, actor, speech }: Shift): string {
  const { move } = speech;
  if (move.kind === "accept") return `in a trade with ${actor === speech.actor ? move.target : speech.actor}`;
  if (cause === "invented") return "by proposing it as a new option";
  if (cause === "provoked") return "when the chair asked for an objection";
  if (cause === null) return "with no cause on record";
  const source = "point" in move ? move.point?.source : undefined;
  if (source === undefined) return "by conceding";
  return source === null ? "after news arrived" : `after a point made by ${source}`;
}

export function shiftWords({ setting }: Proceedings, shift: Shift): string {
  const name = (option: string): string => termName(setting, { topic: shift.topic, option });
  return `${shift.actor} moved from ${name(shift.from)} to ${name(shift.to)}, ${causeWords(shift)}.`;
}

/** Who moved on a topic, and after what. */
export function shiftsOn(proceedings: Proceedings, topic: string): Finding[] {
  return proceedings.positions.shifts
    .filter((shift) => shift.topic === topic)
    .map((shift) => {
      const text = shiftWords(proceedings, shift);
      return shift.cause === "conceded"
        ? { text, quotation: quotationOf(shift.speech) }
        : { text, speeches: [shift.speech.number] };
    });
}

export function moversOf({ positions }: Proceedings): string[] {
  return [...groupBy(positions.shifts, ({ actor }) => actor).keys()];
}
