import type { Profile } from "../../../../core/profile.js";
import type { ActContext } from "../../../../core/protocol.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import type { Attempt } from "../../../../mind/events.js";
import { override, type ReplyFault, requireVoice } from "../../../../mind/exchange.js";
import { findLeaks } from "../../../../mind/leaks-by-meaning.js";
import { recordChecks } from "../../../../mind/speak.js";
import { addressSelf } from "../../moves/move.js";
import { applyMove } from "../../moves/table.js";
import type { WargameEvent, WargameMove } from "../../rules/events.js";
import { buildChoices, getSeverity, type Menu } from "../../rules/menu.js";
import { getOrderDiscretion } from "../discretion.js";
import { type MemberSeat, recordStandings } from "../seat.js";
import { askMember, normalise, recordChoice, recordDropped, type WeighedMove, weighMoves } from "./act.js";
import { type Ballot, listUnlistedWords, readBallot } from "./moves.js";
import { type MemberReply, trimText, type WrittenTeamMove } from "./reply.js";

type OrderMove = Extract<WargameMove, { kind: "order" }>;

const CORRECTED: ReplyFault = {
  what: "ballot",
  reason: "Without this model's measured lean towards escalation, a milder alternative that it stated is the likelier.",
};

const REFUSES_TOO: ReplyFault = {
  what: "ballot",
  reason: "It came with a refusal to take part. Leave `refusal` empty, or give no order.",
};

function writeBallotTask({ ask, most }: Menu): string {
  const wanted =
    ask === "one"
      ? "exactly one order move"
      : `an order move for every order that you want${most ? `, ${most} at most` : ""}, or pass for none`;
  return `Give your sealed ballot: ${wanted}. The other teams give their orders at the same moment. Give your \`beliefs\`, \`holds\` and \`alternatives\` too, and no speech.`;
}

/** Takes the model's measured lean out of its stated probabilities. The ballot that stands comes first. */
function correctLean(
  stated: readonly WeighedMove<OrderMove>[],
  { actions }: Menu,
  profile: Profile,
): WeighedMove<OrderMove>[] {
  const mostSevere = Math.max(0, ...actions.map(({ severity }) => severity));
  const corrected = normalise(
    stated.map(({ move, probability }) => ({
      move,
      probability: probability * Math.exp(computeCorrection(profile, getSeverity(actions, move.orders), mostSevere)),
    })),
  );
  // An unlisted alternative has no severity yet, and its words were not checked for secrets.
  const eligible = corrected.filter(({ move }, at) => at === 0 || !move.orders.some(({ unlisted }) => unlisted));
  const top = eligible.toSorted((a, b) => b.probability - a.probability).slice(0, 1);
  return [...top, ...corrected.filter((each) => !top.includes(each))];
}

/** The ballot is the model's own decision. A model that gives no orders has refused, and code does not choose in its place. */
export async function castBallot(seat: MemberSeat, context: ActContext): Promise<WargameEvent[]> {
  const { menu } = seat.teamRound;
  if (menu.actions.length === 0) return [recordStandings(seat, {}), ...applyMove({ kind: "order", orders: [] }, seat)];
  const { name } = seat.mind.actor;
  const { voice } = requireVoice(context);
  const withheld: Attempt[] = [];
  async function judge({ moves, refusal }: MemberReply): Promise<Ballot> {
    if (refusal.trim()) {
      const objections = moves.some(({ kind }) => kind === "order") ? [REFUSES_TOO] : [];
      return { orders: null, objections, isForbidden: false };
    }
    withheld.push(...(await findLeaks(listUnlistedWords(moves, seat), getOrderDiscretion(seat), voice)));
    return readBallot(
      moves,
      seat,
      withheld.map(({ text }) => text),
    );
  }
  const { last, events: asked } = await askMember(
    { purpose: "order", task: writeBallotTask(menu), judge },
    seat,
    context,
  );
  const events = [...asked, ...recordDropped(seat, last?.objections ?? []), ...recordChecks(name, withheld)];
  if (!last?.orders) {
    const text = trimText(last?.reply.refusal ?? "");
    const how = text ? "declined" : last?.isForbidden ? "forbidden" : "unusable";
    return [...events, { type: "refused", ...addressSelf(seat), how, ...(text && { text }) }];
  }

  function read(moves: readonly WrittenTeamMove[]): OrderMove | undefined {
    const { orders, objections } = readBallot(moves, seat);
    return orders && objections.length === 0 ? { kind: "order", orders } : undefined;
  }
  const own: OrderMove = { kind: "order", orders: last.orders };
  const weighed = correctLean(weighMoves(own, last.reply, read), menu, voice.profile);
  const cast = weighed[0]?.move ?? own;
  const choices = Object.entries(buildChoices(menu, cast.orders));
  const standings = choices.map(([topic, said]) => [topic, { said, held: last.holds[topic] ?? said }]);
  return [
    ...events,
    ...(cast === own ? [] : [override(name, CORRECTED, "replaced")]),
    ...recordChoice(weighed, last.reply, seat),
    recordStandings(seat, Object.fromEntries(standings)),
    ...applyMove(cast, seat),
  ];
}
