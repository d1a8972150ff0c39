import type { ReactNode } from "react";
import { Add, describeFaults, NumberPart, Part, SituationForm, useEditing } from "../editor/parts.js";
import { buildCast, Cast } from "../parts/avatar.js";
import { Check, type FieldChoice, Remove, SelectField } from "../parts/fields.js";
import type { ProtocolForms } from "../parts/protocol-view.js";
import { list } from "../parts/words.js";
import { ActorForm } from "./actor.js";
import { creditRewrites } from "./credit.js";
import { addActor, addTopic, changeChair, readChair } from "./edits.js";
import { describeFault } from "./faults.js";
import { readConference } from "./read.js";
import type { EditedScenario } from "./scenario.js";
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

export const CONFERENCE_FORMS: ProtocolForms<EditedScenario> = {
  ...{ Forms: ConferenceForms, read: readConference },
  ...{ creditRewrites, describeFault },
};

function ConferenceForms(): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const { topics, actors } = scenario;
  function renderFault(key: string): ReactNode {
    const fault = describeFaults(
      problems.filter(({ path }) => path.length === 1),
      key,
    );
    return fault && <p className="fault">{fault}</p>;
  }
  return (
    <Cast value={buildCast(actors.map(({ name }) => name))}>
      <SituationForm />
      <section className="stack">
        <h2>Topics</h2>
        {topics.map((topic, at) => (
          <TopicForm key={at} topic={topic} at={at} />
        ))}
        <Add onClick={() => change(addTopic)}>Add a topic</Add>
        {renderFault("topics")}
      </section>
      <section className="stack">
        <h2>Cast</h2>
        {actors.map((actor, at) => (
          <ActorForm key={at} actor={actor} at={at} />
        ))}
        <Add onClick={() => change(addActor)}>Add an actor</Add>
        {renderFault("actors")}
      </section>
      <News />
      <Procedure />
    </Cast>
  );
}

function News(): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const { injects = [], topics } = scenario;
  if (injects.length === 0) return null;
  const others = problems.filter(({ path }) => path[2] !== "text" && path[2] !== "round");
  return (
    <section className="stack">
      <h2>News during the talks</h2>
      {injects.map(({ topic, to }, at) => {
        const fault = describeFaults(others, "injects", at);
        const question = (topics.find(({ id }) => id === topic) ?? topics[0])?.question;
        return (
          <fieldset key={at} className="card stack" aria-label={`News ${at + 1}`} data-part={`injects.${at}`}>
            <div className="line">
              <Part bare rows={1} className="serif" label="The news" path={["injects", at, "text"]} />
              <Remove
                what={`news ${at + 1}`}
                onClick={() => change((copy) => copy.injects?.splice(at, 1), "Removed the news.")}
              />
            </div>
            <div className="columns three">
              <NumberPart min={1} label="Round" placeholder="1" path={["injects", at, "round"]} />
            </div>
            <p className="hint">
              {to?.length ? `Told to ${list(to)}` : "Told to everyone"}, during “{question}”
            </p>
            {fault && <p className="fault">{fault}</p>}
          </fieldset>
        );
      })}
    </section>
  );
}

function Procedure(): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const [{ rule = "unanimous" }, chair] = [scenario, readChair(scenario)];
  const isListed = RULES.some(([each]) => each === rule);
  const rules: readonly FieldChoice[] = isListed
    ? RULES
    : [...RULES, [String(rule), typeof rule === "number" ? `At least ${rule}` : rule]];
  const bindChair = (key: "name" | "style") => ({
    path: ["chair", key],
    value: chair[key] ?? "",
    onChange: (text: string) => change((copy) => changeChair(copy, { [key]: text || undefined })),
  });
  return (
    <section className="stack">
      <h2>Procedure</h2>
      <div className="card stack">
        <div className="columns">
          <SelectField
            label="A deal needs"
            choices={rules}
            error={describeFaults(problems, "rule")}
            value={String(rule)}
            onChange={(next) => change((copy) => Object.assign(copy, { rule: Number(next) || next }))}
          />
          <NumberPart min={1} label="Most turns in all" placeholder="No limit" path={["turns"]} />
          <NumberPart min={1} label="Fewest rounds on a topic" placeholder="1" path={["minRounds"]} />
          <NumberPart min={1} label="Most rounds on a topic" placeholder="3" path={["rounds"]} />
        </div>
        <Check
          label="A neutral chair leads the talks"
          checked={!chair.absent}
          onChange={(on) => change((copy) => changeChair(copy, { absent: on ? undefined : true }))}
        />
        {!chair.absent && (
          <div className="columns">
            <Part label="The chair's name" placeholder="Chair" {...bindChair("name")} />
            <Part rows={1} label="How the chair speaks" {...bindChair("style")} />
          </div>
        )}
      </div>
    </section>
  );
}
