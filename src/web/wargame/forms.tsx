import type { ReactNode } from "react";
import { Part, SituationForm, useEditing } from "../editor/parts.js";
import { asKeys, asList, asText, isKeyed, leaveOutEmpty } from "../editor/shape.js";
import { Avatar, buildCast, Cast } from "../parts/avatar.js";
import type { ProtocolForms } from "../parts/protocol-view.js";

const card = asKeys({ name: asText, stance: asText });
const cards = asList((value) => (isKeyed(value) ? card(value) : value));
const wargame = asKeys({ title: asText, situation: asText, teams: cards, actors: cards });

export const WARGAME_FORMS: ProtocolForms = {
  Forms: WargameForms,
  read: (data) => leaveOutEmpty(wargame(data)) as object,
};

function WargameForms(): ReactNode {
  return (
    <>
      <SituationForm />
      <Stances />
    </>
  );
}

/** Only teams and actors that are written out in full have a form; one given by name alone does not. */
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
                  <div key={at} className="line named" data-part={`${key}.${at}`}>
                    <Avatar name={name} />
                    <Part
                      rows={1}
                      className="serif"
                      label={name}
                      placeholder="Their stance"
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
