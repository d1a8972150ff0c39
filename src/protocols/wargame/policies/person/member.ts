import type { Cue, Reading } from "../../../../core/person.js";
import { choseByHand, findLabels, findNames, isPass, namesOnly, seemsNegative } from "../../../../mind/person.js";
import { splitWords } from "../../../../mind/text.js";
import { argueMove, buildArgument } from "../../moves/argue.js";
import { listRivals } from "../../moves/move.js";
import { buildUnlistedOrder, orderMove } from "../../moves/order.js";
import { skipTurn } from "../../moves/pass.js";
import { applyMove } from "../../moves/table.js";
import type { Order, WargameEvent } from "../../rules/events.js";
import { buildOrder, getTargets } from "../../rules/menu.js";
import { describeAction, describeArgument, describeOrder, describeOrders } from "../../rules/words.js";
import { type Action, isRedLine } from "../../scenario/schema.js";
import { describeCard, describeOffer, describeReadings, describeRound } from "../prompt-sections.js";
import { type MemberSeat, recordOrdersAsStandings } from "../seat.js";

type MemberPrompt = Omit<Cue<WargameEvent>, "background" | "menu" | "brief">;

const CHRONICLE_SHOWN = 8;

export function buildMemberCue(phase: "message" | "talk" | "ballot", seat: MemberSeat): Cue<WargameEvent> {
  const { read, ...asking } = { message: askMessage, talk: askArgument, ballot: askOrders }[phase](seat);
  return {
    ...asking,
    background: describeRoom(seat),
    menu: seat.prospects.map((prospect) => describeOffer(seat, prospect)),
    brief: describeCard(seat, Number.POSITIVE_INFINITY).split("\n"),
    async read(typed, voice) {
      const readings = await read(typed, voice);
      if (typeof readings === "string") return readings;
      return readings.map((reading) => ({ ...reading, events: [...seat.events, ...reading.events] }));
    },
  };
}

function describeRoom(seat: MemberSeat): string[] {
  const { round, teamState, teamRound } = seat;
  return [
    ...teamState.chronicle.slice(-CHRONICLE_SHOWN).map((each) => `Round ${each.round}. ${each.text}`),
    describeRound(seat, round.text ?? ""),
    ...describeReadings(seat).map((reading) => `- ${reading}`),
    ...teamRound.remarks.map(({ actor, text }) => `${actor}: ${text}`),
  ];
}

function readActions(typed: string, actions: readonly Action[]): Action[] {
  const ids = findLabels(typed, Object.fromEntries(actions.map(({ id, text }) => [id, text])));
  return ids.flatMap((id) => actions.find((action) => action.id === id) ?? []);
}

/** The side that words seem to take, and then the other. */
function listSides(typed: string): readonly ("for" | "against")[] {
  return seemsNegative(typed) ? ["against", "for"] : ["for", "against"];
}

/** Whether an entry is an action's id or words, perhaps with a target, and nothing more. */
function namesAction(typed: string, { id, text }: Action, targets: readonly string[] = []): boolean {
  return namesOnly(typed, [{ id, label: text }], targets);
}

function readPass(seat: MemberSeat, turn: "talk" | "message"): Reading<WargameEvent>[] {
  return [{ words: turn === "talk" ? "You say nothing." : "You send no message.", events: [skipTurn(seat, turn)] }];
}

function askMessage(seat: MemberSeat): MemberPrompt {
  const { mind, teamState } = seat;
  const rivals = listRivals(seat);
  return {
    question: "Send a back-channel message to another team, or pass.",
    help: [`Write the message${rivals.length > 1 ? ", and name the team that it is for" : ""}. It binds nobody.`],
    read(text) {
      if (isPass(text)) return readPass(seat, "message");
      const named = findNames(text, rivals);
      const [action] = readActions(text, teamState.theirs);
      const abouts = [
        ...(action ? listSides(text).map((side) => ({ about: { action: action.id, side } })) : []),
        undefined,
      ];
      const recipients = named.length > 0 ? named : rivals;
      return recipients.flatMap((to) =>
        abouts.map((about): Reading<WargameEvent> => {
          const move = { kind: "message", to, text, ...about } as const;
          const aim =
            about &&
            `, urging them ${about.about.side === "for" ? "" : "not "}to ${describeAction(teamState.theirs, about.about.action)}`;
          return {
            guessed: action !== undefined || recipients.length > 1,
            words: `You write to ${to}${aim ?? ""}.`,
            events: [choseByHand(mind.actor, move), ...applyMove(move, seat)],
          };
        }),
      );
    },
  };
}

