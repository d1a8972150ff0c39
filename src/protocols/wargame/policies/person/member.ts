import type { Cue, Reading } from "../../../../core/person.js";
import { choseByHand, findLabels, findNames, isPass, namesOnly, seemsNegative } from "../../../../mind/person.js";
import { splitWords } from "../../../../mind/text.js";
import type { ActionArgument, Order, WargameEvent } from "../../rules/events.js";
import { buildChoices, buildOrder, consistent } from "../../rules/menu.js";
import { argumentWords, describeDeed, ordersWords, orderWords } from "../../rules/words.js";
import type { Action } from "../../scenario/schema.js";
import { isRedLine, unlistedOrder } from "../free/moves.js";
import { describeCard, describeOffer } from "../free/prompt.js";
import { type MemberSeat, stood } from "../guided/seat.js";

type MemberPrompt = Omit<Cue<WargameEvent>, "background" | "menu" | "brief">;

const CHRONICLE_SHOWN = 8;

export function memberCue(phase: "message" | "talk" | "ballot", seat: MemberSeat): Cue<WargameEvent> {
  const { read, ...asking } = { message, talk, ballot }[phase](seat);
  return {
    ...asking,
    background: describeRoom(seat),
    menu: seat.prospects.map((prospect) => describeOffer(seat, prospect)),
    brief: describeCard(seat, Number.POSITIVE_INFINITY, true).split("\n"),
    read(typed) {
      const readings = read(typed);
      if (typeof readings === "string") return readings;
      return readings.map((reading) => ({ ...reading, events: [...seat.events, ...reading.events] }));
    },
  };
}

