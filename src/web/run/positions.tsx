import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Board } from "../../core/board.js";
import { Avatar } from "../parts/avatar.js";
import { Meter } from "./chances.js";

const FIGURE = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const TONES = { done: "good", failed: "bad", active: "unsure", waiting: "" };

interface TopicProps {
  readonly topic: Board["topics"][number];
  readonly over: boolean;
  /** The words for an option that is tabled. */
  readonly mark: string;
}

/** Who stands where, what the world's variables read, and how far each task has come. */
export function Positions({
  board: { topics, riders = [], gauges, tasks = [], ending, labels },
}: {
  board: Board;
}): ReactNode {
  const over = ending !== null;
  const mark = labels?.tabled ?? "chosen";
  return (
    <>
      {gauges.length > 0 && (
        <ul className="chances gauges" aria-label="The world">
          {gauges.map(({ name, value, min, max }) => (
            <Meter key={name} value={(value - min) / (max - min || 1)} figure={FIGURE.format(value)}>
              {name}
            </Meter>
          ))}
        </ul>
      )}
      {topics.map((topic) => topic.options.length > 0 && <Topic key={topic.id} {...{ topic, over, mark }} />)}
      {riders.map((rider) => {
        const topic = { id: rider.id, question: `Rider ${rider.id}`, current: false, options: [rider] };
        return (rider.tabled || !over) && <Topic key={rider.id} {...{ topic, over, mark }} />;
      })}
      {tasks.length > 0 && (
        <ul className="tasks" aria-label="Tasks">
          {tasks.map(({ id, goal, actor, state, words }) => (
            <li key={id}>
              <p className="grow">
                <b>{id}</b> <small>{goal}</small>
              </p>
              {actor && <Avatar named name={actor} />}
              <span className={`badge ${TONES[state]}`}>{words}</span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function Topic({ topic: { question, current, options }, over, mark }: TopicProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const places = useRef(new Map<string, { x: number; y: number }>());
  const isOpen = current && !over;
  const shown = isOpen ? options : options.filter(({ backers, tabled }) => tabled || backers.length > 0);
  // An actor who changes sides slides from where it stood.
  useLayoutEffect(() => {
    for (const backer of list.current?.querySelectorAll<HTMLElement>(".avatar") ?? []) {
      const [from, to] = [places.current.get(backer.title), { x: backer.offsetLeft, y: backer.offsetTop }];
      places.current.set(backer.title, to);
      if (!from || (from.x === to.x && from.y === to.y) || matchMedia("(prefers-reduced-motion)").matches) continue;
      backer.animate(
        { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] },
        { duration: 600, easing: "ease-in-out" },
      );
    }
  });
  return (
    <div className={isOpen ? "topic current" : "topic"}>
      <p className="strong">{question}</p>
      <ul ref={list} aria-label={question}>
        {(shown.length > 0 ? shown : options).map(({ id, words, backers, tabled }) => (
          <li key={id} className={tabled ? "tabled" : undefined}>
            <p>
              {words} {tabled && <small>{mark}</small>}
            </p>
            <span className="faces">
              {backers.map((name) => (
                <Avatar key={name} named name={name} />
              ))}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
