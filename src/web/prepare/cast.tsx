import type { ReactNode } from "react";
import type { RunEstimate } from "../../app/estimate.js";
import type { PreparationDetail } from "../../app/service/preparations.js";
import type { Ground } from "../../core/ground.js";
import { groupBy } from "../../core/groups.js";
import { usePost } from "../api/queries.js";
import { Avatar } from "../parts/avatar.js";
import { Form } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { Prose } from "../parts/prose.js";
import { Empty, Notice } from "../parts/states.js";
import { capitalised, count, describeSpend, describeWait } from "../parts/words.js";
import { StepButton } from "./next-step.js";

const MARKS = {
  given: { tone: "good", meaning: "by you" },
  quoted: { tone: "", meaning: "from a document" },
  guessed: { tone: "unsure", meaning: "by the model" },
};

interface CastProps {
  readonly preparation: PreparationDetail;
  onResume(): unknown;
}

export function CastView({ preparation, onResume }: CastProps): ReactNode {
  const { cast, situation, remaining, isDrafted } = preparation;
  if (!cast) return <Empty title="The cast has not been drafted yet." />;
  const { user, grounds, notes } = cast;
  if (grounds.length === 0) return <Empty title="This cast comes from a scenario file, which marks no guesses." />;
  return (
    <div className="split prepared">
      <div className="stack">
        <h2>{remaining ? "Check the cast" : "What the advice rests on"}</h2>
        <ul className="row">
          {(["given", "quoted", "guessed"] as const).map((mark) => (
            <li key={mark}>
              <Mark mark={mark} /> <small>{MARKS[mark].meaning}</small>
            </li>
          ))}
        </ul>
        {notes.length > 0 && (
          <Notice tone="unsure">
            <Prose lines={notes} />
          </Notice>
        )}
        {[...groupBy(grounds, ({ actor }) => actor ?? "")].map(([actor, own]) => (
          <section key={actor} className="card stack" aria-label={actor || "The meeting"}>
            <div className="row">
              {actor && <Avatar name={actor} />}
              <h2>{actor || "The meeting"}</h2>
              {actor === user && <span className="badge">You</span>}
            </div>
            <ul className="stack grounds">
              {own.map((ground, at) => (
                <GroundItem key={at} {...ground} />
              ))}
            </ul>
          </section>
        ))}
        <Fold summary="What you wrote">
          <p className="serif">{situation}</p>
        </Fold>
      </div>
      <aside className="side card stack" aria-label="What comes next">
        <p>
          Guessed: {grounds.filter(({ mark }) => mark === "guessed").length} of {count(grounds.length, "claim")}. The
          advice is only as good as these. Points say how much a party cares, out of about 100.
        </p>
        {isDrafted && <StepButton step="correct" />}
        {remaining && <Budget {...{ preparation, remaining, onResume }} />}
      </aside>
    </div>
  );
}

function Mark({ mark }: Pick<Ground, "mark">): ReactNode {
  return <span className={`badge ${MARKS[mark].tone}`}>{capitalised(mark)}</span>;
}

function GroundItem({ claim, mark, quotation, place }: Ground): ReactNode {
  // The drafter calls the user's paragraph "the brief", which here means what is written for them.
  const origin = place === "the brief" ? "what you wrote" : place;
  return (
    <li className="ground">
      <Mark mark={mark} />
      <div>
        <p>{claim}</p>
        {quotation && (
          <p className="hint">
            From {origin}: “{quotation}”
          </p>
        )}
      </div>
    </li>
  );
}

function Budget({ preparation: { id, runs }, remaining, onResume }: CastProps & { remaining: RunEstimate }): ReactNode {
  const resume = usePost<object>(`/runs/${id}/resume`, onResume);
  return (
    <Form className="budget" posting={resume} action="Rehearse and write the brief" onSubmit={() => resume.mutate({})}>
      <div>
        <h3>Budget for {count(runs, "rehearsal")} and the brief</h3>
        <p className="figure">{capitalised(describeWait(remaining.seconds))}</p>
        <p className="hint">Roughly {describeSpend(remaining)}</p>
      </div>
    </Form>
  );
}
