import type { Aim, PlanWritten } from "../../../../core/person.js";
import { formatRoom } from "../../../../core/person.js";
import type { Voice } from "../../../../core/voice.js";
import { computeWorth, withinMandate } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { listTerms, type Package } from "../../moves/move.js";
import { phrase } from "../../moves/phrase.js";
import { openTrade, saidBy } from "../../moves/talks.js";
import { listMoves } from "../../rules/events.js";
import type { Room } from "../../rules/room.js";
import { draftTime } from "../../rules/turn-allowance.js";
import { describeBrief, describeRoom } from "./briefing.js";
import { listOthers } from "./menu.js";

const MOST_TIPS = 3;
const MOST_TOKENS = 300;
/** From this share of the time on, holding out risks the deal. */
const LATE = 0.8;

/** A person's view, and their own plan. */
interface Seat {
  readonly mind: Mind;
  readonly room: Room;
  readonly plan?: PlanWritten;
}

function getScore({ actor }: Mind, topic: string, option: string | undefined): number {
  return actor.scores?.[topic]?.[option ?? ""] ?? 0;
}

function adviseOnTrade({ mind, room }: Seat): string | undefined {
  const trade = openTrade(room);
  if (!trade) return undefined;
  const gain = (name: string, { topic, option }: { topic: string; option: string }): number =>
    getScore(mind, topic, option) - getScore(mind, topic, saidBy(room, name, topic));
  const net = gain(trade.actor, trade.give) + gain(mind.actor.name, trade.get);
  return `By your card, this trade gives you ${net > 0 ? "more" : "no more"} than it costs you.`;
}

function adviseOnDraft({ mind, room, plan }: Seat): string | undefined {
  const { draft } = room;
  if (room.round.topic !== null) return undefined;
  if (!draft) {
    const opening = plan?.opening ? ` You planned: “${plan.opening.text}”.` : "";
    return `The first offer anchors the talks. Ask for more than you expect, and say why.${opening}`;
  }
  const worth = (choice: Package): number => computeWorth(mind.actor, choice);
  const fallsShort = (aim: Aim): boolean => worth(draft) < worth({ ...draft, ...aim.terms });
  if (!withinMandate(mind.actor, draft)) return "What is on the table is worse for you than no deal. Name your terms.";
  if (plan?.limit && fallsShort(plan.limit)) return `This is past the limit that you set: “${plan.limit.text}”.`;
  if (draftTime(room) >= LATE) return "Time is nearly up, and you may sign this. Holding out now risks the deal.";
  if (plan?.target && !fallsShort(plan.target)) return "This meets your target.";
  return "You may sign this, but there is time to ask for more.";
}

function adviseAsking({ mind, room }: Seat): string | undefined {
  const hasAsked = room.history.some(
    ({ event }) =>
      event.type === "spoke" && event.actor === mind.actor.name && listMoves(event).some(({ kind }) => kind === "ask"),
  );
  return hasAsked ? undefined : "You have asked nothing yet. Ask what matters most to them, and why.";
}

/** Give on the topic where their wish costs the person least, for the one where it costs most. */
function adviseExchange({ mind, room }: Seat): string | undefined {
  const { name } = mind.actor;
  const others = listOthers(room, name);
  const other = room.remarks.findLast(({ actor }) => others.includes(actor))?.actor ?? others[0] ?? "";
  const costs = listTerms(room.said.get(other) ?? {})
    .map((term) => ({ term, own: saidBy(room, name, term.topic) ?? term.option }))
    .map((each) => ({
      ...each,
      cost: getScore(mind, each.term.topic, each.own) - getScore(mind, each.term.topic, each.term.option),
    }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => a.cost - b.cost);
  const [cheap, dear] = [costs[0], costs.at(-1)];
  if (!cheap || !dear || cheap.cost === dear.cost) return undefined;
  const [theirs, mine] = [cheap.term, { topic: dear.term.topic, option: dear.own }].map((term) =>
    phrase(room.topics, term),
  );
  return `${other} wants ${theirs}, which costs you least. Move that way only in return for a move towards ${mine}.`;
}

function adviseReason({ mind, room }: Seat): string | undefined {
  const concern = mind.concerns.find(({ id, topic }) => !mind.known.has(id) && topic === (room.round.topic ?? topic));
  return concern && `A reason from your card: “${concern.text}”`;
}

/** Code advises from the person's view. A capable model gets the same view, and adds what it makes of the talk. */
export async function giveAdvice(seat: Seat, question: string, voice: Voice | null): Promise<string> {
  const tips = [adviseOnTrade, adviseOnDraft, adviseExchange, adviseAsking, adviseReason]
    .flatMap((advise) => advise(seat) ?? [])
    .slice(0, MOST_TIPS);
  const computed = tips.join(" ") || "Hold your position, and give ground only for something in return.";
  if (voice?.profile.latitude !== "free") return computed;
  const { mind, room, plan } = seat;
  const aims = (["target", "limit", "opening"] as const).flatMap((part) =>
    plan?.[part] ? `Their ${part}: ${plan[part].text}` : [],
  );
  const { text, cut } = await voice.say({
    purpose: "hint",
    maxTokens: MOST_TOKENS,
    temperature: 0,
    messages: [
      {
        role: "system",
        content: `You coach a person in a negotiation, and know only what they do. In at most three sentences, in ${room.setting.language}, say what to do now and why, with words that they could use. Their card:\n\n${describeBrief(mind, room).join("\n")}`,
      },
      {
        role: "user",
        content: [...formatRoom(describeRoom(room, mind)), ...aims, `By the arithmetic: ${computed}`, question].join(
          "\n",
        ),
      },
    ],
  });
  return (!cut && text.trim()) || computed;
}
