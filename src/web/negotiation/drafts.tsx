import { Check, ChevronLeft, ChevronRight, X } from "lucide-react";
import type { ReactNode } from "react";
import type { DraftVersion, Negotiation } from "../../core/negotiation.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { count, list } from "../parts/words.js";

const STEPS = [
  [-1, "Earlier version", ChevronLeft],
  [1, "Later version", ChevronRight],
] as const;

function describeOrigin({ by, turn, terms, riders }: DraftVersion, number: number): string {
  if (by === null) return "On the table from the start.";
  const changes = terms.filter(({ was }) => was !== undefined).length + riders.filter(({ change }) => change).length;
  const when = turn > 0 ? ` at turn\u00A0${turn}` : "";
  return `Put by ${by}${when}${number > 1 ? `, with ${count(changes, "change")}` : ""}.`;
}

/** The latest version, unless the reader has gone back to another. */
export function Drafts({ drafts }: Pick<Negotiation, "drafts">): ReactNode {
  const wanted = Number(useQueryString().version);
  const number = drafts[wanted - 1] ? wanted : drafts.length;
  const draft = drafts[number - 1];
  if (!draft) {
    return (
      <section className="card stack tight draft" aria-label="The draft">
        <h2>The draft</h2>
        <p className="hint">No whole package has been put on the table.</p>
      </section>
    );
  }
  const { terms, riders, answers, passed } = draft;
  const fate = passed === null ? (number < drafts.length ? "Replaced" : "Latest") : passed ? "Passed" : "Not passed";
  const steps = STEPS.map(([by, label, Icon]) => {
    const to = number + by;
    const go = (): unknown =>
      drafts[to - 1] && changeQuery({ version: to < drafts.length ? String(to) : null }, { replace: true });
    return (
      <button
        key={by}
        type="button"
        className="button icon"
        aria-label={label}
        aria-disabled={!drafts[to - 1]}
        onClick={go}
      >
        <Icon />
      </button>
    );
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It may scroll, which a keyboard must be able to do.
    <section className="card stack draft" aria-label="The draft" tabIndex={0}>
      <div className="draft-head">
        <h2>The draft</h2>
        <span className={`badge ${passed === null ? "" : passed ? "good" : "bad"}`}>{fate}</span>
        {drafts.length > 1 && steps}
      </div>
      <p className="hint" role="status">
        {drafts.length > 1 && <b>{`Version ${number} of ${drafts.length}. `}</b>}
        {describeOrigin(draft, number)}
      </p>
      {answers.length > 0 && (
        <ul className="answers" aria-label="Who would sign it">
          {answers.map(({ actor, accepts, wants }) => (
            <li key={actor} className={accepts ? "good" : "bad"}>
              {accepts ? <Check /> : <X />}
              <p>
                <b>{actor}</b>{" "}
                {passed === null ? (accepts ? "would sign" : "would not sign") : accepts ? "signed" : "did not sign"}
                {wants.length > 0 && <small>Asked for {list(wants.map((wish) => `“${wish}”`))}</small>}
              </p>
            </li>
          ))}
        </ul>
      )}
      <dl className="clauses">
        {terms.map(({ question, words, was }, at) => (
          <Clause key={at} name={question} now={words} was={was} isNew={was !== undefined} />
        ))}
        {riders
          .toSorted((a, b) => Number(a.change === "dropped") - Number(b.change === "dropped"))
          .map(({ name, words, change }) => (
            <Clause
              key={name}
              name={name}
              isNew={change === "added"}
              {...(change === "dropped" ? { was: words } : { now: words })}
            />
          ))}
      </dl>
    </section>
  );
}

/** Most screen readers pass over a deletion and an insertion in silence, so each says what it is. */
function Clause({ name, now, was, isNew }: { name: string; now?: string; was?: string; isNew: boolean }): ReactNode {
  return (
    <div className={now === undefined ? "changed dropped" : isNew ? "changed" : undefined}>
      <dt>{name}</dt>
      <dd dir="auto">
        {was !== undefined && (
          <del>
            <span className="unseen">Taken out: </span>
            {was}
          </del>
        )}{" "}
        {isNew ? (
          <ins>
            <span className="unseen">Put in: </span>
            {now}
          </ins>
        ) : (
          now
        )}
      </dd>
    </div>
  );
}
