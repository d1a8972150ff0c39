import { list, percent } from "../../../report/prose.js";
import { listEvents, type RoundHistory, type WargameHistory } from "../lens/history.js";
import { roundFigure, type World } from "../rules/world.js";
import { quoteOrder } from "./words.js";

export interface TurningPoint {
  readonly round: number;
  readonly kind: string;
  readonly text: string;
}

const MOST_SHOWN = 8;

/** Picks turning points from the log by rule, the most important kinds first. None is tested as a cause. */
export function findTurningPoints(history: WargameHistory, start: World): TurningPoint[] {
  const { chapters } = history;
  const each = (find: (chapter: RoundHistory) => Omit<TurningPoint, "round">[]): TurningPoint[] =>
    chapters.flatMap((chapter) => find(chapter).map((point) => ({ round: chapter.began.round, ...point })));
  const all = [
    ...findNewHeights(history),
    ...findLargestSwing(history, start),
    ...[findUpsets, findDiscoveries].flatMap(each),
    ...each(findOverrulings).filter((point, at, points) => points.findIndex(({ text }) => text === point.text) === at),
  ];
  return all.slice(0, MOST_SHOWN).sort((a, b) => a.round - b.round);
}

function findNewHeights({ chapters }: WargameHistory): TurningPoint[] {
  let height = 0;
  return chapters.flatMap(({ began: { round }, events }) => {
    const [top] = listEvents(events, "resolved").sort((a, b) => b.severity - a.severity);
    if (!top || top.severity <= height) return [];
    const kind = height === 0 ? "First escalation" : "A new height";
    height = top.severity;
    return { round, kind, text: `${top.team} ordered ${quoteOrder(top.order)}, of severity ${height}.` };
  });
}

function findLargestSwing({ chapters, scenario }: WargameHistory, start: World): TurningPoint[] {
  const swings = chapters.flatMap(({ began: { round }, world }, at) =>
    scenario.variables.map(({ key, name, min, max }) => {
      const from = (chapters[at - 1]?.world ?? start)[key] ?? 0;
      const to = world?.[key] ?? from;
      const text = `${name} ${to > from ? "rose" : "fell"} from ${from} to ${to}.`;
      return { round, kind: "The largest swing", text, size: roundFigure(Math.abs(to - from) / (max - min)) };
    }),
  );
  return swings
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, 1);
}

function findUpsets({ events }: RoundHistory) {
  return listEvents(events, "resolved")
    .filter(({ odds, success }) => (success ? odds < 0.5 : odds > 0.5))
    .map(({ team, order, odds, success }) => ({
      kind: "Against the odds",
      text: `${quoteOrder(order)} ${success ? "succeeded" : "failed"} for ${team}, though its chance of success was ${percent(odds)}.`,
    }));
}

function findDiscoveries({ events }: RoundHistory) {
  return listEvents(events, "observed").flatMap(({ team, to, order, hidden }) => {
    const finders = hidden ? to.filter((name) => name !== team) : [];
    if (finders.length === 0) return [];
    return {
      kind: "A secret order seen",
      text: `${list(finders)} learned that ${team} had ordered ${quoteOrder(order)}.`,
    };
  });
}

function findOverrulings({ plays }: RoundHistory) {
  return plays.flatMap(({ team: { name, leader, members, rule }, overruled }) => {
    if (overruled.includes(leader))
      return { kind: "A leader outvoted", text: `${name} did not do what ${leader} voted for.` };
    if (rule !== "leader" || overruled.length < 2 || overruled.length < members.length - 1) return [];
    return { kind: "A leader alone", text: `${leader} decided for ${name}, and no other member voted the same way.` };
  });
}
