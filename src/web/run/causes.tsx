import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import type { Explanation } from "../../app/inquiries/explain.js";
import type { TurnDetail } from "../../app/service/turns.js";
import type { CauseOrigin, Chain, TestedCause } from "../../lab/explain/causes.js";
import { rewordMessage } from "../api/page-words.js";
import { usePost } from "../api/queries.js";
import { changeQuery } from "../parts/address.js";
import { Fold } from "../parts/fold.js";
import { Failure, Fault, Working } from "../parts/states.js";
import { count, percent } from "../parts/words.js";
import { Meter } from "./chances.js";

const ORIGINS: Readonly<Record<CauseOrigin, string>> = {
  news: "It started with news.",
  heard: "It goes back to several things that were heard, and to no one of them.",
  card: "Nothing else that was tested accounts for it, which leaves the actor's card, the room and chance.",
  speech: "It goes back to a speech with no recorded choice.",
  unrepeatable: "Asked again with nothing removed, the actor did not make that move, so its causes cannot be tested.",
  limit: "The chain goes further back: open its last turn to follow it.",
};

function TurnLink({ turn }: { turn: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => changeQuery({ turn })}>
      turn {turn}
    </button>
  );
}

export function Heard({ turn, actor, text }: Pick<TestedCause, "turn" | "actor" | "text">): ReactNode {
  return (
    <blockquote>
      <p>{text}</p>
      <small>
        <bdi>{actor ?? "News"}</bdi>
        {turn !== null && (
          <>
            , <TurnLink turn={turn} />
          </>
        )}
      </small>
    </blockquote>
  );
}

export function Causes({ id, turn }: { id: string; turn: TurnDetail }): ReactNode {
  const test = usePost<{ turn: string }, Explanation>(`/runs/${id}/explanations`);
  const stop = test.data?.pause ?? test.data?.failure;
  const chain = (stop ? null : test.data) ?? turn.causes;
  const isTesting = test.isPending || turn.testing;
  return (
    <section className="stack" aria-label="Tested causes">
      <h3>What caused it</h3>
      {chain && <Found {...chain} />}
      {!chain && (
        <p className="hint">
          A stated reason is only a claim. The test removes each thing that the actor heard, and asks again.
        </p>
      )}
      {isTesting && <Working>Asking again, without each thing in turn</Working>}
      <Fault text={stop && `${rewordMessage(stop.reason)} Test again to go on from there.`} />
      <Failure error={test.error} />
      {!chain && !isTesting && (
        <button type="button" className="button onward" onClick={() => test.mutate({ turn: turn.turn })}>
          <FlaskConical /> Test the causes
        </button>
      )}
    </section>
  );
}

function Found({ links, origin }: Chain): ReactNode {
  const [first, ...earlier] = links;
  if (!first) return <p>This protocol cannot remove what an actor heard, so no cause was tested.</p>;
  const [causes, others] = [first.tested.filter(({ cause }) => cause), first.tested.filter(({ cause }) => !cause)];
  const { tested, redundant, probability, recorded, samples, noise, withoutAny, untested } = first;
  const found =
    causes.length > 0
      ? `${count(causes.length, "cause")} among ${count(tested.length, "thing")} tested.`
      : `No cause among ${count(tested.length, "thing")} tested.`;
  const notes = [
    `Asked again with nothing removed, the move's chance is ${percent(probability)}; in the run it was ${percent(recorded)}.`,
    samples > 1 && `Each figure is the mean of ${samples} askings, which lay within ${percent(noise)} of each other.`,
    withoutAny !== null && `With everything removed at once it is ${percent(withoutAny)}.`,
    untested > 0 && `${count(untested, "other was", "others were")} not tested.`,
  ];
  const row = (test: TestedCause): ReactNode => <Test key={test.seq} test={test} alone={redundant} />;
  return (
    <>
      <p className="strong">
        {tested.length === 0
          ? "Nothing that had been heard could be tested."
          : redundant
            ? "No one removal matters, but all of them together do."
            : found}
      </p>
      {causes.map(row)}
      {others.length > 0 && <Fold summary={`${others.length} that made no difference`}>{others.map(row)}</Fold>}
      {earlier.map(({ turn, move }) => (
        <p key={turn}>
          That goes back to <TurnLink turn={turn} />: {move}
        </p>
      ))}
      {origin && <p>{ORIGINS[origin]}</p>}
      <p className="hint">{notes.filter(Boolean).join(" ")}</p>
    </>
  );
}

function Test({ test, alone }: { test: TestedCause; alone: boolean }): ReactNode {
  return (
    <div className="well stack tight">
      <Heard {...test} />
      <ul className="chances">
        <Meter strong value={test.with}>
          {alone ? "With only this" : "With it"}
        </Meter>
        <Meter value={test.without}>{alone ? "With none of them" : "Without it"}</Meter>
      </ul>
      {test.cause && test.instead && <p className="hint">Without it, the likeliest other move: {test.instead}</p>}
    </div>
  );
}
