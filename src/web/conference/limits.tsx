import type { ReactNode } from "react";
import { Add, describeFaults, NumberPart, Part, useEditing } from "../editor/parts.js";
import { Check, NumberField, Remove } from "../parts/fields.js";
import { list } from "../parts/words.js";
import { type CardProps, listOptions } from "./card.js";
import type { EditedActor, EditedScenario, EditedTopic, Limit } from "./scenario.js";

const VALUES_SHOWN = 4;

/** The record with one entry set, or left out. Without any, it is left out itself. */
function withEntry<Value>(
  record: Record<string, Value> | undefined,
  key: string,
  value?: Value,
): Record<string, Value> | undefined {
  const entries = Object.entries({ ...record, [key]: value }).filter(([, each]) => each !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, Value>) : undefined;
}

function describeLimit(limit: Limit | undefined, topic?: EditedTopic): string {
  if (!Array.isArray(limit)) {
    const bounds = Object.entries(limit ?? {}).filter(([, value]) => value !== undefined);
    return bounds.map((bound) => bound.join(" ")).join(", ");
  }
  const words = limit.slice(0, VALUES_SHOWN).map((option) => topic?.options?.[option] ?? option);
  return [...words, ...(limit.length > VALUES_SHOWN ? [`${limit.length - VALUES_SHOWN} more`] : [])].join(" or ");
}

function RangeRedLine({ actor, at, edit, topic }: CardProps & { topic: EditedTopic }): ReactNode {
  const { change } = useEditing<EditedScenario>();
  const limit = actor.redLines?.[topic.id];
  const set = (copy: EditedActor, next?: Limit): unknown =>
    Object.assign(copy, { redLines: withEntry(copy.redLines, topic.id, next) });
  if (Array.isArray(limit) && limit.length > 0) {
    return (
      <div className="line centred">
        <span className="grow">A red line at {describeLimit(limit)}</span>
        <Remove
          what="the red line"
          onClick={() => change(({ actors }) => set(actors[at] as EditedActor), "Removed the red line.")}
        />
      </div>
    );
  }
  const bounds = (Array.isArray(limit) ? undefined : limit) as Record<string, number> | undefined;
  return (
    <div className="columns pair bounds">
      {["below", "above"].map((side) => (
        <NumberField
          key={side}
          step="any"
          label={`Red line ${side}`}
          placeholder="None"
          value={bounds?.[side]}
          onChange={(value) => edit((copy) => set(copy, withEntry(bounds, side, value)))}
        />
      ))}
    </div>
  );
}

function Points({ actor, at, edit, topic }: CardProps & { topic: EditedTopic }): ReactNode {
  const { problems } = useEditing();
  const [scores, limit] = [actor.scores?.[topic.id], actor.redLines?.[topic.id]];
  const barred = Array.isArray(limit) ? limit : [];
  const fault = ["scores", "redLines"].map((key) => describeFaults(problems, "actors", at, key, topic.id)).join(" ");
  const score = (option: string, value: number | undefined): void =>
    edit((copy) => Object.assign(copy, { scores: withEntry(copy.scores, topic.id, withEntry(scores, option, value)) }));
  function bar(option: string, on: boolean): void {
    const next = on ? [...barred, option] : barred.filter((each) => each !== option);
    edit((copy) =>
      Object.assign(copy, { redLines: withEntry(copy.redLines, topic.id, next.length > 0 ? next : undefined) }),
    );
  }
  return (
    <fieldset>
      <legend>{topic.question}</legend>
      {listOptions(topic, Object.keys(scores ?? {})).map(([option, words]) => (
        <fieldset key={option} className="worth" aria-label={words}>
          <span>{words}</span>
          <NumberField
            bare
            step="any"
            label="Points"
            placeholder="Points"
            value={scores?.[option]}
            onChange={(value) => score(option, value)}
          />
          {!topic.range && (
            <Check label="Red line" checked={barred.includes(option)} onChange={(on) => bar(option, on)} />
          )}
        </fieldset>
      ))}
      {topic.range && <RangeRedLine {...{ actor, at, edit, topic }} />}
      {fault.trim() && <p className="fault">{fault}</p>}
    </fieldset>
  );
}

/** What some options are worth together, beyond their own points. */
function Combinations({ actor: { adjust = [] }, at }: CardProps): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const fault = describeFaults(
    problems.filter(({ path }) => path.length === 3),
    "actors",
    at,
    "adjust",
  );
  if (adjust.length === 0 && !fault) return null;
  function describeTerm([id, limit]: [string, Limit]): string {
    const topic = scenario.topics.find((each) => each.id === id);
    return `${describeLimit(limit, topic)} on “${topic?.question ?? id}”`;
  }
  const remove = (index: number): void =>
    change(({ actors }) => {
      const left = adjust.toSpliced(index, 1);
      Object.assign(actors[at] ?? {}, { adjust: left.length > 0 ? left : undefined });
    }, "Removed a combination.");
  return (
    <fieldset className="stack tight">
      <legend>Combinations</legend>
      {adjust.map(({ when = {} }, index) => (
        <div key={index} className="line centred">
          <NumberPart
            step="any"
            label={`Points added for ${list(Object.entries(when).map(describeTerm))}`}
            path={["actors", at, "adjust", index, "add"]}
            error={describeFaults(problems, "actors", at, "adjust", index)}
          />
          <Remove what={`combination ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      {fault && <p className="fault">{fault}</p>}
    </fieldset>
  );
}

export function Limits(props: CardProps): ReactNode {
  const { actor, at, edit } = props;
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const { name, secrets = [], walkAway } = actor;
  const set = (changes: Partial<EditedActor>): void => edit((copy) => Object.assign(copy, changes));
  const removeSecret = (index: number): void =>
    change(({ actors }) => actors[at]?.secrets?.splice(index, 1), `Removed a secret of ${name}.`);
  return (
    <>
      <p className="hint">
        No argument gets them to sign across a red line, or for fewer points than they walk away at.
      </p>
      {scenario.topics.map((topic, index) => (
        <Points key={index} {...props} topic={topic} />
      ))}
      <Combinations {...props} />
      <div className="columns">
        <div className="line centred">
          <NumberField
            step="any"
            label="Walks away below"
            hint="The points of a whole package."
            placeholder={Array.isArray(walkAway) ? `Drawn from ${walkAway.join(" to ")}` : "No limit"}
            error={describeFaults(problems, "actors", at, "walkAway")}
            value={Array.isArray(walkAway) ? undefined : walkAway}
            onChange={(value) => set({ walkAway: value })}
          />
          {Array.isArray(walkAway) && <Remove what="the limit" onClick={() => set({ walkAway: undefined })} />}
        </div>
        <Part rows={1} label="Without a deal, they will" path={["actors", at, "fallback"]} optional />
      </div>
      <Check
        label="They have a veto"
        checked={actor.veto === true}
        onChange={(veto) => set({ veto: veto || undefined })}
      />
      {secrets.map((_, index) => (
        <div key={index} className="line">
          <Part
            bare
            rows={1}
            className="serif"
            label={`Secret ${index + 1}`}
            placeholder="What they know and never say"
            path={["actors", at, "secrets", index]}
          />
          <Remove what={`secret ${index + 1}`} onClick={() => removeSecret(index)} />
        </div>
      ))}
      <Add onClick={() => set({ secrets: [...secrets, ""] })}>Add a secret</Add>
    </>
  );
}
