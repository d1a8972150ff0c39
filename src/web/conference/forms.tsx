import type { ReactNode } from "react";
import { Add, describeFaults, SituationForm, useEditing } from "../editor/parts.js";
import { buildCast, Cast } from "../parts/avatar.js";
import { Check, type FieldChoice, NumberField, SelectField } from "../parts/fields.js";
import { ActorForm } from "./actor.js";
import { type EditedScenario, findFreeName } from "./scenario.js";
import { TopicForm } from "./topic.js";

const RULES: readonly FieldChoice[] = [
  ["unanimous", "Everyone"],
  ["all-but-one", "All but one"],
  ["majority", "A majority"],
];

export function ConferenceForms(): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const set = (changes: Partial<EditedScenario>): void => change((copy) => Object.assign(copy, changes));
  const { topics, actors, rule = "unanimous" } = scenario;
  const names = actors.map(({ name }) => name);
  const rules: readonly FieldChoice[] =
    typeof rule === "number" ? [...RULES, [String(rule), `At least ${rule}`]] : RULES;
  const topic = {
    id: findFreeName(
      "topic-",
      topics.map(({ id }) => id),
    ),
    question: "",
  };
  return (
    <Cast value={buildCast(names)}>
      <SituationForm />
      <section className="stack">
        <h2>Topics</h2>
        {topics.map((each, at) => (
          <TopicForm key={each.id} topic={each} at={at} />
        ))}
        <Add onClick={() => set({ topics: [...topics, topic] })}>Add a topic</Add>
      </section>
      <section className="stack">
        <h2>Cast</h2>
        {actors.map((actor, at) => (
          <ActorForm key={at} actor={actor} at={at} />
        ))}
        <Add onClick={() => set({ actors: [...actors, { name: findFreeName("Actor ", names), stance: "" }] })}>
          Add an actor
        </Add>
      </section>
      <section className="stack">
        <h2>Procedure</h2>
        <div className="card stack">
          <div className="columns three">
            <SelectField
              label="A deal needs"
              choices={rules}
              error={describeFaults(problems, "rule")}
              value={String(rule)}
              onChange={(next) => set({ rule: Number(next) || (next as EditedScenario["rule"]) })}
            />
            <NumberField
              min={1}
              label="Most rounds on a topic"
              placeholder="3"
              error={describeFaults(problems, "rounds")}
              value={scenario.rounds}
              onChange={(rounds) => set({ rounds })}
            />
            <NumberField
              min={1}
              label="Most turns in all"
              placeholder="No limit"
              error={describeFaults(problems, "turns")}
              value={scenario.turns}
              onChange={(turns) => set({ turns })}
            />
          </div>
          <Check
            label="A neutral chair leads the talks"
            checked={scenario.chair !== false}
            onChange={(on) => set({ chair: on ? undefined : false })}
          />
        </div>
      </section>
    </Cast>
  );
}
