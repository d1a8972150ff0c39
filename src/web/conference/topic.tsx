import type { ReactNode } from "react";
import { Add, describeFaults, Part, useEditing } from "../editor/parts.js";
import { NumberField, Remove, TextField } from "../parts/fields.js";
import {
  type EditedScenario,
  type EditedTopic,
  findFreeName,
  markConfirmed,
  removeOption,
  removeTopic,
} from "./scenario.js";

export function TopicForm({ topic, at }: { topic: EditedTopic; at: number }): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const edit = (each: (copy: EditedTopic) => unknown): void => change(({ topics }) => each(topics[at] as EditedTopic));
  const options = Object.keys(topic.options ?? {});
  const { range } = topic;
  const whole = problems.filter(({ path }) => path.length <= 3 || path[2] === "range");
  const fault = describeFaults(whole, "topics", at, range ? "range" : "options");

  const addOption = (): void =>
    edit((copy) => Object.assign(copy, { options: { ...copy.options, [findFreeName("option-", options)]: "" } }));

  return (
    <fieldset className="card stack" aria-label={`Topic ${at + 1}`} data-part={`topics.${at}`}>
      <div className="line">
        <Part
          bare
          rows={1}
          className="title"
          label="Question"
          placeholder="What is to be decided?"
          path={["topics", at, "question"]}
          onChange={(question) => edit((copy) => markConfirmed(Object.assign(copy, { question }), "question"))}
        />
        {scenario.topics.length > 1 && (
          <Remove
            what={`topic ${at + 1}`}
            onClick={() =>
              change((copy) => removeTopic(copy, topic.id), "Removed the topic, with the concerns and news about it.")
            }
          />
        )}
      </div>
      {range ? (
        <div className="columns four">
          {(["from", "to", "step"] as const).map((key) => (
            <NumberField
              key={key}
              step="any"
              label={{ from: "From", to: "To", step: "In steps of" }[key]}
              value={range[key]}
              onChange={(value) => edit((copy) => Object.assign(copy.range ?? {}, { [key]: value }))}
            />
          ))}
          <TextField
            label="Unit"
            value={range.unit ?? ""}
            onChange={(unit) => edit((copy) => Object.assign(copy.range ?? {}, { unit: unit || undefined }))}
          />
        </div>
      ) : (
        <div className="stack tight">
          {options.map((id, index) => (
            <div key={id} className="line option">
              <Part
                bare
                rows={1}
                label={`Option ${index + 1}`}
                placeholder="One possible answer"
                path={["topics", at, "options", id]}
              />
              <Remove
                what={`option ${index + 1}`}
                onClick={() =>
                  change(
                    (copy) => removeOption(copy, copy.topics[at] as EditedTopic, id),
                    "Removed the option, with the concerns and news about it.",
                  )
                }
              />
            </div>
          ))}
          {options.length === 0 && <p className="hint">With no options here, the model proposes some.</p>}
          <Add onClick={addOption}>Add an option</Add>
        </div>
      )}
      {fault && <p className="fault">{fault}</p>}
    </fieldset>
  );
}
