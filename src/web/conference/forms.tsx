import type { ReactNode } from "react";
import { Add, describeFaults, SituationForm, useEditing, usePart } from "../editor/parts.js";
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

/** The controls that the editor offers for a study, each with the question that it answers. */
export const CONTROLS = [
  ["none", "No model", "How much does the model add to the numbers?"],
  ["plain", "An ordinary group chat", "Would role prompts alone have done as well?"],
  ["twins", "One card in every seat", "Does the disagreement come from the cards?"],
] as const;

export function ConferenceForms(): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const set = (changes: Partial<EditedScenario>): void => change((copy) => Object.assign(copy, changes));
  const { topics, actors, rule = "unanimous" } = scenario;
  const [rounds, turns] = [usePart<number>("rounds"), usePart<number>("turns")];
  const names = actors.map(({ name }) => name);
  const rules: readonly FieldChoice[] =
    typeof rule === "number" ? [...RULES, [String(rule), `At least ${rule}`]] : RULES;
  const ids = topics.map(({ id }) => id);
  const topic = { id: findFreeName("topic-", ids), question: "" };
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
            <NumberField min={1} label="Most rounds on a topic" placeholder="3" {...rounds} />
            <NumberField min={1} label="Most turns in all" placeholder="No limit" {...turns} />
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
