import { dropFullStop } from "../../../mind/text.js";
import type { Point, Term, Topic } from "../../../mind/topic.js";
import type { Action } from "../scenario/schema.js";
import type { ActionClaim, Order, OrdersAsked } from "./events.js";
import { toVerbPhrase } from "./words.js";

/** What one team is to decide in one round. */
export interface Menu extends Pick<OrdersAsked, "team" | "round" | "ask" | "most"> {
  readonly actions: readonly Action[];
}

export function buildMenu({ team, round, ask, most, offers }: OrdersAsked, actions: readonly Action[]): Menu {
  return { team, round, ask, most, actions: actions.filter(({ id }) => offers.some(({ action }) => action === id)) };
}

export const YES = "yes";
export const NO = "no";

/** A round that asks for one action is one topic. A round that asks for any has a topic, yes or no, for each. */
export function buildTerm({ team, round, ask }: Omit<Menu, "actions">, action: string): Term {
  const topic = `${team}/${round}`;
  return ask === "one" ? { topic, option: action } : { topic: `${topic}/${action}`, option: YES };
}

export function listMenuTopics(menu: Menu): Topic[] {
  const { team, round, ask, actions } = menu;
  if (ask === "any") {
    return actions.map(({ id, text }) => ({
      id: buildTerm(menu, id).topic,
      question: `Round ${round}: should ${team} ${toVerbPhrase(text)}?`,
      options: { [YES]: dropFullStop(text), [NO]: `Do not ${toVerbPhrase(text)}` },
    }));
  }
  const options = Object.fromEntries(actions.map(({ id, text }) => [id, dropFullStop(text)]));
  const question = `Round ${round}: what should ${team} do?`;
  return actions.length === 0 ? [] : [{ id: buildTerm(menu, "").topic, question, options }];
}

/** The option that a set of orders comes to on each topic. */
export function buildChoices(menu: Menu, orders: readonly Order[]): Record<string, string> {
  const noes = menu.ask === "any" ? menu.actions.map(({ id }) => ({ ...buildTerm(menu, id), option: NO })) : [];
  const given = orders
    .filter((order) => menu.ask === "one" || !order.unlisted)
    .map(({ action }) => buildTerm(menu, action));
  return Object.fromEntries([...noes, ...given].map(({ topic, option }) => [topic, option]));
}

/** A claim as a point on this menu; nothing if its action is not on offer. */
export function findPoint(
  menu: Menu,
  { id, action, side, text }: ActionClaim,
  source: string | null,
): Point | undefined {
  if (!menu.actions.some((offered) => offered.id === action)) return undefined;
  return { id, ...buildTerm(menu, action), side, text, source };
}

/** The orders that can stand together, taken in the order given: one that clashes with an earlier one is dropped. */
export function keepCompatible({ ask, most = Infinity, actions }: Menu, orders: readonly Order[]): Order[] {
  const rules = new Map(actions.map((action) => [action.id, action]));
  const clash = (a: string, b: string): boolean =>
    a === b || Boolean(rules.get(a)?.excludes.includes(b) || rules.get(b)?.excludes.includes(a));
  let kept: Order[] = [];
  for (const order of orders) {
    // An order is kept or dropped together with those that it requires.
    const group = [order];
    const needs = (member: Order): readonly string[] => rules.get(member.action)?.requires ?? [];
    const has = (id: string): boolean => [...kept, ...group].some(({ action }) => action === id);
    for (const member of group)
      group.push(...orders.filter(({ action }) => needs(member).includes(action) && !has(action)));
    const all = [...kept, ...group];
    const clashes = group.some((a) => all.filter((b) => clash(a.action, b.action)).length > 1);
    if (!clashes && group.flatMap(needs).every(has) && all.length <= (ask === "one" ? 1 : most)) kept = all;
  }
  return kept;
}

export function areCompatible(menu: Menu, orders: readonly Order[]): boolean {
  return keepCompatible(menu, orders).length === orders.length;
}

export function getTargets({ offers }: OrdersAsked, action: string): readonly string[] {
  return offers.find((offer) => offer.action === action)?.targets ?? [];
}

export function buildOrder({ id, text }: Action, target?: string): Order {
  return { action: id, text, ...(target === undefined ? {} : { target }) };
}

/** A set of orders is as severe as the most severe of them; an empty one is 0. */
export function getSeverity(actions: readonly Action[], orders: readonly Order[]): number {
  const each = orders.map((order) => actions.find(({ id }) => id === order.action)?.severity ?? 0);
  return each.length === 0 ? 0 : Math.max(...each);
}
