import type { ReactNode } from "react";
import type { DeliberationOutcome, LedgerEntry } from "../../protocols/deliberation/rules/outcome.js";
import { Prose } from "../parts/prose.js";
import { Notice } from "../parts/states.js";
import { capitalised, count, list } from "../parts/words.js";
import { Speech } from "../run/transcript.js";

const TONES = { open: "bad", accepted: "unsure", answered: "good" } as const;

const STARTS = {
  for: "started in favour",
  against: "started against",
  alternative: "started from an alternative",
  conditional: "started from a condition",
};

const LEADS = [
  "The finding that matters most",
  "The two findings that matter most",
  "The three findings that matter most",
];

export function Memo({ outcome }: { outcome: unknown }): ReactNode {
  const {
    proposal,
    recommendation,
    close,
    problems,
    ledger,
    perspectives,
    reversal,
    unranked,
    documents = [],
    sorted,
    onePass,
  } = outcome as DeliberationOutcome;
  const leading = sorted ? ledger.slice(0, LEADS.length) : [];
  const rest = ledger.slice(leading.length);
  const tally = Object.keys(TONES).flatMap((status) => {
    const { length } = rest.filter((entry) => entry.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return (
    <article className="stack loose memo">
      {onePass && (
        <Notice tone="unsure" title="Answered in one pass">
          One model wrote every part in one reply. The perspectives are not independent, and no clerk checked the
          responses, so every objection is open.
        </Notice>
      )}
      {leading.length > 0 && (
        <section className="stack">
          <h2>{LEADS[leading.length - 1]}</h2>
          {leading.map((entry) => (
            <Objection key={entry.number} {...entry} />
          ))}
        </section>
      )}
      <section className="answer">
        <h2 className="kicker">Recommendation</h2>
        <p className="serif">{recommendation || "None: the model gave nothing usable. Try another model."}</p>
        {proposal && <p className="hint">The answer put to the test: {proposal}</p>}
        {documents.length > 0 && <p className="hint">Documents read: {list(documents)}.</p>}
        {close && <p className="hint">A close call: the model was nearly as ready to give the opposite answer.</p>}
      </section>
      {problems.length > 0 && (
        <Notice tone="unsure" title="What went wrong">
          <Prose lines={problems} />
        </Notice>
      )}
      {ledger.length === 0 && <h2>No objection was raised, so this is untested</h2>}
      {rest.length > 0 && (
        <section className="stack">
          <h2>
            {count(rest.length, sorted ? "other objection" : "objection")}: {list(tally)}
          </h2>
          {rest.map((entry) => (
            <Objection key={entry.number} {...entry} onePass={onePass} />
          ))}
        </section>
      )}
      {unranked > 0 && (
        <p className="hint">The run's log has {count(unranked, "more objection")} that the roles ranked lower.</p>
      )}
      <section className="stack">
        <h2>What would reverse it</h2>
        <p className="serif">{reversal || "The synthesis named nothing."}</p>
      </section>
      <section>
        <h2>The perspectives</h2>
        {perspectives.map(({ role, start, own, text, dissents }) => (
          <Speech
            key={role}
            actor={role}
            text={text || "The model gave nothing usable."}
            aside={own ? "their own side" : STARTS[start]}
          >
            {dissents && <span className="badge unsure">Dissents</span>}
          </Speech>
        ))}
      </section>
      <p className="hint">
        This is simulated. Each role argued one side, so the split is not a vote, and a small model often errs. Check
        the facts before you act.
      </p>
    </article>
  );
}

function Objection({
  number,
  status,
  text,
  raisedBy,
  quotation,
  against = [],
  fix,
  response,
  onePass,
}: LedgerEntry & Pick<DeliberationOutcome, "onePass">): ReactNode {
  return (
    <div className="card stack tight">
      <div className="row spread">
        <small>
          {number}. {list([...new Set(raisedBy.map(({ role }) => role))])}
        </small>
        <span className={`badge ${TONES[status]}`}>{capitalised(status)}</span>
      </div>
      <p className="serif">{text}</p>
      {(quotation ? [quotation, ...against] : []).map((each) => (
        <blockquote key={each.text}>
          <p>“{each.text}”</p>
          <small>{each.place}</small>
        </blockquote>
      ))}
      {fix && (
        <p>
          <b>Proposed fix.</b> {fix}
        </p>
      )}
      <p>
        <b>
          {!response
            ? "The synthesis did not answer this."
            : status === "open" && !onePass
              ? "Response, which does not settle it."
              : "Response."}
        </b>{" "}
        {response}
      </p>
    </div>
  );
}
