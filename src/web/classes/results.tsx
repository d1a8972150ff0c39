import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ClassReport, CommonMistake, StudentProgress } from "../../app/classes/teacher.js";
import { Fold } from "../parts/fold.js";
import { capitalised, count, list } from "../parts/words.js";
import { Won } from "../seat/outcome.js";
import { Deals } from "./deals.js";

const TONES = { playing: "good", stopped: "unsure", finished: "" };

export function Results({ report }: { report: ClassReport }): ReactNode {
  const { summary, students, mistakes } = report;
  return (
    <>
      <p className="answer figure">{summary}</p>
      <div className="columns class-findings">
        <Deals report={report} />
        {mistakes.length > 0 && <Mistakes {...{ mistakes, students }} />}
      </div>
      <section className="stack" aria-label="Students">
        <h2>Each student's progress</h2>
        <p className="hint">
          A share is of the way from their fallback to the best possible deal. Only a first attempt is a fair score,
          since a debrief shows the other side's card.
        </p>
        <table className="roster">
          <thead>
            <tr>
              <th>Student</th>
              <th>First</th>
              <th>Latest</th>
            </tr>
          </thead>
          <tbody>
            {students.map((student) => (
              <StudentRow key={student.name} {...student} />
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

function Mistakes({
  mistakes,
  students,
}: {
  mistakes: readonly CommonMistake[];
  students: readonly StudentProgress[];
}): ReactNode {
  const [finished, again] = [
    students.filter(({ first }) => first).length,
    students.filter(({ latest }) => latest).length,
  ];
  return (
    <section className="card stack" aria-label="Mistakes">
      <h2>The commonest mistakes</h2>
      <div className="folds">
        {mistakes.map(({ kind, title, first, latest }) => (
          <Fold
            key={kind}
            summary={
              <>
                <span className="grow">{title}</span>
                <span className="won">
                  <b>
                    {first.length} of {finished}
                  </b>
                  <progress aria-hidden value={first.length} max={finished} />
                </span>
              </>
            }
          >
            <p>At the first attempt: {list(first) || "nobody"}.</p>
            {again > 0 && (
              <p>
                At the latest, of the {count(again, "student")} who tried again: {list(latest) || "nobody"}.
              </p>
            )}
          </Fold>
        ))}
      </div>
    </section>
  );
}

function StudentRow({ name, attempts, first, latest }: StudentProgress): ReactNode {
  const { difficulty } = attempts.find(({ result }) => result) ?? {};
  return (
    <tr>
      <th scope="row">
        <b>{name}</b>
        <small>
          {attempts.length === 0
            ? "Not started"
            : capitalised([difficulty, first?.outcome.deal].filter(Boolean).join(" · "))}
        </small>
        <span className="row">
          {attempts.map(({ number, run, state }) => (
            <Link key={run} href={`/runs/${run}`} className={TONES[state]}>
              Attempt {number}
              {state !== "finished" && `, ${state}`}
            </Link>
          ))}
        </span>
      </th>
      <td>{first && <Won outcome={first.outcome} />}</td>
      <td>{latest && <Won outcome={latest.outcome} />}</td>
    </tr>
  );
}
