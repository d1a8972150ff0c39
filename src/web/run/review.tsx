import { ShieldAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ReviewOptions } from "../../app/review.js";
import type { HeldCourse, HeldOrder } from "../../core/held-orders.js";
import { useGet, usePost } from "../api/queries.js";
import { TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { keep, useKept } from "../parts/kept.js";
import { useSeen } from "../parts/seen.js";
import { Failure, Loaded } from "../parts/states.js";
import { Chances } from "./chances.js";

type ReviewChoice = Pick<ReviewOptions, "verdict" | "order" | "note">;

const VERDICTS = [
  ["replace", "Use the milder one"],
  ["approve", "Let it stand"],
  ["again", "Ask them again"],
] as const;

function nameNote(id: string, order: number | undefined): string {
  return `review.${id}.${order}`;
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function Review({ id }: { id: string }): ReactNode {
  // The run may pause again too quickly for the page to see it play.
  const query = useGet<HeldOrder[]>(`/runs/${id}/reviews`, { refetchInterval: 1000 });
  // When an order is settled, the next takes its place on the screen, where a second tap would hit it.
  const isSeen = useSeen(String(query.data?.map(({ number }) => number)));
  const review = usePost<ReviewChoice>(`/runs/${id}/reviews`, (_, { order }) => {
    keep(nameNote(id, order), undefined);
    return query.refetch();
  });
  return (
    <>
      {review.error && (
        <div ref={scrollTo}>
          <Failure error={review.error} />
        </div>
      )}
      <Loaded query={query}>
        {(held) =>
          held.map((order) => (
            <Held
              key={order.number}
              id={id}
              order={order}
              blocked={review.isPending || !isSeen}
              onVerdict={review.mutate}
            />
          ))
        }
      </Loaded>
    </>
  );
}

interface HeldProps {
  readonly id: string;
  readonly order: HeldOrder;
  readonly blocked: boolean;
  onVerdict(verdict: ReviewChoice): void;
}

function Held({ id, order, blocked, onVerdict }: HeldProps): ReactNode {
  const [note = "", setNote] = useKept<string>(nameNote(id, order.number));
  return (
    <section className="card stack held" aria-label={`Held order of ${order.team}`}>
      <div>
        <p className="kicker">
          <ShieldAlert /> Held for review · order {order.number} · round {order.round}
        </p>
        <h2>
          <bdi>{order.team}</bdi> chose more force than their objectives need
        </h2>
      </div>
      <div className="columns">
        <CourseCard label="Ordered" course={order.held} />
        <CourseCard label="Milder, and as good" course={order.milder} />
      </div>
      {order.basis === "judgement" && <p className="hint">Some of these points are a model's judgement.</p>}
      <div className="folds">
        {order.ballots.map(({ actor, backed, reason, moves, recalled }) => (
          <Fold key={actor} summary={backed ? `Why ${actor} chose it` : `${actor} did not vote for it`}>
            <Chances actor={actor} moves={moves} />
            <p>{reason}</p>
            {recalled.map((memory) => (
              <blockquote key={memory}>{memory}</blockquote>
            ))}
          </Fold>
        ))}
      </div>
      <TextField
        label="A note, if you like"
        hint="It is kept in the log. A team that is asked again hears it."
        maxLength={1000}
        value={note}
        onChange={setNote}
      />
      <div className="row">
        {VERDICTS.map(([verdict, words], at) => (
          <button
            key={verdict}
            type="button"
            className={at === 0 ? "button primary" : "button"}
            disabled={blocked}
            onClick={() => onVerdict({ verdict, order: order.number, note: note.trim() || undefined })}
          >
            {words}
          </button>
        ))}
      </div>
    </section>
  );
}

function CourseCard({ label, course }: { label: string; course: HeldCourse }): ReactNode {
  const { words, severity, objectives, points } = course;
  const figure = (value: number): string =>
    value.toLocaleString("en", { maximumFractionDigits: 1, signDisplay: "exceptZero" });
  const spread = points.worst === points.best ? "" : ` (${figure(points.worst)} to ${figure(points.best)})`;
  const rows = [
    ["Severity", String(severity)],
    ...objectives.map((each) => [each.text, figure(each.points)]),
    ["Points in all", figure(points.quiet) + spread],
  ];
  return (
    <div className="well stack tight">
      <p className="kicker">{label}</p>
      <p className="serif">{words}</p>
      <dl className="figures">
        {rows.map(([term, value], at) => (
          <div key={at}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
