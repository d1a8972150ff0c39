import { type ReactNode, useRef, useState } from "react";
import { folded } from "../../core/names.js";
import { describeFaults, Part, useEditing } from "../editor/parts.js";
import { Avatar } from "../parts/avatar.js";
import { type FieldChoice, NumberField, Remove, SelectField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { count } from "../parts/words.js";
import { Character, Concerns } from "./card.js";
import { listActorNames, renameActor } from "./edits.js";
import { Limits } from "./limits.js";
import type { EditedActor, EditedScenario, EditedTopic } from "./scenario.js";

export function ActorForm({ actor, at }: { actor: EditedActor; at: number }): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const edit = (each: (copy: EditedActor) => unknown): void => change(({ actors }) => each(actors[at] as EditedActor));
  const isFaulty = (...keys: string[]): boolean => keys.some((key) => describeFaults(problems, "actors", at, key));
  const part = { actor, at, edit };

  function renderPosition({ id, question, range, options = {} }: EditedTopic, index: number): ReactNode {
    const label = question || "The new topic";
    const error = describeFaults(problems, "actors", at, "positions", id);
    const now = actor.positions?.[id];
    const set = (option: string): void =>
      edit((copy) => {
        copy.positions = { ...copy.positions, [id]: option };
        if (option === "") delete copy.positions[id];
      });
    if (range) {
      const value = now === undefined ? undefined : Number(now);
      return (
        <NumberField
          key={index}
          {...{ label, error, value }}
          step="any"
          placeholder="From their card"
          onChange={(next) => set(String(next ?? ""))}
        />
      );
    }
    const choices: FieldChoice[] = [["", "Work it out from the card"], ...Object.entries(options)];
    if (now && !Object.hasOwn(options, now)) choices.push([now, now]);
    return <SelectField key={index} {...{ label, error, choices }} value={now ?? ""} onChange={set} />;
  }

  return (
    <fieldset className="card stack" aria-label={actor.name} data-part={`actors.${at}`}>
      <div className="line named">
        <Avatar name={actor.name} />
        <Name name={actor.name} at={at} />
        {scenario.actors.length > 2 && (
          <Remove
            what={actor.name}
            onClick={() => change((copy) => renameActor(copy, at, null), `Removed ${actor.name}.`)}
          />
        )}
      </div>
      <Part
        rows={2}
        className="serif"
        label="Stance"
        placeholder="What they want and why. Everyone knows this."
        path={["actors", at, "stance"]}
      />
      <fieldset className="positions-form">
        <legend>Starts from</legend>
        {scenario.topics.map(renderPosition)}
      </fieldset>
      <div className="folds">
        <Fold
          summary={actor.concerns?.length ? count(actor.concerns.length, "concern") : "Concerns"}
          reveal={isFaulty("concerns")}
        >
          <Concerns {...part} />
        </Fold>
        <Fold
          summary="Limits and secrets"
          reveal={isFaulty("scores", "adjust", "walkAway", "redLines", "secrets", "fallback")}
        >
          <Limits {...part} />
        </Fold>
        <Fold summary="Character" reveal={isFaulty("style", "traits")}>
          <Character {...part} />
        </Fold>
      </div>
    </fieldset>
  );
}

/** Each keystroke renames the actor, unless the name is then empty or another actor's. */
function Name({ name, at }: { name: string; at: number }): ReactNode {
  const { scenario, change } = useEditing<EditedScenario>();
  /** What is in the field, while the actor has that name. */
  const [typing, setTyping] = useState<{ name: string; text: string }>();
  const first = useRef(name);
  const typed = typing?.name === name ? typing.text : name;
  const others = listActorNames(scenario).filter((other) => other !== name);
  function findFault(text: string): string {
    if (text.trim() === "") return "An actor needs a name.";
    return others.some((other) => folded(other) === folded(text)) ? "Another actor has that name." : "";
  }
  function type(text: string): void {
    const next = findFault(text) ? name : text.trim();
    setTyping({ name: next, text });
    if (next !== name) change((copy) => renameActor(copy, at, next));
  }
  function leave(): void {
    // Otherwise a name that was deleted letter by letter would stay as its first letter.
    if (typed !== name && findFault(typed)) type(first.current);
    setTyping(undefined);
  }
  return (
    <Part
      bare
      className="title"
      label="Name"
      path={["actors", at, "name"]}
      error={typed === name ? "" : findFault(typed)}
      value={typed}
      onChange={type}
      onFocus={() => {
        first.current = name;
      }}
      onBlur={leave}
    />
  );
}
