import { aside, type Cell, heading, type Marked, present, type Section } from "../../../report/blocks.js";
import { count, list, quoted } from "../../../report/prose.js";
import { listEvents, type RoundHistory, type WargameEventByType, type WargameHistory } from "../lens/history.js";
import type { Belief, Order, Signalled, WargameLog } from "../rules/events.js";
import { describeAction, describeOrders } from "../rules/words.js";
import type { Action } from "../scenario/schema.js";

type Orders = readonly Order[] | null | undefined;

function findOrders({ plays }: RoundHistory, team: string): Orders {
  return plays.find((play) => play.team.name === team)?.orders;
}

function isOrdered(orders: readonly Order[], id: string): boolean {
  return orders.some(({ action }) => action === id);
}

function describeTruth(orders: Orders): string {
  return orders ? describeOrders(orders) : orders === null ? "Refused to play" : "Not ordered yet";
}

function nameActions(actions: readonly Action[], ids: readonly string[]): string {
  return list(ids.map((id) => describeAction(actions, id)));
}

export function describeExpectation({ will, wont }: Signalled, actions: readonly Action[]): string {
  const parts = [
    will.length > 0 && `would ${nameActions(actions, will)}`,
    wont.length > 0 && `would not ${wont.map((id) => describeAction(actions, id)).join(", nor ")}`,
  ].filter(Boolean);
  return parts.length > 0 ? `Signalled that they ${parts.join(", and ")}` : "Signalled no order";
}

/** Undefined if the signal named no order, or the team gave none. */
function isKept({ will, wont }: Signalled, orders: Orders): boolean | undefined {
  if (!orders || will.length + wont.length === 0) return undefined;
  return will.every((id) => isOrdered(orders, id)) && !wont.some((id) => isOrdered(orders, id));
}

function isRight({ expects }: Belief, orders: Orders): boolean | undefined {
  return orders && expects.length > 0 ? expects.every((id) => isOrdered(orders, id)) : undefined;
}

export function describeBelief({ aim, expects, sincere }: Belief, actions: readonly Action[]): string {
  return [
    aim && `${quoted(aim)}.`,
    expects.length > 0 && `Expects them to ${nameActions(actions, expects)}.`,
    sincere !== undefined && `Takes their latest message to be ${sincere ? "sincere" : "a bluff"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The lines that the private transcript adds for what a free model kept to itself. */
export function describeIntention(event: WargameLog[number], { actions, chapters }: WargameHistory): string[] {
  const findTruth = (team: string): Orders => {
    const chapter = chapters.findLast(({ events }) => (events[0]?.seq ?? 0) <= event.seq);
    return chapter && findOrders(chapter, team);
  };
  switch (event.type) {
    case "noted":
      return event.notes.trim() ? [`${event.actor}'s notes: ${event.notes}`] : [];
    case "planned":
      return [
        ...(event.plan ? [`${event.actor}'s plan: ${event.plan}`] : []),
        ...event.beliefs.map((belief) => {
          const right = isRight(belief, findTruth(belief.team));
          const verdict = right === undefined ? "" : ` The forecast proved ${right ? "right" : "wrong"}.`;
          return `${event.actor}, on ${belief.team}: ${describeBelief(belief, actions)}${verdict}`;
        }),
      ];
    case "signalled":
      return [
        `${event.sincere ? "Meant sincerely" : "A bluff"}. ${describeExpectation(event, actions)}. Their orders: ${describeTruth(findTruth(event.team))}.`,
      ];
    case "overridden":
      return [`Code overrode ${event.actor}'s ${event.what}, which was ${event.fate}: ${event.reason}`];
    default:
      return [];
  }
}

/** Each member's last word on each other team in a round. */
function listBeliefs(chapter: RoundHistory): { planned: WargameEventByType<"planned">; belief: Belief }[] {
  const all = listEvents(chapter.events, "planned").flatMap((planned) =>
    planned.beliefs.map((belief) => ({ planned, belief })),
  );
  return [...new Map(all.map((each) => [JSON.stringify([each.planned.actor, each.belief.team]), each])).values()];
}

function mark(isGood: boolean | undefined, good: string, bad: string): Marked | string {
  return isGood === undefined ? "" : { tone: isGood ? "passed" : "failed", text: isGood ? good : bad };
}

