import type { ReactNode } from "react";
import { Add, describeFaults, Part, useEditing } from "../editor/parts.js";
import { Check, type FieldChoice, NumberField, Remove, SelectField } from "../parts/fields.js";
import { capitalised } from "../parts/words.js";
import { removeConcern } from "./edits.js";
import type { EditedActor, EditedScenario, EditedTopic } from "./scenario.js";

export interface CardProps {
  readonly actor: EditedActor;
  readonly at: number;
  edit(each: (copy: EditedActor) => unknown): void;
}

type EditedConcern = NonNullable<EditedActor["concerns"]>[number];

/** Of a range, its ends and the values that the card names. */
export function listOptions(
  { options = {}, range }: EditedTopic,
  named: readonly (string | undefined)[] = [],
): FieldChoice[] {
  if (!range) return Object.entries(options);
  const values = new Set([range.from, range.to, ...named].map(Number).filter(Number.isFinite));
  return [...values].sort((a, b) => a - b).map((value) => [String(value), `${value} ${range.unit ?? ""}`.trim()]);
}

export function Concerns({ actor: { concerns = [], name, derived }, at, edit }: CardProps): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const ofSides = problems.filter(({ path }) => path[4] !== "text");
  const encodeSide = (concern: EditedConcern): string =>
    JSON.stringify({ topic: concern.topic, for: concern.for, against: concern.against });
  const sides = scenario.topics.flatMap((topic) => {
    const named = concerns.flatMap((each) => (each.topic === topic.id ? (each.for ?? each.against) : []));
    return listOptions(topic, named).flatMap(([option, words]) =>
      ["for", "against"].map(
        (side): FieldChoice => [
          encodeSide({ topic: topic.id, [side]: option, text: "" }),
          `${capitalised(side)}: ${words}`,
        ],
      ),
    );
  });
  const set = (index: number, changes: Partial<EditedConcern>): void =>
    edit((copy) => Object.assign(copy.concerns?.[index] ?? {}, changes));
  const remove = (index: number): void =>
    change((copy) => removeConcern(copy, at, index), `Removed a concern of ${name}.`);
  function rewrite({ cites, secret }: EditedConcern, index: number, text: string): void {
    // Only its source may be keeping it unspoken, and the user's own words no longer have that source.
    const mayBeUnspoken = cites !== undefined && derived?.includes("concerns");
    set(index, { text, cites: undefined, secret: secret ?? (mayBeUnspoken || undefined) });
  }
  const [first] = sides;
  return (
    <>
      <p className="hint">Their arguments, private until they voice them. With none, the model derives some.</p>
      {concerns.map((concern, index) => (
        <div key={index} className="line">
          <div className="stack tight grow">
            <SelectField
              bare
              label={`Side of concern ${index + 1}`}
              choices={
                sides.some(([side]) => side === encodeSide(concern))
                  ? sides
                  : [[encodeSide(concern), "Choose a side"], ...sides]
              }
              value={encodeSide(concern)}
              error={describeFaults(ofSides, "actors", at, "concerns", index)}
              onChange={(side) => set(index, { for: undefined, against: undefined, ...JSON.parse(side) })}
            />
            <Part
              bare
              rows={1}
              className="serif"
              label={`Concern ${index + 1}`}
              placeholder="One claim, with particulars"
              path={["actors", at, "concerns", index, "text"]}
              onChange={(text) => rewrite(concern, index, text)}
            />
            {concern.secret !== undefined && (
              <Check
                label="They never voice it"
                checked={concern.secret}
                onChange={(secret) => set(index, { secret })}
              />
            )}
          </div>
          <Remove what={`concern ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      {first && (
        <Add
          onClick={() =>
            edit((copy) => Object.assign(copy, { concerns: [...concerns, { ...JSON.parse(first[0]), text: "" }] }))
          }
        >
          Add a concern
        </Add>
      )}
    </>
  );
}

const TRAITS = ["assertiveness", "openness", "conformity", "patience", "risk"] as const;

export function Character({ actor, at, edit }: CardProps): ReactNode {
  const { problems } = useEditing();
  const traits: Exclude<EditedActor["traits"], string> =
    typeof actor.traits === "string" ? { preset: actor.traits } : actor.traits;
  return (
    <>
      <Part
        rows={1}
        label="How they speak"
        placeholder="Dry and formal. Starts from the figures."
        path={["actors", at, "style"]}
        optional
      />
      <div className="columns five">
        {TRAITS.map((trait) => (
          <NumberField
            key={trait}
            {...{ min: 0, max: 1, step: 0.05, label: capitalised(trait), placeholder: traits?.preset ?? "0 to 1" }}
            error={describeFaults(problems, "actors", at, "traits", trait)}
            value={traits?.[trait]}
            onChange={(value) => edit((copy) => Object.assign(copy, { traits: { ...traits, [trait]: value } }))}
          />
        ))}
      </div>
    </>
  );
}
