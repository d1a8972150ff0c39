import { sortByKey } from "../../../../core/groups.js";
import type { Standing } from "../../../../core/lens.js";
import { buildTerm, listMenuTopics, NO, YES } from "../../rules/menu.js";
import { sumRounded } from "../../rules/worth.js";
import { LOG_ODDS, type MemberSeat, type RatedAction } from "../seat.js";

/** The prospects that the actor may back. If its red lines leave none and it must choose, the mildest. */
export function listAllowed({ prospects, teamRound }: MemberSeat): RatedAction[] {
  const sorted = sortByKey(prospects, ({ action }) => action.id);
  const open = sorted.filter(({ forbidden }) => !forbidden);
  if (open.length > 0 || teamRound.menu.ask === "any") return open;
  return sorted.toSorted((a, b) => a.action.severity - b.action.severity).slice(0, 1);
}

/** Social pressure: how far teammates' words push an action up or down, whatever the actor believes. */
export function computePressure({ mind, teamState, teamRound }: MemberSeat, action: string): number {
  const voices = new Map<string, number>();
  for (const { actor, move } of teamRound.argued) {
    if (actor === mind.actor.name) continue;
    if (move.action === action) voices.set(actor, move.side === "for" ? 1 : -1);
    else if (move.prefers === action) voices.set(actor, 1);
  }
  const balance = sumRounded([...voices.values()]);
  return (mind.traits.conformity * balance) / Math.max(teamState.papers.members.length - 1, voices.size, 1);
}

/** Where the actor stands on each topic. Social pressure moves what it says, but not what it believes. */
export function buildStandings(seat: MemberSeat): Record<string, Standing> {
  const { menu } = seat.teamRound;
  const open = listAllowed(seat);
  const options = (each: RatedAction, value: number): [string, number][] =>
    menu.ask === "one"
      ? [[each.action.id, open.includes(each) ? value : -Infinity]]
      : [
          [NO, 1 - value],
          [YES, open.includes(each) ? value : -Infinity],
        ];
  const best = (values: [string, number][]): string | null => {
    const top = values.filter(([, value]) => value === Math.max(...values.map(([, each]) => each)));
    return top.length === values.length && values.length > 1 ? null : (top[0]?.[0] ?? null);
  };
  return Object.fromEntries(
    listMenuTopics(menu).map(({ id }) => {
      const on = sortByKey(seat.prospects, ({ action }) => action.id).filter(
        ({ action }) => buildTerm(menu, action.id).topic === id,
      );
      const held = on.flatMap((each) => options(each, each.value));
      const said = on.flatMap((each) => options(each, each.value + computePressure(seat, each.action.id)));
      const total = held.reduce((sum, [, value]) => sum + Math.exp(value / LOG_ODDS), 0);
      const shares = held.map(([option, value]) => [
        option,
        Math.round((Math.exp(value / LOG_ODDS) / total) * 1e4) / 1e4,
      ]);
      return [id, { said: best(said), held: best(held), leanings: Object.fromEntries(shares) }];
    }),
  );
}

/** The objective that an action does most for, or most against. */
export function findMainObjective(
  { teamState }: MemberSeat,
  { orders }: RatedAction,
  sign: 1 | -1,
): string | undefined {
  const points = (orders[0]?.objectives ?? []).map((each) => each * sign);
  const most = Math.max(0, ...points);
  return most > 0 ? teamState.papers.objectives[points.indexOf(most)]?.text : undefined;
}
