import type { Reading, Readings } from "../../../../core/person.js";
import type { Voice } from "../../../../core/voice.js";
import { choseByHand, findNames, isPass } from "../../../../mind/person.js";
import { splitWords } from "../../../../mind/text.js";
import { listRivals } from "../../moves/move.js";
import { buildUnlistedOrder, orderMove } from "../../moves/order.js";
import { applyMove } from "../../moves/table.js";
import type { Order, WargameEvent } from "../../rules/events.js";
import { buildOrder, getTargets } from "../../rules/menu.js";
import { describeAction, describeOrder, describeOrders } from "../../rules/words.js";
import { type Action, isRedLine } from "../../scenario/schema.js";
import { type MemberSeat, recordOrdersAsStandings } from "../seat.js";
import { findLeadingAction, readSides } from "./read.js";

/** The sets of orders that one part of an entry could be, the likeliest first. `guessed`: the model read them. */
interface OrdersRead {
  readonly ways: readonly (readonly Order[])[];
  readonly guessed: boolean;
}

const NEEDS_ONE = "This round needs one order. Name one of your actions.";

/** The action that a part names with nothing more, except perhaps its target. */
function findExactAction(part: string, { teamRound: { menu, asked } }: MemberSeat): Action | undefined {
  const found = findLeadingAction(part, menu.actions);
  const allowed = found ? getTargets(asked, found.action.id).flatMap(splitWords) : [];
  return found?.rest.every((word) => allowed.includes(word)) ? found.action : undefined;
}

/** The order to take a listed action, or why it cannot be given. */
function buildListedOrder(action: Action, part: string, { mind, teamRound }: MemberSeat): Order | string {
  if (isRedLine(mind.actor, action.id))
    return `To ${describeAction([action], action.id)} crosses one of your red lines.`;
  const targets = getTargets(teamRound.asked, action.id);
  const named = targets.length === 1 ? targets : findNames(part, targets);
  if (action.targeted && named.length !== 1) return `"${action.id}" needs a target: ${targets.join(", ")}.`;
  return buildOrder(action, named[0]);
}

async function readPart(part: string, seat: MemberSeat, voice: Voice | null): Promise<OrdersRead | string> {
  const { actions } = seat.teamRound.menu;
  const exact = findExactAction(part, seat);
  if (exact) {
    const order = buildListedOrder(exact, part, seat);
    return typeof order === "string" ? order : { ways: [[order]], guessed: false };
  }
  const sides = await readSides(part, actions, voice);
  const listed = actions
    .filter(({ id }) => sides.some(({ action, side }) => action === id && side === "for"))
    .map((action) => buildListedOrder(action, part, seat));
  const problem = listed.find((each) => typeof each === "string");
  if (problem !== undefined) return problem;
  const isSentence = !seat.setting.closed && splitWords(part).length > 2;
  const ways = [
    ...(sides.length > 0 ? [listed.filter((each) => typeof each !== "string")] : []),
    ...(isSentence ? [[buildUnlistedOrder(seat, part, findNames(part, listRivals(seat))[0])]] : []),
  ];
  if (ways.length > 0) return { ways, guessed: sides.length > 0 };
  return `${JSON.stringify(part)} is not one of your actions. Name one from the list.`;
}

/** Commas part orders only where each piece is an action, since a sentence may hold one. */
function splitEntry(typed: string, seat: MemberSeat): string[] {
  const split = (marks: RegExp): string[] => typed.split(marks).flatMap((part) => part.trim() || []);
  if (findExactAction(typed, seat)) return [typed];
  return split(/[;,]/).every((part) => findExactAction(part, seat)) ? split(/[;,]/) : split(/;/);
}

function buildReading(seat: MemberSeat, orders: readonly Order[]): Reading<WargameEvent> {
  const move = { kind: "order", orders } as const;
  const words = orders.map((order) => `${describeOrder(order)}${order.unlisted ? " (for the umpire to rule on)" : ""}`);
  return {
    words: `You order: ${words.join("; ") || describeOrders([])}.`,
    events: [choseByHand(seat.mind.actor, move), recordOrdersAsStandings(seat, orders), ...applyMove(move, seat)],
  };
}

/** An order binds, so one that the model read into the words is never the default: the person must pick it. */
export async function readOrders(
  typed: string,
  seat: MemberSeat,
  voice: Voice | null,
): Promise<Readings<WargameEvent>> {
  const { ask, most } = seat.teamRound.menu;
  if (isPass(typed)) return ask === "one" ? NEEDS_ONE : [buildReading(seat, [])];
  const parts: OrdersRead[] = [];
  for (const part of splitEntry(typed, seat)) {
    const read = await readPart(part, seat, voice);
    if (typeof read === "string") return read;
    parts.push(read);
  }
  if (parts.length === 0) return "Name one of your actions.";
  const guessed = parts.some((part) => part.guessed);
  const plans = (guessed ? [0, -1] : [0]).map((at) => parts.flatMap(({ ways }) => ways.at(at) ?? []));
  const [likeliest = []] = plans;
  if (ask === "one" && likeliest.length > 1) return "This round takes one order.";
  const legal = plans.filter(
    (orders) => (ask !== "one" || orders.length === 1) && orderMove.isLegal({ kind: "order", orders }, seat),
  );
  if (legal.length > 0) return legal.map((orders) => ({ ...buildReading(seat, orders), guessed }));
  return likeliest.length === 0
    ? `That says what not to do. ${NEEDS_ONE}`
    : `Those orders cannot stand together${most ? `, or are more than ${most}` : ""}. Give fewer, or others.`;
}
