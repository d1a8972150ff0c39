import { estimateTokens } from "../../../core/usage.js";
import { asSentence, contentWords, dropFullStop, overlap, splitSentences } from "../../../mind/text.js";
import type { Action } from "../scenario/schema.js";
import type { ActionArgument, Observed, Order } from "./events.js";

type NamedActions = Pick<Action, "id" | "text">;

/** Actions and objectives start with a verb, so their words can follow "we should" or "our aim to". */
export function toVerbPhrase(text: string): string {
  return dropFullStop(text).replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
}

export function describeAction(actions: readonly NamedActions[], id: string): string {
  return toVerbPhrase(actions.find((action) => action.id === id)?.text ?? id);
}

export function describeOrder({ text, target }: Order): string {
  return target === undefined ? dropFullStop(text) : `${dropFullStop(text)} (target: ${target})`;
}

export function describeOrders(orders: readonly Order[]): string {
  return orders.map(describeOrder).join("; ") || "None of the actions";
}

export function describeSighting({ team, order, success, hidden }: Observed): string {
  return `${team} ${hidden ? "secretly " : ""}ordered: ${describeOrder(order)}.${success ? "" : " It failed."}`;
}

export function describeArgument(
  actions: readonly NamedActions[],
  { action, side, claim, prefers, unlisted }: ActionArgument,
): string {
  return [
    `We should ${side === "for" ? "" : "not "}${unlisted ? toVerbPhrase(unlisted.text) : describeAction(actions, action)}.`,
    ...(claim ? [asSentence(claim.text)] : []),
    ...(prefers === undefined ? [] : [`We should ${describeAction(actions, prefers)} instead.`]),
  ].join(" ");
}

export function formatAction({ id, text }: NamedActions): string {
  return `${id}: ${dropFullStop(text)}`;
}

export function formatSigned(value: number): string {
  const shown = Math.round(value * 100) / 100;
  return shown > 0 ? `+${shown}` : String(shown + 0);
}

/** The whole text if it fits; otherwise the sentences most relevant to the cue, in their order. */
export function shortenText(text: string, cue: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const wanted = contentWords(cue);
  let left = tokens;
  return splitSentences(text)
    .map((sentence, at) => ({
      at,
      sentence: sentence.slice(0, 3 * tokens),
      score: overlap(wanted, contentWords(sentence)),
    }))
    .sort((a, b) => b.score - a.score)
    .filter(({ sentence }) => {
      const size = estimateTokens(sentence);
      if (size > left) return false;
      left -= size;
      return true;
    })
    .sort((a, b) => a.at - b.at)
    .map(({ sentence }) => sentence)
    .join(" ");
}
