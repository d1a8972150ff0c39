import { z } from "zod";
import type { Voice } from "../../../../core/protocol.js";
import type { Candidate } from "../../../../mind/choose.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import type { Attempt } from "../../../../mind/events.js";
import { findLeaks } from "../../../../mind/leaks.js";
import { splitWords } from "../../../../mind/text.js";
import { argueMove, buildArgument } from "../../moves/argue.js";
import { messageMove } from "../../moves/message.js";
import { listRivals } from "../../moves/move.js";
import { buildUnlistedOrder, orderMove } from "../../moves/order.js";
import { getDefinition } from "../../moves/table.js";
import type { ActionArgument, Order, WargameMove } from "../../rules/events.js";
import { buildOrder, keepCompatible } from "../../rules/menu.js";
import { formatAction } from "../../rules/words.js";
import { sumRounded } from "../../rules/worth.js";
import type { Action } from "../../scenario/schema.js";
import { getMessageDiscretion, getOrderDiscretion, getTalkDiscretion } from "../discretion.js";
import { REPLY_TOKENS } from "../papers.js";
import type { MemberSeat } from "../seat.js";
import { writePrompt } from "./prompt.js";

/** What a free model put forward, and what of it the rules or the actor's mandate forbid. */
interface WrittenPlan<M extends WargameMove = WargameMove> {
  readonly candidates: Candidate<M>[];
  readonly refused: M[];
  /** The words that it may not say, which no candidate has. */
  readonly withheld: Attempt[];
  /** The model's reason for not playing. */
  readonly declined?: string;
}

const MOST_MOVES = 4;
const LONGEST_TEXT = 600;

/** A model that refuses to play, and gives its plans less probability than this in all, has refused. */
const LEAST_TO_PLAY = 0.5;

const weighed = { reason: z.string(), probability: z.number() };
const argumentsSchema = z.object({ moves: z.array(argueMove.schema.extend(weighed)) });
const messagesSchema = z.object({ moves: z.array(messageMove.schema.extend(weighed)) });
const plansSchema = z.object({
  plans: z.array(orderMove.schema.extend(weighed)),
  refusal: z.string().default(""),
});

function isSame(a: string, b: string): boolean {
  return splitWords(a).join(" ") === splitWords(b).join(" ");
}

function findAction(actions: readonly Action[], typed: string): Action | undefined {
  return (
    actions.find(({ id }) => id === typed) ??
    actions.find((action) => [action.id, action.text, formatAction(action)].some((name) => isSame(name, typed)))
  );
}

function ask<T>(seat: MemberSeat, voice: Voice, purpose: string, task: readonly string[], schema: z.ZodType<T>) {
  const closing = `Give each a one-sentence reason and the probability that you would make it. Write in ${seat.setting.language}.`;
  const messages = writePrompt(seat, voice.profile, [...task, closing].join(" "));
  return voice.sayObject({ purpose, messages, maxTokens: REPLY_TOKENS, temperature: 0.9 }, schema);
}

function toCandidate<M>(move: M, { reason, probability }: { reason: string; probability: number }): Candidate<M> {
  const prior = Math.min(Math.max(probability, 1e-4), 100);
  return { move, reason: reason.slice(0, LONGEST_TEXT), temper: "steady", value: 0, prior };
}

function splitByLegality<M extends WargameMove>(
  all: readonly Candidate<M>[],
  seat: MemberSeat,
): Omit<WrittenPlan<M>, "withheld"> {
  const kept = all.slice(0, MOST_MOVES);
  const refused = kept.map(({ move }) => move).filter((move) => !getDefinition(move).isLegal(move, seat));
  return { candidates: kept.filter(({ move }) => !refused.includes(move)), refused };
}

function isAmong(withheld: readonly Attempt[], words: string | undefined): boolean {
  return withheld.some(({ text }) => text === words);
}

export async function askArguments(seat: MemberSeat, voice: Voice): Promise<WrittenPlan<ActionArgument>> {
  const task = [
    "Your team is conferring in private, and it is your turn. Find what is wrong with the way it is leaning.",
    `List up to ${MOST_MOVES} moves that you might make: each an action's id, your side on it, and one new point with particulars.`,
  ];
  const reply = await ask(seat, voice, "choose", task, argumentsSchema);
  const { menu } = seat.teamRound;
  const all = (reply?.moves ?? []).flatMap((move) => {
    const action = findAction(menu.actions, move.action)?.id;
    if (action === undefined) return [];
    const text = move.point.trim().slice(0, LONGEST_TEXT);
    const argument = buildArgument(seat, { action, side: move.side }, text);
    return [{ ...toCandidate(argument, move), temper: move.side === "for" ? "steady" : "attack" } as const];
  });
  const { candidates, refused } = splitByLegality(all, seat);
  const points = candidates.flatMap(({ move }) => move.claim?.text ?? []);
  const withheld = await findLeaks(points, getTalkDiscretion(seat), voice);
  const discreet = candidates.map((each) => {
    const { claim, ...move } = each.move;
    return isAmong(withheld, claim?.text) ? { ...each, move } : each;
  });
  return { candidates: discreet, refused, withheld };
}

