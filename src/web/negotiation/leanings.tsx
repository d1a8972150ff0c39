import { type CSSProperties, type ReactNode, use } from "react";
import type { Leaning, Negotiation } from "../../core/negotiation.js";
import { Avatar, Cast, getHue } from "../parts/avatar.js";
import { Fold } from "../parts/fold.js";
import { capitalised, count, list } from "../parts/words.js";

type Props = Pick<Negotiation, "actors" | "leanings">;

/** More than this would crowd each other's names. The words say all that the picture does. */
const MOST_DRAWN = 10;
const NAMES_SHOWN = 8;

/** An actor who is as close to more than this many others leans towards nobody in particular. */
const MOST_TIED = 2;

function describeGrounds({ topics, backings, trades, alliance }: Leaning): string {
  const grounds = [
    topics > 0 && `moved their way on ${count(topics, "topic")}`,
    backings > 0 && `backed them by name ${["once", "twice"][backings - 1] ?? `${backings} times`}`,
    trades > 0 && `agreed ${count(trades, "trade")}`,
    alliance && `made a private alliance${alliance === "ended" ? " that has ended" : ""}`,
  ];
  return `${capitalised(list(grounds.filter((ground) => typeof ground === "string")))}.`;
}

export function Leanings({ actors, leanings }: Props): ReactNode {
  const strongest = actors.flatMap((name) => {
    const own = leanings.filter(({ actor, strength }) => actor === name && strength > 0);
    const tied = own.filter(({ strength }) => strength === own[0]?.strength);
    return tied.length > MOST_TIED ? [] : tied;
  });
  const others = leanings.filter((leaning) => !strongest.includes(leaning));
  const unmoved = actors.filter((name) => strongest.every(({ actor }) => actor !== name));
  return (
    <section className="stack" aria-label="Who leans towards whom">
      <div>
        <h2>Who leans towards whom</h2>
        <p className="hint">
          Counted from moves, named support, trades and alliances. Each actor's strongest leaning is shown.
        </p>
      </div>
      <div className="card leanings">
        {strongest.length > 0 && actors.length <= MOST_DRAWN && <Circle actors={actors} leanings={strongest} />}
        <div className="stack">
          <Ties leanings={strongest} />
          {unmoved.length > 0 && (
            <p className="hint">
              {leanings.length === 0
                ? "Nobody has moved towards anyone yet."
                : `${unmoved.length > NAMES_SHOWN ? count(unmoved.length, "actor") : list(unmoved)} ${unmoved.length === 1 ? "leans" : "lean"} towards nobody in particular.`}
            </p>
          )}
          {others.length > 0 && (
            <Fold summary={count(others.length, "other tie")}>
              <Ties leanings={others} />
            </Fold>
          )}
        </div>
      </div>
    </section>
  );
}

function Ties({ leanings }: Pick<Props, "leanings">): ReactNode {
  if (leanings.length === 0) return null;
  return (
    <ul className="ties">
      {leanings.map((leaning) => (
        <li key={JSON.stringify([leaning.actor, leaning.towards])}>
          <Avatar name={leaning.actor} />
          <div>
            <p>
              <b>{leaning.actor}</b> towards <b>{leaning.towards}</b>
            </p>
            <p className="hint">{describeGrounds(leaning)}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}

type Point = readonly [x: number, y: number];

const [WIDTH, RADIUS, MARGIN] = [100, 34, 16];
/** How far an arrow keeps from a face, and by what share of its length it bows. */
const [CLEARANCE, BOW] = [8.5, 0.14];

/** A point so far along the way from one to another, and so far to its side. */
function advance([x, y]: Point, [toX, toY]: Point, along: number, aside = 0): Point {
  const length = Math.hypot(toX - x, toY - y);
  const [dx, dy] = [(toX - x) / length, (toY - y) / length];
  return [x + dx * along + dy * aside, y + dy * along - dx * aside];
}

/** Every arrow bows to its own left, so that two between the same actors stay apart. */
function drawArrow(from: Point, to: Point, width: number): { shaft: string; head: string } {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const bow = advance(from, to, length / 2, length * BOW);
  const [tail, tip] = [advance(from, bow, CLEARANCE), advance(to, bow, CLEARANCE)];
  const size = 2.6 + width;
  const corners = [-0.55, 0.55].map((side) => advance(tip, bow, size, side * size));
  return { shaft: `M${tail}Q${bow} ${advance(tip, bow, size - 0.3)}`, head: `M${tip}L${corners.join("L")}Z` };
}

function Circle({ actors, leanings }: Props): ReactNode {
  const cast = use(Cast);
  // Two face each other.
  const angles = actors.map(
    (_, at) => (actors.length === 2 ? Math.PI : -Math.PI / 2) + (2 * Math.PI * at) / actors.length,
  );
  const drops = angles.map((angle) => RADIUS * Math.sin(angle));
  const middle = MARGIN - Math.min(...drops);
  const height = middle + Math.max(...drops) + MARGIN;
  const place = (name: string): Point => {
    const angle = angles[actors.indexOf(name)] ?? 0;
    return [WIDTH / 2 + RADIUS * Math.cos(angle), middle + RADIUS * Math.sin(angle)];
  };
  const most = Math.max(...leanings.map(({ strength }) => strength));
  return (
    <div className="circle" aria-hidden="true">
      <svg viewBox={`0 0 ${WIDTH} ${height}`} aria-hidden="true">
        {leanings.map(({ actor, towards, strength }) => {
          const width = 0.4 + (1.1 * strength) / most;
          const { shaft, head } = drawArrow(place(actor), place(towards), width);
          return (
            <g key={JSON.stringify([actor, towards])} className="inked" style={getHue(cast.get(actor))}>
              <path d={shaft} strokeWidth={width} />
              <path d={head} className="head" />
            </g>
          );
        })}
      </svg>
      {actors.map((name) => {
        const [x, y] = place(name);
        const style: CSSProperties = { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / height}%` };
        return (
          <div key={name} className={y < middle - 1 ? "far" : undefined} style={style}>
            <Avatar name={name} />
            <span>{name}</span>
          </div>
        );
      })}
    </div>
  );
}
