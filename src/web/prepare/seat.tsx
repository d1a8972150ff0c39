import { type ReactNode, useMemo } from "react";
import type { RunEstimate } from "../../app/estimate.js";
import type { SeatRequest } from "../../app/service/requests.js";
import { useCheck } from "../api/queries.js";
import { Cost } from "../parts/cost.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Form, ModelField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { Failure } from "../parts/states.js";
import { Attempts } from "../seat/attempts.js";
import { OwnSeat, useNewAttempt, useOwnAttempts } from "../seat/own-seat.js";

interface SeatProps {
  readonly id: string;
  /** The meeting's, by which its attempts are known. */
  readonly title: string;
  readonly user: string;
  readonly model: string;
  /** Puts the preparation's heading and tabs around the form. An attempt is a page of its own. */
  frame(form: ReactNode): ReactNode;
}

/** The prepared meeting, with the user in their own seat. */
export function PreparedSeat({ id, title, user, model: drafter, frame }: SeatProps): ReactNode {
  const own = useOwnAttempts(title, user);
  const [choices = {}, setChoices] = useKept<SeatRequest>(`seat.${id}`);
  const { model = drafter, difficulty } = choices;
  const request = useMemo(() => ({ model }), [model]);
  const check = useCheck<{ estimate: RunEstimate }>(request, `/preparations/${id}/seat/check`);
  const start = useNewAttempt<SeatRequest>(`/preparations/${id}/seat`);
  if (own.run) return <OwnSeat key={own.run} {...own} run={own.run} />;
  return frame(
    <div className="reading stack loose">
      <Form
        className="card"
        posting={{ isPending: start.isPending, error: start.error ?? check.error ?? null }}
        action="Begin the meeting"
        beside={<Cost estimate={check.data?.estimate} of="of waiting, with the coach" />}
        onSubmit={() => start.mutate({ model, difficulty })}
      >
        <h2>Play it yourself</h2>
        <p>
          You are <b>{user}</b>, and say what you would say on the day. At the end, a coach goes through your turns.
        </p>
        <div className="columns">
          <DifficultyField value={difficulty} onChange={(difficulty) => setChoices({ ...choices, difficulty })} />
          <ModelField value={model} onChange={(model) => setChoices({ ...choices, model })} />
        </div>
      </Form>
      <Failure error={own.error} />
      <Attempts attempts={own.attempts} />
    </div>,
  );
}