function askArgument(seat: MemberSeat): MemberPrompt {
  const { mind, teamState, teamRound } = seat;
  return {
    question: "Your team is conferring, and you have the floor.",
    help: ["Name an action, and say why you are for it or against it. Or pass."],
    read(text) {
      if (isPass(text)) return readPass(seat, "talk");
      const actions = readActions(text, teamRound.menu.actions);
      const isBare =
        actions[0] !== undefined && namesAction(text, actions[0]) && !isRedLine(seat.mind.actor, actions[0].id);
      const moves = actions.flatMap(({ id: action }) =>
        listSides(isBare ? "" : text)
          .map((side) => buildArgument(seat, { action, side }, text))
          .filter((move) => argueMove.isLegal(move, seat)),
      );
      if (moves.length === 0) return "Name one of your team's actions. /room lists them.";
      return moves.map((move) => ({
        guessed: !isBare,
        words: `“${describeArgument(teamState.actions, { ...move, claim: undefined })}”`,
        events: [choseByHand(mind.actor, move), ...argueMove.apply(move, seat, { text, wording: "person" })],
      }));
    },
  };
}

/**
 * The orders that one part of an entry could be, or why it is none. A sentence may mention an action in order to forbid it,
 * so the first reading is an order in the person's own words.
 */
function readOrders(part: string, seat: MemberSeat): Order[] | string {
  const { menu, asked } = seat.teamRound;
  const [action] = readActions(part, menu.actions);
  const sentence = !seat.setting.closed && splitWords(part).length > 2;
  const unlisted = sentence ? [buildUnlistedOrder(seat, part, findNames(part, listRivals(seat))[0])] : [];
  if (!action) return sentence ? unlisted : `${JSON.stringify(part)} is not one of your actions. /room lists them.`;
  const deed = describeAction(menu.actions, action.id);
  if (isRedLine(seat.mind.actor, action.id)) return `To ${deed} crosses one of your red lines.`;
  const targets = getTargets(asked, action.id);
  const [target] = targets.length === 1 ? targets : findNames(part, targets);
  const listed = action.targeted && target === undefined ? [] : [buildOrder(action, target)];
  if (namesAction(part, action, target === undefined ? [] : [target])) {
    return listed.length > 0 ? listed : `"${action.id}" needs a target: ${targets.join(", ")}.`;
  }
  if (sentence) return [...unlisted, ...listed];
  return `A listed order is never read from other words. To ${deed}, type "${action.id}"${action.targeted ? " and its target" : " alone"}. /room lists the others.`;
}

function askOrders(seat: MemberSeat): MemberPrompt {
  const { menu } = seat.teamRound;
  const one = menu.ask === "one";
  const reading = (orders: readonly Order[]): Reading<WargameEvent> => {
    const move = { kind: "order", orders } as const;
    const words = orders.map(
      (order) => `${describeOrder(order)}${order.unlisted ? " (for the umpire to rule on)" : ""}`,
    );
    return {
      words: `You order: ${words.join("; ") || describeOrders([])}.`,
      events: [choseByHand(seat.mind.actor, move), recordOrdersAsStandings(seat, orders), ...applyMove(move, seat)],
    };
  };
  return {
    question: one ? "Give your sealed order." : "Give your sealed orders, with semicolons between them, or say none.",
    help: [
      "Name an action by its id or its words, and its target if it needs one.",
      ...(seat.setting.closed ? [] : ["For an order that is not listed, write a sentence."]),
    ],
    read(typed) {
      if (isPass(typed)) return one ? "This round needs one order. /room lists them." : [reading([])];
      const isIds = typed.split(/[;,]/).every((part) => splitWords(part).length <= 2);
      const isWhole = menu.actions.some(({ text }) => splitWords(text).join(" ") === splitWords(typed).join(" "));
      const parts = (isWhole ? [typed] : typed.split(isIds ? /[;,]/ : ";")).map((part) => part.trim());
      const read = parts.filter(Boolean).map((part) => readOrders(part, seat));
      const problem = read.find((each) => typeof each === "string");
      if (problem !== undefined) return problem;
      const all = read.filter((each) => typeof each !== "string");
      const plans = [0, -1].map((at) => all.flatMap((orders) => orders.at(at) ?? []));
      const legal = plans.filter((orders) => orders.length > 0 && orderMove.isLegal({ kind: "order", orders }, seat));
      const guessed = all.some((orders) => orders.length > 1);
      if (legal[0] === plans[0]) return legal.map((orders) => ({ ...reading(orders), guessed }));
      return one
        ? "This round takes one order."
        : `Those orders cannot stand together${menu.most ? `, or are more than ${menu.most}` : ""}. /room gives the rules.`;
    },
  };
}
