import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import { findRider, findTarget } from "./read.js";
import type { Trade } from "./talks.js";

const fields = { target: textField };

/** Takes back one of the speaker's riders, or its agreed trades with the target. */
export type WithdrawMove = { readonly kind: "withdraw" } & ({ readonly rider: string } | { readonly target: string });

function isBetween({ answer, actor, target }: Trade, one: string, other: string): boolean {
  return answer === "accept" && [actor, target].includes(one) && [actor, target].includes(other);
}

export const withdraw: MoveDefinition<WithdrawMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage("withdraw: take back a rider of yours (its id in `target`), or a trade agreed with `target`"),
  read(written, speaker) {
    if (written.kind !== "withdraw") return undefined;
    const [rider, target] = [findRider(speaker.talks, written.target), findTarget(written.target, speaker)];
    return rider ? { kind: "withdraw", rider } : target ? { kind: "withdraw", target } : undefined;
  },
  forbid({ riders, trades }, actor, move) {
    if ("rider" in move) {
      const isOwn = riders.some((rider) => rider.id === move.rider && rider.actor === actor);
      return isOwn ? undefined : `${move.rider} is not yours. Make an offer without it instead.`;
    }
    const hasTrade = trades.some((trade) => isBetween(trade, actor, move.target));
    return hasTrade ? undefined : `You have agreed no trade with ${move.target}.`;
  },
  apply(talks, actor, move) {
    if ("rider" in move) {
      talks.riders = talks.riders.map((rider) => (rider.id === move.rider ? { ...rider, withdrawn: true } : rider));
      talks.attached = talks.attached.filter((id) => id !== move.rider);
      return;
    }
    talks.trades = talks.trades.map((trade) =>
      isBetween(trade, actor, move.target) ? { ...trade, answer: "withdrawn" } : trade,
    );
  },
  temper: "attack",
  noun: "withdrawal",
  say: (move) => `I withdraw ${describeObject(move)}.`,
  recount: (move) => `withdrew ${describeObject(move)}`,
  caption: (move) => `withdraws ${describeObject(move)}`,
};

function describeObject(move: WithdrawMove): string {
  return "rider" in move ? `rider ${move.rider}` : `the trade with ${move.target}`;
}
