import { z } from "zod";
import { listSchema } from "../../../../mind/exchange.js";
import { splitWords } from "../../../../mind/text.js";
import { addressSelf, listRivals } from "../../moves/move.js";
import type { Belief, Order, Planned } from "../../rules/events.js";
import { buildChoices, buildOrder } from "../../rules/menu.js";
import { formatAction } from "../../rules/words.js";
import type { Action } from "../../scenario/schema.js";
import type { MemberSeat } from "../seat.js";
import { nameProposal } from "./prompt.js";

export const LONGEST_TEXT = 600;

const text = z.string().catch("");
const ids = listSchema(z.string());

/** A kind that does not exist spoils its own move, and not the whole reply. */
const moveSchema = z.object({
  kind: z.enum(["", "argue", "ask", "propose", "message", "order", "pass"]).catch(""),
  action: text,
  side: z.enum(["", "for", "against"]).catch(""),
  target: text,
  text,
  will: ids,
  wont: ids,
  bluff: z.boolean().optional().catch(undefined),
});

/** One schema serves all of a member's acts, since providers count it as part of the prompt that they cache. */
export const replySchema = z.object({
  notes: text,
  plan: text,
  beliefs: listSchema(z.object({ team: text, aim: text, expects: ids, sincere: z.enum(["", "yes", "no"]).catch("") })),
  holds: ids,
  moves: listSchema(moveSchema),
  alternatives: listSchema(
    z.object({ reason: text, orders: ids, moves: listSchema(moveSchema), probability: z.number() }),
  ),
  speech: text,
  refusal: text,
});

export type MemberReply = z.infer<typeof replySchema>;
export type WrittenTeamMove = z.infer<typeof moveSchema>;

/** Alternatives name orders by id alone, since several ballots of whole moves would not fit in a reply. */
export function listAlternativeMoves(
  { orders, moves }: MemberReply["alternatives"][number],
  actions: readonly Action[],
): WrittenTeamMove[] {
  const named = orders
    .filter((id) => !moves.some(({ action }) => action === id))
    .map((action) =>
      moveSchema.parse(
        isSame(action, "none") && !findAction(actions, action) ? { kind: "pass" } : { kind: "order", action },
      ),
    );
  return [...named, ...moves];
}

export function trimText(words: string): string {
  return words.trim().slice(0, LONGEST_TEXT);
}

function isSame(a: string, b: string): boolean {
  return splitWords(a).join(" ") === splitWords(b).join(" ");
}

/** The name that was written, or the only one that has all its words, as a surname does. */
export function findName(names: readonly string[], written: string): string | undefined {
  const words = splitWords(written);
  const near = names.filter((name) => words.length > 0 && words.every((word) => splitWords(name).includes(word)));
  return (
    names.find((name) => name === written) ??
    names.find((name) => words.length > 0 && isSame(name, written)) ??
    (near.length === 1 ? near[0] : undefined)
  );
}

export function findAction(actions: readonly Action[], written: string): Action | undefined {
  if (written === "") return undefined;
  return (
    actions.find(({ id }) => id === written) ??
    actions.find((action) => [action.id, action.text, formatAction(action)].some((name) => isSame(name, written)))
  );
}

export function findActionIds(actions: readonly Action[], written: readonly string[]): string[] {
  return [...new Set(written.flatMap((each) => findAction(actions, each)?.id ?? []))];
}

export function findProposal({ teamRound }: MemberSeat, written: string): Order | undefined {
  return teamRound.proposals.find((order, at) => isSame(nameProposal(at), written) || isSame(order.text, written));
}

/** The option that the member privately holds on each of the round's topics. Empty if it named none. */
export function readHolds({ holds }: MemberReply, seat: MemberSeat): Record<string, string> {
  const { menu } = seat.teamRound;
  const orders = holds.flatMap((written) => {
    const action = findAction(menu.actions, written);
    return action ? buildOrder(action) : (findProposal(seat, written) ?? []);
  });
  const isStated = orders.length > 0 || holds.some((written) => isSame(written, "none"));
  return isStated ? buildChoices(menu, menu.ask === "one" ? orders.slice(0, 1) : orders) : {};
}

export function recordPlan({ plan, beliefs: written }: MemberReply, seat: MemberSeat): Planned[] {
  const rivals = listRivals(seat);
  const beliefs = rivals.flatMap((team): Belief[] => {
    const belief = written.find((each) => findName(rivals, each.team) === team);
    if (!belief) return [];
    const theirs = seat.teamState.theirs.filter(({ teams }) => teams.includes(team));
    const judged = belief.sincere === "" ? {} : { sincere: belief.sincere === "yes" };
    return [{ team, aim: trimText(belief.aim), expects: findActionIds(theirs, belief.expects), ...judged }];
  });
  const isEmpty = plan.trim() === "" && beliefs.length === 0;
  return isEmpty ? [] : [{ type: "planned", ...addressSelf(seat), plan: trimText(plan), beliefs }];
}
