import { type ReactNode, useMemo, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Attempt, CaseAttempts } from "../../app/classes/attempts.js";
import type { Run } from "../../app/result.js";
import type { RunRequest } from "../../app/service/requests.js";
import type { ExampleScenario } from "../../app/service/scenarios.js";
import type { Difficulty } from "../../core/settings.js";
import { useCheck, useGet, usePost } from "../api/queries.js";
import { send } from "../api/request.js";
import { describeQuery, useQueryString } from "../parts/address.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Form, ModelField, SelectField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { Empty, Failure, Loaded } from "../parts/states.js";
import { describeSpend } from "../parts/words.js";
import { Attempts, BackToAttempts, getAttemptAddress } from "./attempts.js";
import { Seat } from "./seat.js";

/** A bundled case, to play by oneself. It shows no card but one's own. */
export function PractisePage({ name }: { name: string }): ReactNode {
  const examples = useGet<ExampleScenario[]>("/scenarios", { staleTime: Infinity });
  const example = examples.data?.find((each) => each.name === name && each.hasCoach);
  if (example) return <Practice example={example} />;
  return (
    <Page narrow title="Practise">
      <Loaded query={examples}>
        {() => (
          <Empty title="There is no such case.">
            <Link href="/">Go to the start</Link>
          </Empty>
        )}
      </Loaded>
    </Page>
  );
}

function Practice({ example }: { example: ExampleScenario }): ReactNode {
  const { name, title, situation, actors } = example;
  const { attempt: run } = useQueryString();
  const [chosen = actors[0] ?? "", setChosen] = useState<string>();
  const query = useGet<CaseAttempts[]>(`/attempts${describeQuery({ title })}`, { version: run });
  const isShown = ({ actor, attempts }: CaseAttempts): boolean =>
    run ? attempts.some((each) => each.run === run) : actor === chosen;
  const attempts = query.data?.find(isShown)?.attempts ?? [];
  if (run) return <OwnSeat key={run} run={run} attempts={attempts} onResult={query.refetch} />;
  return (
    <Page narrow kicker="Practise · fiction" title={title} lead={situation}>
      <div className="stack loose">
        <StartForm example={example} actor={chosen} onActor={setChosen} />
        <Failure error={query.error} />
        <Attempts attempts={attempts} />
        <Link className="button onward" href={`/classes${describeQuery({ case: name })}`}>
          Give this case to a class
        </Link>
      </div>
    </Page>
  );
}

function StartForm(props: { example: ExampleScenario; actor: string; onActor(actor: string): void }): ReactNode {
  const { example, actor, onActor } = props;
  const [, navigate] = useLocation();
  const [difficulty, setDifficulty] = useState<Difficulty>();
  const [model, setModel] = useState<string>();
  const request = useMemo(() => ({ scenario: example.name, people: [actor], model }), [example, actor, model]);
  const { data: checked } = useCheck(request);
  const start = usePost<RunRequest, Run>("/runs", async ({ id }) => {
    // If this fails, the seat offers it again.
    await send(`/runs/${id}/debriefs`, { body: {} }).catch(() => {});
    navigate(getAttemptAddress(id));
  });
  return (
    <Form
      className="card"
      posting={start}
      action="Take the seat"
      beside={checked && !checked.baseline && <small>About {describeSpend(checked.estimate)}, before the coach</small>}
      onSubmit={() => start.mutate({ ...request, difficulty })}
    >
      <SelectField
        label="Your seat"
        choices={example.actors.map((each) => [each, each])}
        value={actor}
        onChange={onActor}
      />
      <DifficultyField value={difficulty} onChange={setDifficulty} />
      <ModelField value={model} onChange={setModel} />
    </Form>
  );
}

function OwnSeat({
  run,
  attempts,
  onResult,
}: {
  run: string;
  attempts: readonly Attempt[];
  onResult(): unknown;
}): ReactNode {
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
    <Seat {...{ token, onResult }} back={<BackToAttempts />} onRetry={(seat) => navigate(getAttemptAddress(seat.run))}>
      {!query.data?.debriefed && (
        <Form posting={release} action="Release the debrief" onSubmit={() => release.mutate({})} />
      )}
      <Attempts attempts={attempts} />
    </Seat>
  );
}
