import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Attempt } from "../../app/classes/attempts.js";
import { MISTAKES } from "../../core/coaching.js";
import { describeQuery } from "../parts/address.js";
import { capitalised, list, percent } from "../parts/words.js";
import { Won } from "./outcome.js";

const STATES = { playing: "Being played", stopped: "Stopped", finished: "Finished" };

/** The address of one attempt on this page, or of the page itself. The fragment may hold a student's token. */
export function getAttemptAddress(run?: string): string {
  return `~${location.pathname}${describeQuery({ attempt: run })}${location.hash}`;
}

export function BackToAttempts(): ReactNode {
  return (
    <Link className="button quiet onward" href={getAttemptAddress()}>
      <ArrowLeft /> Your attempts
    </Link>
  );
}

/** How the last finished attempt differs from the first. */
function describeProgress(attempts: readonly Attempt[]): string {
  const [first, ...later] = attempts.flatMap(({ result }) => result ?? []);
  const last = later.at(-1);
  if (!first || !last) return "";
  const [before, now] = [first.outcome.share, last.outcome.share];
  const won =
    before === null || now === null
      ? ""
      : `You won ${percent(before)} of what was possible at first, and ${percent(now)} at last.`;
  const mended = first.mistakes
    .filter((kind) => !last.mistakes.includes(kind))
    .map((kind) => MISTAKES[kind].toLowerCase());
  return `${won} ${mended.length > 0 ? `No longer marked: ${list(mended)}.` : ""}`.trim();
}

function describeAttempt({ from, difficulty }: Attempt): string {
  const start = from ? `Attempt ${from.attempt} again, from turn ${from.turn}` : "From the start";
  return difficulty ? `${start} · ${capitalised(difficulty)}` : start;
}

function AttemptState({ attempt: { state, result } }: { attempt: Attempt }): ReactNode {
  if (result) return <Won outcome={result.outcome} />;
  return <span className={`badge ${state === "stopped" ? "unsure" : ""}`}>{STATES[state]}</span>;
}

/** One person's attempts at a case, each of which opens its seat. */
export function Attempts({ attempts }: { attempts: readonly Attempt[] }): ReactNode {
  if (attempts.length === 0) return null;
  const progress = describeProgress(attempts);
  return (
    <section className="stack attempts" aria-label="Your attempts">
      <h2>Your attempts</h2>
      {progress && <p>{progress}</p>}
      <ul className="card rows">
        {attempts.map((attempt) => (
          <li key={attempt.run}>
            <Link href={getAttemptAddress(attempt.run)}>
              <span className="grow">
                <b>Attempt {attempt.number}</b>
                <small>{describeAttempt(attempt)}</small>
                <small>{attempt.result?.mistakes.map((kind) => MISTAKES[kind]).join(" · ")}</small>
              </span>
              <AttemptState attempt={attempt} />
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
