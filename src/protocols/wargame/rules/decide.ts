import { sortByKey } from "../../../core/groups.js";
import type { Order, Proposed } from "./events.js";
import { keepCompatible } from "./menu.js";
import { required, type TeamState } from "./state.js";

function findOrders({ papers: { leader, rule }, teamRound }: TeamState): readonly Order[] | null {
  const { menu, attempt } = required(teamRound, "round");
  const lead = attempt.ballots.get(leader) ?? null;
  if (rule === "leader") return lead;
  const cast = sortByKey(attempt.ballots, ([actor]) => actor).flatMap(([, orders]) => (orders ? [orders] : []));
  // A vote needs a quorum, or one actor would play for a team whose other models had refused.
  if (2 * cast.length <= attempt.ballots.size) return null;
  // An actor that gave no ballot has not agreed.
  if (rule === "unanimous" && cast.length < attempt.ballots.size) return null;

  const backers = (matches: (order: Order) => boolean): number =>
    cast.filter((orders) => orders.some(matches)).length + (lead?.some(matches) ? 0.25 : 0);
  const ranked = cast
    .flat()
    .map((order) => ({
      order,
      votes: backers(({ action }) => action === order.action),
      aimed: backers(({ action, target }) => action === order.action && target === order.target),
    }))
    .sort((a, b) => b.votes - a.votes || b.aimed - a.aimed);
  const passes = (votes: number): boolean =>
    rule === "unanimous" ? votes >= cast.length : menu.ask === "one" || votes > cast.length / 2;
  return keepCompatible(
    menu,
    ranked.filter(({ votes }) => passes(votes)).map(({ order }) => order),
  );
}

/** Turns a team's ballots into its orders, by its rule. The leader's vote counts a little more, to break a tie. */
export function decide(teamState: TeamState, umpire: string): Proposed {
  const { name: team, members } = teamState.papers;
  const orders = findOrders(teamState);
  const audience = orders?.some(({ unlisted }) => unlisted) ? [...members, umpire] : members;
  return { type: "proposed", audience, team, orders };
}
