import { type CSSProperties, type ReactNode, use } from "react";
import type { TopicCourse } from "../../core/negotiation.js";
import { changeQuery } from "../parts/address.js";
import { Avatar, Cast, getHue } from "../parts/avatar.js";
import { Fold } from "../parts/fold.js";
import { findStands, isRange, layOutCourse, RANGE_LANES } from "./course-layout.js";
import { describeEnd, describeMoment, describeOpening } from "./course-words.js";

const FACES_SHOWN = 5;
/** How many moments can be named under a plot, on a desktop and on a phone. */
const [TICKS_SHOWN, TICKS_ON_A_PHONE] = [8, 4];

interface CourseProps {
  readonly topic: TopicCourse;
  readonly actors: readonly string[];
  /** The actor whose line stands out. */
  readonly picked?: string;
}

/** One topic: a line for each actor, from the opening to where they stand now. */
export function Course({ topic, actors, picked }: CourseProps): ReactNode {
  const hasPositions = findStands(topic).size > 0;
  return (
    <section className="card stack course" aria-label={topic.question}>
      <div>
        <p className="hint">{topic.question}</p>
        <h3>{describeEnd(topic)}</h3>
      </div>
      {hasPositions && <Plot {...{ topic, actors, picked }} />}
      {hasPositions && (
        <Fold summary="Move by move, in words">
          <ol className="moments">
            {topic.moments.map(({ label, turn }, at) => (
              <li key={at}>
                {label === `Turn ${turn}` ? (
                  <button type="button" className="link" onClick={() => changeQuery({ turn: String(turn) })}>
                    {label}
                  </button>
                ) : (
                  <b>{label}</b>
                )}
                <div>
                  {describeMoment(topic, at).map((sentence) => (
                    <p key={sentence}>{sentence}</p>
                  ))}
                </div>
              </li>
            ))}
          </ol>
        </Fold>
      )}
    </section>
  );
}

function Plot({ topic, actors, picked }: CourseProps): ReactNode {
  const cast = use(Cast);
  const { levels, lines, bands, ticks } = layOutCourse(topic, actors);
  const faces = Math.min(FACES_SHOWN + 1, Math.max(...levels.map(({ backers }) => backers.length)));
  const size = { "--lanes": isRange(topic) ? RANGE_LANES : levels.length, "--faces": faces } as CSSProperties;
  const stride = Math.ceil(ticks.length / TICKS_SHOWN);
  const phoneStride = stride * Math.ceil(ticks.length / stride / TICKS_ON_A_PHONE);
  return (
    <div
      className={isRange(topic) ? "course-plot range" : "course-plot listed"}
      style={size}
      role="img"
      aria-label={`${describeOpening(topic)} ${describeEnd(topic)}`}
    >
      <div className="tracks">
        {levels.map(({ id, y, isNamed }) => isNamed && <i key={id} className="guide" style={{ top: `${y}%` }} />)}
        {bands.map(({ from, to, y }) => (
          <i key={from} className="band" style={{ left: `${from}%`, width: `${to - from}%`, top: `${y}%` }} />
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {lines.map(({ actor, path, stops }) => (
            <g
              key={actor}
              className={actor === (picked ?? actor) ? "inked" : "inked faint"}
              style={getHue(cast.get(actor))}
            >
              <path d={path} />
              {stops.map(({ x, y, title }) => (
                <path key={x} className="stop" d={`M${x} ${y}h0.001`}>
                  <title>{title}</title>
                </path>
              ))}
            </g>
          ))}
        </svg>
        {ticks.length <= TICKS_SHOWN &&
          lines.flatMap(({ actor, stops }) =>
            stops.map(
              ({ x, y, figure }) =>
                figure && (
                  <small key={`${actor} ${x}`} className="value" style={{ left: `${x}%`, top: `${y}%` }}>
                    {figure}
                  </small>
                ),
            ),
          )}
        {ticks.map(
          ({ x, label }, at) =>
            at % stride === 0 && (
              <small key={x} className={at % phoneStride === 0 ? "tick" : "tick minor"} style={{ left: `${x}%` }}>
                {label}
              </small>
            ),
        )}
      </div>
      {levels.map(({ id, words, y, isNamed, backers }) => (
        <div key={id} className={id === topic.agreed ? "level agreed" : "level"} style={{ top: `${y}%` }}>
          <p title={words}>{isNamed && words}</p>
          <span className="ends">
            {backers.slice(0, FACES_SHOWN).map((name) => (
              <Avatar key={name} named name={name} />
            ))}
            {backers.length > FACES_SHOWN && <small>+{backers.length - FACES_SHOWN}</small>}
          </span>
        </div>
      ))}
    </div>
  );
}
