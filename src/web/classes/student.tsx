import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import type { StudentStanding } from "../../app/classes/student.js";
import type { Difficulty } from "../../core/settings.js";
import { useGet, usePost } from "../api/queries.js";
import { useQueryString } from "../parts/address.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Form } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { Failure, Loading, Notice } from "../parts/states.js";
import { count } from "../parts/words.js";
import { Attempts, BackToAttempts, getAttemptAddress } from "../seat/attempts.js";
import { NoSeat, Seat, useLinkToken } from "../seat/seat.js";

const NONE_LEFT = "You have used all of your attempts.";

export function StudentPage(): ReactNode {
  const token = useLinkToken("student");
  return token ? <Student key={token} token={token} /> : <NoSeat />;
}

function Student({ token }: { token: string }): ReactNode {
  const [, navigate] = useLocation();
  const { attempt: run } = useQueryString();
  const {
    data: standing,
    error,
    isPlaceholderData,
    refetch,
  } = useGet<StudentStanding>("/student", { token, version: run });
  const attempt = standing?.attempts.find((each) => each.run === run);
  if (error?.code === "access.token") return <NoSeat />;
  if (!standing || (run && !attempt && isPlaceholderData)) {
    return (
      <Page narrow title="Your case">
        {error ? <Failure error={error} retry={() => refetch()} /> : <Loading />}
      </Page>
    );
  }
  const { name, title, situation, attempts, attemptsLeft } = standing;
  if (attempt) {
    return (
      <Seat
        key={attempt.token}
        token={attempt.token}
        back={<BackToAttempts />}
        noRetry={attemptsLeft === 0 && NONE_LEFT}
        onRetry={(seat) => navigate(getAttemptAddress(seat.run))}
        onResult={refetch}
      >
        <Attempts attempts={attempts} />
        {attemptsLeft > 0 && <NextAttempt {...{ standing, token }} />}
      </Seat>
    );
  }
  return (
    <Page narrow kicker={`For ${name}`} title={title} lead={situation}>
      <div className="stack loose">
        <NextAttempt {...{ standing, token }} />
        <Attempts attempts={attempts} />
        <p className="hint">
          This link is yours alone. Your teacher can read what you type, and your classmates cannot.
        </p>
      </div>
    </Page>
  );
}

function NextAttempt({ standing, token }: { standing: StudentStanding; token: string }): ReactNode {
  const { actor, attempts, attemptsLeft, difficulty: fixed } = standing;
  const [, navigate] = useLocation();
  const [difficulty, setDifficulty] = useKept<Difficulty>("student.difficulty");
  const start = usePost<{ difficulty?: Difficulty }, { run: string }>(
    "/student/attempts",
    ({ run }) => navigate(getAttemptAddress(run)),
    token,
  );
  const last = attempts.at(-1);
  if (last?.state === "playing") {
    return (
      <Link className="button primary onward" href={getAttemptAddress(last.run)}>
        Go on with attempt {last.number}
      </Link>
    );
  }
  if (attemptsLeft === 0) return <Notice>{NONE_LEFT}</Notice>;
  return (
    <Form
      className="card"
      posting={start}
      action={last ? "Play it from the start" : "Take the seat"}
      beside={<small>{count(attemptsLeft, "attempt")} left</small>}
      onSubmit={() => start.mutate({ difficulty: fixed ? undefined : difficulty })}
    >
      <p>
        You are <b>{actor}</b>. {fixed && `The other side is set to ${fixed}.`}
      </p>
      {!fixed && <DifficultyField value={difficulty} onChange={setDifficulty} />}
    </Form>
  );
}
