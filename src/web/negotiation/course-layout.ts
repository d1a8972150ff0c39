import type { TopicCourse } from "../../core/negotiation.js";

/** Places are percentages of the plot, so that it can be of any size. */
export interface CourseLayout {
  /** `isNamed` is false where the words would overlap a more important option's. */
  readonly levels: readonly {
    readonly id: string;
    readonly words: string;
    readonly y: number;
    readonly isNamed: boolean;
    /** Who stands there now. */
    readonly backers: readonly string[];
  }[];
  readonly lines: readonly {
    readonly actor: string;
    readonly path: string;
    /** A stop has a `figure` where its value is not named at the side. */
    readonly stops: readonly {
      readonly x: number;
      readonly y: number;
      readonly title: string;
      readonly figure?: string;
    }[];
  }[];
  /** The stretches for which an option was on the table. */
  readonly bands: readonly { readonly from: number; readonly to: number; readonly y: number }[];
  readonly ticks: readonly { readonly x: number; readonly label: string }[];
}

/** A range's plot is as high as this many options' lanes. */
export const RANGE_LANES = 4;

const [LEFT, RIGHT] = [6, 92];
const RANGE_MARGIN = 12;
/** The least distance between two values that are both named. */
const NAME_HEIGHT = 11;

export function isRange({ options }: TopicCourse): boolean {
  return options.some(({ value }) => value !== undefined);
}

/** Where everyone stood after the first `moments` of them. */
export function findStands(topic: TopicCourse, moments = Infinity): Map<string, string> {
  return new Map(
    topic.moments.slice(0, moments).flatMap(({ moves }) => moves.map(({ actor, option }) => [actor, option])),
  );
}

function placeLevels(topic: TopicCourse): CourseLayout["levels"] {
  const [first, last] = [[...findStands(topic, 1).values()], [...findStands(topic)]];
  const values = topic.options.flatMap(({ value }) => value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const levels = topic.options.map(({ id, words, value }, at) => {
    const share = most === least ? 0.5 : (most - (value ?? 0)) / (most - least);
    const y =
      value === undefined ? (100 * (at + 0.5)) / topic.options.length : RANGE_MARGIN + share * (100 - 2 * RANGE_MARGIN);
    return { id, words, y, backers: last.flatMap(([actor, option]) => (option === id ? actor : [])) };
  });
  const rank = ({ id, backers }: (typeof levels)[number]): number =>
    id === topic.agreed ? 0 : backers.length > 0 ? 1 : first.includes(id) ? 2 : 3;
  const named: typeof levels = [];
  for (const level of levels.toSorted((a, b) => rank(a) - rank(b))) {
    if (!isRange(topic) || named.every(({ y }) => Math.abs(y - level.y) >= NAME_HEIGHT)) named.push(level);
  }
  return levels.map((level) => ({ ...level, isNamed: named.includes(level) }));
}

export function layOutCourse(topic: TopicCourse, actors: readonly string[]): CourseLayout {
  const { moments } = topic;
  const levels = placeLevels(topic);
  const findLevel = (option: string) => levels.find(({ id }) => id === option);
  const step = (RIGHT - LEFT) / Math.max(1, moments.length - 1);
  const getX = (at: number): number => LEFT + at * step;
  // Lines that agree run side by side, so that none hides another.
  const lane = 100 / (isRange(topic) ? RANGE_LANES : levels.length);
  const spacing = lane * Math.min(0.1, 0.5 / actors.length);

  const lines = actors.flatMap((actor, place) => {
    const stops = moments.flatMap(({ label, moves }, at) => {
      const level = findLevel(moves.find((move) => move.actor === actor)?.option ?? "");
      const y = (level?.y ?? 0) + spacing * (place - (actors.length - 1) / 2);
      if (!level) return [];
      const figure = level.isNamed ? undefined : Number(level.id).toLocaleString("en");
      return { x: getX(at), y, figure, title: `${label}. ${actor}: ${level.words}` };
    });
    const bend = Math.min(step, 24);
    const path = stops.map(({ x, y }, at) => {
      const from = stops[at - 1];
      return from ? `H${x - bend}C${x - bend / 2} ${from.y} ${x - bend / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    });
    return stops.length > 0 ? { actor, stops, path: `${path.join("")}H100` } : [];
  });

  const tablings = moments.flatMap(({ tabled }, at) =>
    tabled === (moments[at - 1]?.tabled ?? null) ? [] : { tabled, at },
  );
  const bands = tablings.flatMap(({ tabled, at }, index) => {
    const [level, next] = [findLevel(tabled ?? ""), tablings[index + 1]];
    return level ? { from: getX(at) - 2, to: next ? getX(next.at) - 2 : 100, y: level.y } : [];
  });
  return { levels, lines, bands, ticks: moments.map(({ label }, at) => ({ x: getX(at), label })) };
}
