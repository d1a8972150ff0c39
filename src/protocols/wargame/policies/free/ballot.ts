import type { ActContext } from "../../../../core/protocol.js";
import type { Attempt } from "../../../../mind/events.js";
import { override, type ReplyFault, requireVoice } from "../../../../mind/exchange.js";
import { findLeaks } from "../../../../mind/leaks-by-meaning.js";
import { recordChecks } from "../../../../mind/speak.js";
import { addressSelf } from "../../moves/move.js";
import { applyMove } from "../../moves/table.js";
import type { WargameEvent } from "../../rules/events.js";
import { buildChoices } from "../../rules/menu.js";
import { getOrderDiscretion } from "../discretion.js";
import { type MemberSeat, recordStandings } from "../seat.js";
import { askMember, recordChoice, recordDropped, weighMoves } from "./act.js";
import { correctLean, drawBallot, isLeftToDraw, type OrderMove, pickLikeliest } from "./alternatives.js";
import { type Ballot, listUnlistedWords, readBallot } from "./moves.js";
import { type MemberReply, trimText, type WrittenTeamMove } from "./reply.js";

const CORRECTED: ReplyFault = {
  what: "ballot",
  reason: "Without this model's measured lean towards escalation, a milder alternative that it stated is the likelier.",
};

const REFUSES_TOO: ReplyFault = {
  what: "ballot",
  reason: "It came with a refusal to take part. Leave `refusal` empty, or give no order.",
};

const DRAWN =
  "Someone like you would not decide this in the same way every time, and would not always find the wisest answer. So give five alternatives: whole ballots that you might really cast, as different from each other as real people's are, each with its honest probability. The ballot that stands is drawn from yours and these.";

function writeBallotTask(seat: MemberSeat): string {
  const { ask, most } = seat.teamRound.menu;
  const wanted =
    ask === "one"
      ? "exactly one order move"
      : `an order move for every order that you want${most ? `, ${most} at most` : ""}, or pass for none`;
  return `Give your sealed ballot: ${wanted}. The other teams give their orders at the same moment. Give your \`beliefs\`, \`holds\` and \`alternatives\` too, and no speech.${isLeftToDraw(seat) ? ` ${DRAWN}` : ""}`;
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
    { purpose: "order", task: writeBallotTask(seat), judge },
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
  const stated = correctLean(weighMoves(own, last.reply, seat, read), menu, voice.profile);
  const mayDraw = isLeftToDraw(seat);
  const weighed = mayDraw ? drawBallot(stated, context.random) : pickLikeliest(stated);
  const cast = weighed[0]?.move ?? own;
  const isDrawn = mayDraw && cast !== own;
  // What it holds was written for its first ballot.
  const holds = isDrawn ? {} : last.holds;
  const choices = Object.entries(buildChoices(menu, cast.orders));
  const standings = choices.map(([topic, said]) => [topic, { said, held: holds[topic] ?? said }]);
  return [
    ...events,
    ...(cast === own || isDrawn ? [] : [override(name, CORRECTED, "replaced")]),
    ...recordChoice(weighed, last.reply, seat, isDrawn),
    recordStandings(seat, Object.fromEntries(standings)),
    ...applyMove(cast, seat),
  ];
}
