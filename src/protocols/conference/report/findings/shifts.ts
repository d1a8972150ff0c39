import { groupBy } from "../../../../core/groups.js";
import { listMoves } from "../../rules/events.js";
import type { PositionShift } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { type Finding, toQuotation } from "./finding.js";
import { quoteTerm } from "./naming.js";

function describeCause({ log }: Proceedings, { cause, actor, speech }: PositionShift): string {
  const { move } = speech;
  if (move.kind === "accept") return `in a trade with ${actor === speech.actor ? move.target : speech.actor}`;
  if (cause === "invented") return "by proposing it as a new option";
  if (cause === "provoked") return "when the chair asked for an objection";
  if (cause === null) return "with no cause on record";
  const point = "point" in move ? move.point : undefined;
  if (!point) return "by conceding; what moved it is not known";
  // A concession may carry the speaker's own reason, so only a point that was heard earlier is credited to anyone.
  const origin = log.find((event) => {
    const made = event.type === "injected" ? [event] : event.type === "spoke" ? listMoves(event) : [];
    return made.some((each) => "point" in each && each.point?.id === point.id);
  });
  if (origin?.type === "injected") return "after news arrived";
  const isAnothers = origin?.type === "spoke" && origin.actor !== actor;
  return isAnothers ? `after a point made by ${origin.actor}` : "by conceding, with a reason of their own";
}

export function describeShift(proceedings: Proceedings, shift: PositionShift): string {
  const { setting } = proceedings;
  const name = (option: string): string => quoteTerm(setting, { topic: shift.topic, option });
  return `${shift.actor} moved from ${name(shift.from)} to ${name(shift.to)}, ${describeCause(proceedings, shift)}.`;
}

/** Who moved on a topic, and after what. */
export function listShifts(proceedings: Proceedings, topic: string): Finding[] {
  return proceedings.positions.shifts
    .filter((shift) => shift.topic === topic)
    .map((shift) => {
      const text = describeShift(proceedings, shift);
      return shift.cause === "conceded"
        ? { text, quotation: toQuotation(shift.speech) }
        : { text, speeches: [shift.speech.number] };
    });
}

export function listMovers({ positions }: Proceedings): string[] {
  return [...groupBy(positions.shifts, ({ actor }) => actor).keys()];
}