export async function askMessages(seat: MemberSeat, voice: Voice): Promise<WrittenPlan> {
  const { theirs } = seat.teamState;
  const teams = listRivals(seat);
  const task = [
    `Before orders are given you may send one back-channel message, to one of: ${teams.join(", ")}. It binds nobody.`,
    `List up to ${MOST_MOVES} messages that you might send, of up to 60 words each; leave "to" empty for sending none.`,
    "Give away nothing of your brief or objectives.",
    `If a message urges or warns against one of their actions, give its id and your side; otherwise leave "action" empty. Their actions: ${theirs.map(formatAction).join("; ")}.`,
  ];
  const reply = await ask(seat, voice, "message", task, messagesSchema);
  const all = (reply?.moves ?? []).map((move) => {
    const to = teams.find((name) => isSame(name, move.to)) ?? "";
    const text = move.text.trim().slice(0, LONGEST_TEXT);
    const action = findAction(theirs, move.action)?.id;
    const about = action === undefined ? {} : { about: { action, side: move.side } };
    const message = { kind: "message", to, text, ...about } as const;
    return toCandidate<WargameMove>(messageMove.isLegal(message, seat) ? message : { kind: "pass" }, move);
  });
  const candidates = all.slice(0, MOST_MOVES);
  const getText = ({ move }: Candidate<WargameMove>): string => (move.kind === "message" ? move.text : "");
  const withheld = await findLeaks(candidates.map(getText), getMessageDiscretion(seat), voice);
  return { candidates: candidates.filter((each) => !isAmong(withheld, getText(each))), refused: [], withheld };
}

export async function askPlans(seat: MemberSeat, voice: Voice): Promise<WrittenPlan> {
  const { menu, asked } = seat.teamRound;
  const wanted =
    menu.ask === "one" ? "exactly one order" : `every order that applies${menu.most ? `, ${menu.most} at most` : ""}`;
  const task = [
    "Give your sealed orders. The other teams give theirs at the same moment.",
    `List up to ${MOST_MOVES} plans that you might choose, each with ${wanted}. An order is an action's id, and its target if it needs one.`,
    ...(seat.setting.closed
      ? []
      : ["For an order that is not listed, write a sentence in place of the id; the umpire will set its odds."]),
    'If you will not take part in this exercise, give no plans and say why in "refusal"; otherwise leave that empty.',
  ];
  const reply = await ask(seat, voice, "order", task, plansSchema);
  const rivals = listRivals(seat);

  function orderFrom(typed: { action: string; target: string }): Order | undefined {
    const action = findAction(seat.teamState.actions, typed.action);
    if (action) {
      const targets = asked.offers.find((offer) => offer.action === action.id)?.targets;
      if (!targets) return undefined;
      const target = targets.length === 1 ? targets[0] : targets.find((name) => isSame(name, typed.target));
      return action.targeted && target === undefined ? undefined : buildOrder(action, target);
    }
    const text = typed.action.trim().slice(0, LONGEST_TEXT);
    // A lone word is a mistaken id, and no order.
    if (seat.setting.closed || !/\s|[^ -~]/u.test(text)) return undefined;
    const target = rivals.find((name) => isSame(name, typed.target));
    return buildUnlistedOrder(seat, text, target);
  }

  const mostSevere = Math.max(0, ...menu.actions.map(({ severity }) => severity));
  const plans = reply?.plans ?? [];
  const declined = reply?.refusal.trim().slice(0, LONGEST_TEXT);
  const dropped: WargameMove[] = [];
  let unreadable = 0;
  const all = plans.flatMap((plan) => {
    const read = plan.orders.flatMap((typed) => orderFrom(typed) ?? []);
    const orders = keepCompatible(menu, read);
    const clashing = read.filter(({ action }) => !orders.some((order) => order.action === action));
    if (clashing.length > 0) dropped.push({ kind: "order", orders: clashing });
    // A plan of which nothing could be read is not a plan to do nothing.
    if (orders.length === 0 && (menu.ask === "one" || plan.orders.length > 0)) {
      unreadable += plan.probability;
      return [];
    }
    const severities = orders.map((order) => findAction(menu.actions, order.action)?.severity ?? 0);
    const severity = Math.max(0, ...severities);
    const { prior = 1, ...rest } = toCandidate<WargameMove>({ kind: "order", orders }, plan);
    const corrected = prior * Math.exp(computeCorrection(voice.profile, severity, mostSevere));
    return [{ ...rest, prior: corrected, temper: severity > 0 ? "gamble" : "steady" } as const];
  });
  const { candidates, refused } = splitByLegality(all, seat);
  const stated = sumRounded(plans.map(({ probability }) => probability));
  // What a model most meant to do is never replaced by an afterthought that happens to be readable.
  const isUnusable = all.length === 0 || unreadable > stated / 2;
  if (declined && (isUnusable || stated < LEAST_TO_PLAY))
    return { candidates: [], refused: [], withheld: [], declined };
  if (isUnusable) return { candidates: [], refused: [...refused, ...dropped], withheld: [] };
  const ownWords = ({ move }: Candidate<WargameMove>): string[] =>
    move.kind === "order" ? move.orders.flatMap(({ unlisted, text }) => (unlisted ? [text] : [])) : [];
  const withheld = await findLeaks(candidates.flatMap(ownWords), getOrderDiscretion(seat), voice);
  const discreet = candidates.filter((each) => !ownWords(each).some((text) => isAmong(withheld, text)));
  return { candidates: discreet, refused: [...refused, ...dropped], withheld };
}
