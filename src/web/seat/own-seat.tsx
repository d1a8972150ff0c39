import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { Attempt, CaseAttempts } from "../../app/classes/attempts.js";
import type { Run } from "../../app/result.js";
import type { RunDetail } from "../../app/service/runs.js";
import { type Posting, useGet, usePost } from "../api/queries.js";
import { type Refusal, send } from "../api/request.js";
import { describeQuery, useQueryString } from "../parts/address.js";
import { Form } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { Empty, Loaded } from "../parts/states.js";
import { Stopped } from "../run/steering.js";
import { Attempts, BackToAttempts, getAttemptAddress } from "./attempts.js";
import { Seat } from "./seat.js";

export interface OwnAttempts {
  /** The attempt that the address names. */
  readonly run?: string | null;
  readonly attempts: readonly Attempt[];
  readonly error: Refusal | null;
  refetch(): unknown;
}

/** The user's attempts at a seat, or at whichever seat the address names an attempt of. */
export function useOwnAttempts(title: string, seat: string): OwnAttempts {
  const { attempt: run } = useQueryString();
  const { data, error, refetch } = useGet<CaseAttempts[]>(`/attempts${describeQuery({ title })}`, { version: run });
  const isShown = ({ actor, attempts }: CaseAttempts): boolean =>
    run ? attempts.some((each) => each.run === run) : actor === seat;
  return { run, attempts: data?.find(isShown)?.attempts ?? [], error, refetch };
}

/** Starts a run and opens its seat. The user is their own host, so nobody withholds the coach's notes. */
export function useNewAttempt<Body>(path: string): Posting<Body, Run> {
  const [, navigate] = useLocation();
  return usePost<Body, Run>(path, async ({ id }) => {
    // If this fails, the seat offers it again.
    await send(`/runs/${id}/debriefs`, { body: {} }).catch(() => {});
    navigate(getAttemptAddress(id));
  });
}

export function OwnSeat({ run, attempts, refetch }: OwnAttempts & { readonly run: string }): ReactNode {
  const [, navigate] = useLocation();
  const query = useGet<{ seats: { token: string }[]; debriefed: boolean }>(`/runs/${run}/seats`);
  const release = usePost<object>(`/runs/${run}/debriefs`, () => query.refetch());
  const token = query.data?.seats[0]?.token;
  if (token === undefined) {
    return (
      <Page narrow title="Your seat">
        <Loaded query={query}>{() => <Empty title="No person has a seat in this run." />}</Loaded>
      </Page>
    );
  }
  return (
    <Seat
      token={token}
      back={<BackToAttempts />}
      whenStopped={<OwnStop id={run} />}
      onResult={refetch}
      onRetry={(seat) => navigate(getAttemptAddress(seat.run))}
    >
      {!query.data?.debriefed && (
        <Form posting={release} action="Release the debrief" onSubmit={() => release.mutate({})} />
      )}
      <Attempts attempts={attempts} />
    </Seat>
  );
}

/** A seat is not told why its run has stopped, but its host may ask, and go on. */
function OwnStop({ id }: { id: string }): ReactNode {
  const { data: run } = useGet<RunDetail>(`/runs/${id}`);
  const resume = usePost<object>(`/runs/${id}/resume`);
  if (!run) return null;
  return (
    <>
      <Stopped run={run} />
      {run.pause?.code !== "budget.spent" && (
        <Form posting={resume} action="Resume" onSubmit={() => resume.mutate({})} />
      )}
    </>
  );
}
