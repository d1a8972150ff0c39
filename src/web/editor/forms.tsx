import type { ReactNode } from "react";
import { Avatar, buildCast, Cast } from "../parts/avatar.js";
import { Check, type FieldChoice, NumberField, SelectField } from "../parts/fields.js";
import { ActorForm } from "./actor.js";
import { Add, faultAt, Part, useEditing } from "./parts.js";
import { type EditedScenario, fresh } from "./scenario.js";
import { TopicForm } from "./topic.js";

const RULES: readonly FieldChoice[] = [
  ["unanimous", "Everyone"],
  ["all-but-one", "All but one"],
  ["majority", "A majority"],
];

export function Forms(): ReactNode {
  const { scenario, change } = useEditing();
  const protocol: string | undefined = scenario.protocol;
  if (protocol === "deliberation" || protocol === "swarm")
    return <p className="hint">A {protocol} is edited as YAML.</p>;
  const set = (changes: Partial<EditedScenario>): void => change((copy) => Object.assign(copy, changes));
  return (
    <>
      <section className="card stack" aria-label="The situation">
        <Part label="Title" path={["title"]} value={scenario.title ?? ""} onChange={(title) => set({ title })} />
        <Part
          rows={3}
          className="serif"
          label="Situation"
          placeholder="What everyone knows, and what happens without a deal."
          path={["situation"]}
          value={scenario.situation ?? ""}
          onChange={(situation) => set({ situation })}
        />
      </section>
      {protocol === "wargame" ? <Stances /> : <ConferenceForms set={set} />}
    </>
  );
}

function ConferenceForms({ set }: { set(changes: Partial<EditedScenario>): void }): ReactNode {
  const { scenario, problems } = useEditing();
  const { topics, actors, rule = "unanimous" } = scenario;
  const names = actors.map(({ name }) => name);
  const rules: readonly FieldChoice[] =
    typeof rule === "number" ? [...RULES, [String(rule), `At least ${rule}`]] : RULES;
  const topic = {
    id: fresh(
      "topic-",
      topics.map(({ id }) => id),
    ),
    question: "",
  };
  return (
    <Cast value={buildCast(names)}>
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
        <Add onClick={() => set({ actors: [...actors, { name: fresh("Actor ", names), stance: "" }] })}>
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
              error={faultAt(problems, "rule")}
              value={String(rule)}
              onChange={(next) => set({ rule: Number(next) || (next as EditedScenario["rule"]) })}
            />
            <NumberField
              min={1}
              label="Most rounds on a topic"
              placeholder="3"
              error={faultAt(problems, "rounds")}
              value={scenario.rounds}
              onChange={(rounds) => set({ rounds })}
            />
            <NumberField
              min={1}
              label="Most turns in all"
              placeholder="No limit"
              error={faultAt(problems, "turns")}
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

/** A wargame comes as its author wrote it, so only those who are written out in full have a form. */
function Stances(): ReactNode {
  const { scenario, change } = useEditing();
  const listed = (of: object, key: string): { name?: string; stance?: string }[] => [Reflect.get(of, key) ?? []].flat();
  return ["teams", "actors"].map((key) => {
    const all = listed(scenario, key);
    if (!all.some(({ name }) => name)) return null;
    return (
      <section key={key} className="stack">
        <h2>{key === "teams" ? "Teams" : "Cast"}</h2>
        <Cast value={buildCast(key === "teams" ? [] : all.map(({ name = "" }) => name))}>
          <div className="card stack">
            {all.map(
              ({ name, stance = "" }, at) =>
                name && (
                  <div key={name} className="line named">
                    <Avatar name={name} />
                    <Part
                      rows={1}
                      className="serif"
                      label={name}
                      placeholder="Its stance"
                      path={[key, at, "stance"]}
                      value={stance}
                      onChange={(text) =>
                        change((copy) => Object.assign(listed(copy, key)[at] ?? {}, { stance: text || undefined }))
                      }
                    />
                  </div>
                ),
            )}
          </div>
        </Cast>
        {key === "teams" && <p className="hint">Objectives, actions and the world's variables are edited as YAML.</p>}
      </section>
    );
  });
}
