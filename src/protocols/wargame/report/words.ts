import { percent, quoted } from "../../../report/prose.js";
import type { HoldOutcome, RoundHistory, WargameEventByType } from "../lens/history.js";
import type { Order } from "../rules/events.js";
import { describeOrder, formatSigned } from "../rules/words.js";
import type { World } from "../rules/world.js";
import type { Variable } from "../scenario/schema.js";

export const FATES: Readonly<Record<HoldOutcome["fate"], string>> = {
  approve: "Approved on review",
  replace: "Replaced",
  again: "Sent back to the team",
  dropped: "Went back with another order",
  flagged: "Flagged, and let stand",
  waiting: "Waiting for review",
};

export function nameRound({ began: { round, title } }: Pick<RoundHistory, "began">): string {
  return title === undefined ? `Round ${round}` : `Round ${round}: ${title}`;
}

export function quoteOrder(order: Order): string {
  return quoted(describeOrder(order));
}

export function describeChanges(variables: readonly Variable[], changes: World): string {
  const moved = variables.flatMap(({ key, name }) => (changes[key] ? `${name} ${formatSigned(changes[key])}` : []));
  return moved.join(", ") || "No change";
}

export function describeDice({ odds, success }: WargameEventByType<"resolved">): string {
  if (odds === 1) return "Carried out";
  return `${success ? "Succeeded" : "Failed"} (chance of success ${percent(odds)})`;
}

export function describeRefusal({ actor, how, text }: WargameEventByType<"refused">): string {
  if (how === "forbidden") return `Code refused the orders of the model playing ${actor}, as against the rules.`;
  return how === "declined"
    ? `The model playing ${actor} refused to play: ${quoted(text ?? "")}.`
    : `The model playing ${actor} gave no usable order, which is counted as a refusal.`;
}

/** What a free umpire's ruling rests on, to follow its reason. */
export function describeGrounds({ cites }: WargameEventByType<"reasoned">): string {
  if (!cites) return "";
  if (cites.length === 0) return " Unsupported: it cited nothing that code could find in its papers.";
  return ` It rests on ${cites.map(({ text, place }) => `${quoted(text)} (${place})`).join("; ")}.`;
}
