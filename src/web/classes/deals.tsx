import type { ReactNode } from "react";
import type { ClassReport } from "../../app/classes/teacher.js";
import { splitIntoGroups } from "../../core/groups.js";
import { count, list } from "../parts/words.js";

const PLOT = { width: 360, height: 260, left: 44, right: 346, top: 14, bottom: 220 };

interface Scale {
  readonly ticks: readonly number[];
  place(value: number): number;
}

/** From a round figure below the values to one above them. */
function createScale(values: readonly number[], from: number, to: number): Scale {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [1, 2, 5, 10, 20, 50].find((each) => most - least <= 5 * each) ?? Math.ceil((most - least) / 5);
  const [low, high] = [Math.ceil(least / step) - 1, Math.floor(most / step) + 1];
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, at) => (low + at) * step),
    place: (value) => from + ((to - from) * (value / step - low)) / (high - low),
  };
}

/** Each student's first deal, against the line of the best possible ones. */
export function Deals({ report: { students, frontier, actor } }: { report: ClassReport }): ReactNode {
  const deals = students.flatMap(({ name, first }) => {
    const { deal = null, worth = null, others = null } = first?.outcome ?? {};
    return deal === null || worth === null || others === null ? [] : { name, worth, others };
  });
  const points = [...frontier, ...deals];
  if (points.length === 0) return null;
  const { width, height, left, right, top, bottom } = PLOT;
  const x = createScale(
    points.map(({ worth }) => worth),
    left,
    right,
  );
  const y = createScale(
    points.map(({ others }) => others),
    bottom,
    top,
  );
  const line = frontier
    .toSorted((a, b) => a.worth - b.worth)
    .map(({ worth, others }) => `${x.place(worth)},${y.place(others)}`);
  const without = students.filter(({ first }) => first?.outcome.deal === null).length;
  return (
    <section className="card stack deals" aria-label="Deals">
      <h2>First deals, against the best possible</h2>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`${count(deals.length, "deal")}. The table of students lists them.`}
      >
        {x.ticks.map((tick) => (
          <text key={tick} x={x.place(tick)} y={bottom + 16}>
            {tick}
          </text>
        ))}
        {y.ticks.map((tick) => (
          <g key={tick}>
            <line x1={left} x2={right} y1={y.place(tick)} y2={y.place(tick)} />
            <text x={left - 14} y={y.place(tick) + 4}>
              {tick}
            </text>
          </g>
        ))}
        <text x={(left + right) / 2} y={height - 4}>
          Worth to {actor}
        </text>
        <text transform={`translate(10 ${(top + bottom) / 2}) rotate(-90)`}>Worth to the other side</text>
        <polyline points={[...line, line.at(-1)].join(" ")} />
        {splitIntoGroups(deals, ({ worth, others }) => `${worth} ${others}`).map((same) => {
          const [{ name, worth, others }] = same as [(typeof deals)[number]];
          return (
            <g key={name} className="deal" transform={`translate(${x.place(worth)} ${y.place(others)})`}>
              <title>{list(same.map((each) => each.name))}</title>
              <circle r={same.length > 1 ? 9 : 5} />
              {same.length > 1 && <text y={4}>{same.length}</text>}
            </g>
          );
        })}
      </svg>
      <p className="hint">
        The line joins the best possible deals. A dot below it left value on the table.{" "}
        {without > 0 && `${count(without, "student")} made no deal.`}
      </p>
    </section>
  );
}
