import type { ReactNode } from "react";
import { Add, describeFaults, NumberPart, Part, useEditing } from "../editor/parts.js";
import { Remove } from "../parts/fields.js";
import { addOption, removeOption, removeTopic, rewordOption, rewordQuestion } from "./edits.js";
import type { EditedScenario, EditedTopic } from "./scenario.js";

const RANGE = [
  ["from", "From"],
  ["to", "To"],
  ["step", "In steps of"],
] as const;

export function TopicForm({ topic, at }: { topic: EditedTopic; at: number }): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const options = Object.keys(topic.options ?? {});
  const whole = problems.filter(({ path }) => path.length === 3);
  const fault = describeFaults(whole, "topics", at, topic.range ? "range" : "options");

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
          onChange={(words) => change((copy) => rewordQuestion(copy, at, words))}
        />
        {scenario.topics.length > 1 && (
          <Remove
            what={`topic ${at + 1}`}
            onClick={() =>
              change((copy) => removeTopic(copy, at), "Removed the topic, with the concerns and news about it.")
            }
          />
        )}
      </div>
      {topic.range ? (
        <div className="columns four">
          {RANGE.map(([key, label]) => (
            <NumberPart key={key} step="any" label={label} path={["topics", at, "range", key]} />
          ))}
          <Part optional label="Unit" path={["topics", at, "range", "unit"]} />
        </div>
      ) : (
        <div className="stack tight">
          {/* An option's id changes with its words, so its place is its key. */}
          {options.map((id, index) => (
            <div key={index} className="line option">
              <Part
                bare
                rows={1}
                label={`Option ${index + 1}`}
                placeholder="One possible answer"
                path={["topics", at, "options", id]}
                onChange={(words) => change((copy) => rewordOption(copy, at, id, words))}
              />
              <Remove
                what={`option ${index + 1}`}
                onClick={() =>
                  change(
                    (copy) => removeOption(copy, at, id),
                    "Removed the option, with the concerns and news about it.",
                  )
                }
              />
            </div>
          ))}
          {options.length === 0 && <p className="hint">With no options here, the model proposes some.</p>}
          <Add onClick={() => change((copy) => addOption(copy, at))}>Add an option</Add>
        </div>
      )}
      {fault && <p className="fault">{fault}</p>}
    </fieldset>
  );
}