function describeRoom(seat: MemberSeat): string[] {
  const { round, setting, desk, sitting } = seat;
  return [
    ...desk.chronicle.slice(-CHRONICLE_SHOWN).map((each) => `Round ${each.round}. ${each.text}`),
    `Round ${round.round} of ${setting.rounds}${round.title ? `: ${round.title}` : ""}. ${round.text ?? ""}`,
    ...desk.variables.flatMap(({ key, name, min, max }) => {
      const value = sitting.asked.readings[key];
      return value === undefined ? [] : [`- ${name}: ${Math.round(value * 100) / 100} (from ${min} to ${max})`];
    }),
    ...sitting.remarks.map(({ actor, text }) => `${actor}: ${text}`),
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

function passing({ desk, mind }: MemberSeat, turn: "talk" | "message"): Reading<WargameEvent>[] {
  const { name: team, members: audience } = desk.papers;
  const words = turn === "talk" ? "You say nothing." : "You send no message.";
  return [{ words, events: [{ type: "passed", audience, team, actor: mind.actor.name, turn }] }];
}

function listRivals({ setting, desk }: MemberSeat): string[] {
  return setting.teams.map(({ name }) => name).filter((name) => name !== desk.papers.name);
}

function message(seat: MemberSeat): MemberPrompt {
  const { mind, desk, setting } = seat;
  const rivals = listRivals(seat);
  return {
    question: "Send a back-channel message to another team, or pass.",
    help: [`Write the message${rivals.length > 1 ? ", and name the team that it is for" : ""}. It binds nobody.`],
    read(text) {
      if (isPass(text)) return passing(seat, "message");
      const named = findNames(text, rivals);
      const [action] = readActions(text, desk.theirs);
      const abouts = [
        ...(action ? listSides(text).map((side) => ({ about: { action: action.id, side } })) : []),
        undefined,
      ];
      const recipients = named.length > 0 ? named : rivals;
      return recipients.flatMap((to) =>
        abouts.map((about): Reading<WargameEvent> => {
          const sent = { to, text, ...about };
          const audience = [...desk.papers.members, ...(setting.teams.find(({ name }) => name === to)?.members ?? [])];
          const aim =
            about &&
            `, urging them ${about.about.side === "for" ? "" : "not "}to ${describeDeed(desk.theirs, about.about.action)}`;
          return {
            guessed: action !== undefined || recipients.length > 1,
            words: `You write to ${to}${aim ?? ""}.`,
            events: [
              choseByHand(mind.actor, { kind: "message", ...sent } as const),
              { type: "messaged", audience, team: desk.papers.name, actor: mind.actor.name, ...sent },
            ],
          };
        }),
      );
    },
  };
}

function talk(seat: MemberSeat): MemberPrompt {
  const { mind, desk, sitting } = seat;
  const { menu, turns } = sitting;
  const from = { audience: desk.papers.members, team: desk.papers.name, actor: mind.actor.name };
  return {
    question: "Your team is conferring, and you have the floor.",
    help: ["Name an action, and say why you are for it or against it. Or pass."],
    read(text) {
      if (isPass(text)) return passing(seat, "talk");
      const actions = readActions(text, menu.actions);
      const isBare = actions[0] !== undefined && namesAction(text, actions[0]) && !isRedLine(seat, actions[0].id);
      const moves = actions.flatMap(({ id: action }) =>
        listSides(isBare ? "" : text)
          .filter((side) => side === "against" || !isRedLine(seat, action))
          .map((side): ActionArgument => {
            const claim = { id: `${from.actor}/${menu.round}.${turns}`, action, side, text };
            return { kind: "argue", action, side, claim };
          }),
      );
      if (moves.length === 0) return "Name one of your team's actions. /room lists them.";
      return moves.map((move) => ({
        guessed: !isBare,
        words: `“${argumentWords(desk.actions, { ...move, claim: undefined })}”`,
        events: [choseByHand(mind.actor, move), { type: "spoke", ...from, move, text, wording: "person" }],
      }));
    },
  };
}

/**
 * The orders that one part of an entry could be, or why it is none. A sentence may forbid the action that it mentions, so
 * it is first an order in the person's own words.
 */
function readOrders(part: string, seat: MemberSeat): Order[] | string {
  const { menu, asked } = seat.sitting;
  const [action] = readActions(part, menu.actions);
  const sentence = !seat.setting.closed && splitWords(part).length > 2;
  const unlisted = sentence ? [unlistedOrder(seat, part, findNames(part, listRivals(seat))[0])] : [];
  if (!action) return sentence ? unlisted : `${JSON.stringify(part)} is not one of your actions. /room lists them.`;
  const deed = describeDeed(menu.actions, action.id);
  if (isRedLine(seat, action.id)) return `To ${deed} crosses one of your red lines.`;
  const targets = asked.offers.find((offer) => offer.action === action.id)?.targets ?? [];
  const [target] = targets.length === 1 ? targets : findNames(part, targets);
  const listed = action.targeted && target === undefined ? [] : [buildOrder(action, target)];
  if (namesAction(part, action, target === undefined ? [] : [target])) {
    return listed.length > 0 ? listed : `"${action.id}" needs a target: ${targets.join(", ")}.`;
  }
  if (sentence) return [...unlisted, ...listed];
  return `A listed order is never read from other words. To ${deed}, type "${action.id}"${action.targeted ? " and its target" : " alone"}. /room lists the others.`;
}

function ballot(seat: MemberSeat): MemberPrompt {
  const { mind, desk, sitting } = seat;
  const { menu } = sitting;
  const one = menu.ask === "one";
  const reading = (orders: readonly Order[]): Reading<WargameEvent> => {
    const standings = Object.entries(buildChoices(menu, orders)).map(([topic, said]) => [topic, { said, held: said }]);
    const words = orders.map((order) => `${orderWords(order)}${order.unlisted ? " (for the umpire to rule on)" : ""}`);
    return {
      words: `You order: ${words.join("; ") || ordersWords([])}.`,
      events: [
        choseByHand(mind.actor, { kind: "order", orders } as const),
        stood(seat, Object.fromEntries(standings)),
        { type: "balloted", audience: [mind.actor.name], team: desk.papers.name, actor: mind.actor.name, orders },
      ],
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
      const allowed = plans.filter((orders) => orders.length > 0 && consistent(menu, orders).length === orders.length);
      const guessed = all.some((orders) => orders.length > 1);
      if (allowed[0] === plans[0]) return allowed.map((orders) => ({ ...reading(orders), guessed }));
      return one
        ? "This round takes one order."
        : `Those orders cannot stand together${menu.most ? `, or are more than ${menu.most}` : ""}. /room gives the rules.`;
    },
  };
}
