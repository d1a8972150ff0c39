import type { PrivateNote } from "../../../core/board.js";
import type { Logged } from "../../../core/event.js";
import { listMindNotes } from "../../../mind/shown.js";
import { listOrders, type WargameEvent } from "../rules/events.js";
import type { Wargame } from "../rules/state.js";
import { describeOrders } from "../rules/words.js";
import { describeBelief, describeExpectation } from "./intentions.js";

function describeEvent(event: WargameEvent, { teamStates }: Wargame): PrivateNote[] {
  if (event.type !== "planned" && event.type !== "signalled") return [];
  const { actor } = event;
  const { actions = [], theirs = [] } = teamStates.get(event.team) ?? {};
  if (event.type === "signalled") {
    const label = event.sincere ? "Meant sincerely" : "A bluff";
    return [{ actor, label, text: `${describeExpectation(event, actions)}.` }];
  }
  const beliefs = event.beliefs.map((belief) => ({
    actor,
    label: `On ${belief.team}`,
    text: describeBelief(belief, [...theirs, ...actions]),
  }));
  return [{ actor, label: "Plan", text: event.plan }, ...beliefs].filter(({ text }) => text !== "");
}

export function listNotes(step: readonly Logged[], state: Wargame): PrivateNote[] {
  const events = step as readonly Logged<WargameEvent>[];
  const choices = events.filter((event) => event.type === "chose");
  // A ballot with a choice for each action has as many reasons, so each is named after its order.
  const reasons = choices.map(({ actor, move, reason }) => ({
    actor,
    label: `${move.kind === "omit" ? "Left out" : "Chose"} “${describeOrders(listOrders(move))}”`,
    text: reason,
  }));
  return [
    ...(choices.length > 1
      ? [...listMindNotes(events.filter(({ type }) => type !== "chose")), ...reasons]
      : listMindNotes(events)),
    ...events.flatMap((event) => describeEvent(event, state)),
  ];
}
