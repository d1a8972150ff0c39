import { type ReactNode, useState } from "react";
import { describeFaults, Part, useEditing } from "../editor/parts.js";
import { Avatar } from "../parts/avatar.js";
import { type FieldChoice, NumberField, Remove, SelectField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { count } from "../parts/words.js";
import { Character, Concerns, Limits } from "./card.js";
import { type EditedActor, type EditedScenario, type EditedTopic, markConfirmed, renameActor } from "./scenario.js";

export function ActorForm({ actor, at }: { actor: EditedActor; at: number }): ReactNode {
  const { scenario, problems, change } = useEditing<EditedScenario>();
  const edit = (each: (copy: EditedActor) => unknown): void => change(({ actors }) => each(actors[at] as EditedActor));
  const isFaulty = (...keys: string[]): boolean => keys.some((key) => describeFaults(problems, "actors", at, key));
  const part = { actor, at, edit };

  function renderPosition({ id, question, range, options = {} }: EditedTopic): ReactNode {
    const label = question || "The new topic";
    const error = describeFaults(problems, "actors", at, "positions", id);
    const now = actor.positions?.[id];
    const set = (option: string): void =>
      edit((copy) => {
        copy.positions = { ...copy.positions, [id]: option };
        if (option === "") delete copy.positions[id];
        markConfirmed(copy, `positions.${id}`);
      });
    if (range) {
      const value = now === undefined ? undefined : Number(now);
      return (
        <NumberField
          key={id}
          {...{ label, error, value }}
          step="any"
          placeholder="From its card"
          onChange={(next) => set(String(next ?? ""))}
        />
      );
    }
    const choices: FieldChoice[] = [["", "Work it out from the card"], ...Object.entries(options)];
    return <SelectField key={id} {...{ label, error, choices }} value={now ?? ""} onChange={set} />;
  }

  return (
    <fieldset className="card stack" aria-label={actor.name} data-part={`actors.${at}`}>
      <div className="line named">
        <Avatar name={actor.name} />
        <Name name={actor.name} at={at} />
        {scenario.actors.length > 2 && (
          <Remove
            what={actor.name}
            onClick={() => change((copy) => renameActor(copy, actor.name, null), `Removed ${actor.name}.`)}
          />
        )}
      </div>
      <Part
        rows={2}
        className="serif"
        label="Stance"
        placeholder="What it wants and why. Everyone knows this."
        path={["actors", at, "stance"]}
        onChange={(stance) => edit((copy) => markConfirmed(Object.assign(copy, { stance }), "stance"))}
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
        <Fold summary="Limits and secrets" reveal={isFaulty("scores", "walkAway", "redLines", "secrets", "fallback")}>
          <Limits {...part} />
        </Fold>
        <Fold summary="Character" reveal={isFaulty("style", "traits")}>
          <Character {...part} />
        </Fold>
      </div>
    </fieldset>
  );
}

/** A name changes when the field is left, since on the way it may be empty, or another actor's. */
function Name({ name, at }: { name: string; at: number }): ReactNode {
  const { scenario, change } = useEditing<EditedScenario>();
  const [typing, setTyping] = useState<{ from: string; text: string }>();
  const typed = typing?.from === name ? typing.text : name;
  const wanted = typed.trim();
  const isTaken = scenario.actors.some(
    (other, index) => index !== at && other.name.toLowerCase() === wanted.toLowerCase(),
  );
  const error = wanted === "" ? "An actor needs a name." : isTaken ? "Another actor has that name." : "";
  function commit(): void {
    setTyping(undefined);
    if (error || wanted === name) return;
    change((copy) => {
      markConfirmed(copy.actors[at] as EditedActor, "name");
      renameActor(copy, name, wanted);
    });
  }
  return (
    <Part
      bare
      className="title"
      label="Name"
      path={["actors", at, "name"]}
      {...{ error }}
      value={typed}
      onChange={(text) => setTyping({ from: name, text })}
      onBlur={commit}
    />
  );
}
