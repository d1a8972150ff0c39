import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import type { RunRequest } from "../../app/service/requests.js";
import type { ExampleScenario } from "../../app/service/scenarios.js";
import type { Difficulty } from "../../core/settings.js";
import { useCheck, useGet } from "../api/queries.js";
import { describeQuery } from "../parts/address.js";
import { Cost } from "../parts/cost.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Form, ModelField, SelectField } from "../parts/fields.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { Empty, Failure, Loaded } from "../parts/states.js";
import { Attempts } from "./attempts.js";
import { OwnSeat, useNewAttempt, useOwnAttempts } from "./own-seat.js";

interface Choices {
  readonly actor?: string;
  readonly difficulty?: Difficulty;
  readonly model?: string;
}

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
  const [choices = {}, setChoices] = useKept<Choices>(`practise.${name}`);
  const { actor = actors[0] ?? "" } = choices;
  const own = useOwnAttempts(title, actor);
  if (own.run) return <OwnSeat key={own.run} {...own} run={own.run} />;
  return (
    <Page narrow kicker="Practise · fiction" title={title} lead={situation}>
      <div className="stack loose">
        <StartForm
          example={example}
          {...choices}
          actor={actor}
          onChange={(changes) => setChoices({ ...choices, ...changes })}
        />
        <Failure error={own.error} />
        <Attempts attempts={own.attempts} />
        <Link className="button onward" href={`/classes${describeQuery({ case: name })}`}>
          Give this case to a class
        </Link>
      </div>
    </Page>
  );
}

interface StartProps extends Choices {
  readonly example: ExampleScenario;
  readonly actor: string;
  onChange(changes: Choices): void;
}

function StartForm({ example, actor, difficulty, model, onChange }: StartProps): ReactNode {
  const request = useMemo(() => ({ scenario: example.name, people: [actor], model }), [example, actor, model]);
  const { data: checked } = useCheck(request);
  const start = useNewAttempt<RunRequest>("/runs");
  return (
    <Form
      className="card"
      posting={start}
      action="Take the seat"
      beside={<Cost estimate={checked?.estimate} of="of waiting, with the coach" />}
      onSubmit={() => start.mutate({ ...request, difficulty })}
    >
      <SelectField
        label="Your seat"
        choices={example.actors.map((each) => [each, each])}
        value={actor}
        onChange={(actor) => onChange({ actor })}
      />
      <DifficultyField value={difficulty} onChange={(difficulty) => onChange({ difficulty })} />
      <ModelField value={model} onChange={(model) => onChange({ model })} />
    </Form>
  );
}
