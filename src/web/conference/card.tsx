import type { ReactNode } from "react";
import { Add, describeFaults, Part, useEditing } from "../editor/parts.js";
import { Check, type FieldChoice, NumberField, Remove, SelectField } from "../parts/fields.js";
import { capitalised } from "../parts/words.js";
import { type EditedActor, type EditedScenario, type EditedTopic, forgetConcerns } from "./scenario.js";

interface Props {
  readonly actor: EditedActor;
  readonly at: number;
  edit(each: (copy: EditedActor) => unknown): void;
}

type EditedConcern = NonNullable<EditedActor["concerns"]>[number];

/** Of a range, its ends and the values that the card names. */
function listOptions({ options = {}, range }: EditedTopic, named: readonly (string | undefined)[] = []): FieldChoice[] {
  if (!range) return Object.entries(options);
  const values = new Set([range.from, range.to, ...named].map(Number).filter(Number.isFinite));
  return [...values].sort((a, b) => a - b).map((value) => [String(value), `${value} ${range.unit ?? ""}`.trim()]);
}

export function Concerns({ actor: { concerns = [], name }, at, edit }: Props): ReactNode {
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
    change((copy) => {
      copy.actors[at]?.concerns?.splice(index, 1);
      forgetConcerns(copy);
    }, `Removed a concern of ${name}.`);
  const [first] = sides;
  return (
    <>
      <p className="hint">Its arguments, private until it voices them. With none, the model derives some.</p>
      {concerns.map((concern, index) => (
        <div key={index} className="line">
          <div className="stack tight grow">
            <SelectField
              bare
              label={`Side of concern ${index + 1}`}
              choices={sides}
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
              onChange={(text) => set(index, { text, cites: undefined })}
            />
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

export function Limits({ actor, at, edit }: Props): ReactNode {
  const { scenario, problems } = useEditing<EditedScenario>();
  const { secrets = [], walkAway } = actor;
  const set = (changes: Partial<EditedActor>): void => edit((copy) => Object.assign(copy, changes));

  function renderScores(topic: EditedTopic): ReactNode {
    const [scores = {}, barred = []] = [actor.scores?.[topic.id], actor.redLines?.[topic.id]];
    const fault = ["scores", "redLines"].map((key) => describeFaults(problems, "actors", at, key, topic.id)).join(" ");
    const score = (option: string, value: number | undefined): void =>
      edit((copy) => {
        const { [option]: _, ...rest } = scores;
        copy.scores = { ...copy.scores, [topic.id]: value === undefined ? rest : { ...rest, [option]: value } };
        if (value === undefined && Object.keys(rest).length === 0) delete copy.scores[topic.id];
      });
    const bar = (option: string, on: boolean): void =>
      set({
        redLines: {
          ...actor.redLines,
          [topic.id]: on ? [...barred, option] : barred.filter((each) => each !== option),
        },
      });
    return (
      <fieldset key={topic.id}>
        <legend>{topic.question}</legend>
        {listOptions(topic, Object.keys(scores)).map(([option, words]) => (
          <fieldset key={option} className="worth" aria-label={words}>
            <span>{words}</span>
            <NumberField
              bare
              step="any"
              label="Points"
              placeholder="Points"
              value={scores[option]}
              onChange={(value) => score(option, value)}
            />
            {!topic.range && (
              <Check label="Red line" checked={barred.includes(option)} onChange={(on) => bar(option, on)} />
            )}
          </fieldset>
        ))}
        {fault.trim() && <p className="fault">{fault}</p>}
      </fieldset>
    );
  }

  return (
    <>
      <p className="hint">No argument gets it to sign across a red line, or for fewer points than it walks away at.</p>
      {scenario.topics.map(renderScores)}
      <div className="columns">
        <NumberField
          step="any"
          label="Walks away below"
          hint="The points of a whole package."
          placeholder={Array.isArray(walkAway) ? `Drawn from ${walkAway.join(" to ")}` : "No limit"}
          error={describeFaults(problems, "actors", at, "walkAway")}
          value={Array.isArray(walkAway) ? undefined : walkAway}
          onChange={(value) => set({ walkAway: value })}
        />
        <Part rows={1} label="Without a deal, it will" path={["actors", at, "fallback"]} optional />
      </div>
      <Check label="It has a veto" checked={!!actor.veto} onChange={(veto) => set({ veto: veto || undefined })} />
      {secrets.map((_, index) => (
        <div key={index} className="line">
          <Part
            bare
            rows={1}
            className="serif"
            label={`Secret ${index + 1}`}
            placeholder="What it knows and never says"
            path={["actors", at, "secrets", index]}
          />
          <Remove what={`secret ${index + 1}`} onClick={() => set({ secrets: secrets.toSpliced(index, 1) })} />
        </div>
      ))}
      <Add onClick={() => set({ secrets: [...secrets, ""] })}>Add a secret</Add>
    </>
  );
}

const TRAITS = ["assertiveness", "openness", "conformity", "patience", "risk"] as const;

export function Character({ actor, at, edit }: Props): ReactNode {
  const { problems } = useEditing();
  const traits: Exclude<EditedActor["traits"], string> =
    typeof actor.traits === "string" ? { preset: actor.traits } : actor.traits;
  return (
    <>
      <Part
        rows={1}
        label="How it speaks"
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