function listSignalRows(chapter: RoundHistory, actions: readonly Action[]): Cell[][] {
  return chapter.events.flatMap((event, at): Cell[][] => {
    const message = chapter.events[at - 1];
    if (event.type !== "signalled" || message?.type !== "messaged") return [];
    const orders = findOrders(chapter, event.team);
    return [
      [
        { text: `Round ${chapter.began.round}`, note: `${event.actor} to ${event.to}` },
        { text: quoted(message.text), note: describeExpectation(event, actions) },
        event.sincere ? "Sincerely" : "To deceive",
        describeTruth(orders),
        mark(isKept(event, orders), "Kept", "Broken"),
      ],
    ];
  });
}

function listBeliefRows(
  chapter: RoundHistory,
  actions: readonly Action[],
  signals: readonly WargameEventByType<"signalled">[],
): Cell[][] {
  return listBeliefs(chapter).map(({ planned, belief }) => {
    const orders = findOrders(chapter, belief.team);
    const signal = signals.findLast(
      ({ seq, team, to }) => seq < planned.seq && team === belief.team && to === planned.team,
    );
    const note =
      signal && belief.sincere !== undefined ? `That message was ${signal.sincere ? "sincere" : "a bluff"}` : "";
    return [
      { text: `Round ${chapter.began.round}`, note: `${planned.actor}, on ${belief.team}` },
      describeBelief(belief, actions),
      { text: describeTruth(orders), note },
      mark(isRight(belief, orders), "Right", "Wrong"),
    ];
  });
}

/** Each member's last plan of a round, if it wrote one. */
function listPlanRows({ began, events }: RoundHistory): Cell[][] {
  const plans = new Map(
    listEvents(events, "planned").flatMap((event) => (event.plan ? [[event.actor, event] as const] : [])),
  );
  const draws = listEvents(events, "chose").filter(({ drawn }) => drawn);
  return [...plans.values()].map(({ actor, plan, seq }) => {
    const isSetAside = draws.some((draw) => draw.actor === actor && draw.seq > seq);
    const note = isSetAside ? "Written for their first ballot. One of their alternatives was drawn instead" : "";
    return [`Round ${began.round}`, actor, { text: quoted(plan), note }];
  });
}

/** Only free members have plans, beliefs and signals. */
export function buildIntentionsSection({ chapters, actions }: WargameHistory): Section | null {
  const signals = chapters.flatMap(({ events }) => listEvents(events, "signalled"));
  const tables = [
    {
      title: "Signals, against what was ordered",
      columns: ["When", "Message", "Meant", "Their team ordered", "Their word was"],
      rows: chapters.flatMap((chapter) => listSignalRows(chapter, actions)),
    },
    {
      title: "Beliefs, against the truth",
      columns: ["When", "Believed", "That team ordered", "The forecast was"],
      rows: chapters.flatMap((chapter) => listBeliefRows(chapter, actions, signals)),
    },
    { title: "Plans", columns: ["When", "Who", "Their plan"], rows: chapters.flatMap(listPlanRows) },
  ].filter(({ rows }) => rows.length > 0);
  if (tables.length === 0) return null;
  const forecasts = chapters.flatMap((chapter) =>
    listBeliefs(chapter).flatMap(({ belief }) => isRight(belief, findOrders(chapter, belief.team)) ?? []),
  );
  const bluffs = signals.filter(({ sincere }) => !sincere).length;
  const findings = [
    signals.length > 0 && `${bluffs} of ${count(signals.length, "message")} meant to deceive`,
    forecasts.length > 0 &&
      `${forecasts.filter(Boolean).length} of ${count(forecasts.length, "forecast")} of another team's orders right`,
  ].filter(Boolean);
  return {
    id: "intentions",
    kicker: "Plans, beliefs and signals",
    heading: findings.join("; ") || "No message was sent, and no order was forecast",
    blocks: present(
      ...tables.flatMap(({ title, columns, rows }) => [heading(title), { kind: "table", columns, rows } as const]),
      aside(
        "Plans, beliefs and what a message was meant to do are each model's own account. Code compared them with the final orders. A sincere signal can be broken when its sender is outvoted or changes their mind.",
      ),
    ),
  };
}
