import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import type { ScenarioContent } from "../../core/saved-scenarios.js";
import { UNREACHABLE } from "../api/request.js";
import { type FieldChoice, Remove, SelectField } from "../parts/fields.js";
import { Files } from "../parts/files.js";
import { Failure, Fault } from "../parts/states.js";
import { findPlace } from "./places.js";
import { listDocumentNames, listHolders, setReader } from "./readers.js";
import { editText, type FindView, type Reading } from "./reading.js";
import type { Session } from "./saving/session.js";
import type { Uploads } from "./uploads.js";

interface DocumentsProps {
  readonly session: Session;
  readonly content: ScenarioContent;
  readonly reading: Reading;
  readonly findView: FindView;
  readonly uploads: Uploads;
}

const [NOBODY, SEVERAL] = ["", "several"];

export function Documents({ session, content, reading, findView, uploads }: DocumentsProps): ReactNode {
  const { files = [], isUnkept, setFiles, error } = uploads;
  const holders = reading.scenario ? listHolders(reading.scenario) : [];
  const attached = content.documents.map(({ name }) => name);
  // One that the scenario names and that was never added is listed too, to be added or taken out.
  const names = [...new Set([...attached.toSorted(), ...holders.flatMap(listDocumentNames)])];
  const readers = holders.map(
    ({ name = "The chair" }, at): FieldChoice => [String(at), at === 0 ? "Everyone reads it" : `Only ${name}`],
  );

  function choose(name: string, place: number | undefined, words?: string): void {
    session.edit(
      ({ text, documents }) => ({
        text: editText(text, findView, (copy) => setReader(copy, name, place)),
        documents: words === undefined ? documents : documents.filter((each) => each.name !== name),
      }),
      { words, place: findPlace() },
    );
  }

  function renderRow(name: string): ReactNode {
    const places = holders.flatMap((holder, at) => (listDocumentNames(holder).includes(name) ? String(at) : []));
    const several: FieldChoice[] = places.length > 1 ? [[SEVERAL, "Several read it"]] : [];
    return (
      <div key={name} className="stack tight">
        <div className="file attached">
          <FileText />
          <span className="grow">{name}</span>
          {reading.scenario && (
            <SelectField
              bare
              label={`Who reads ${name}`}
              choices={[[NOBODY, "Nobody reads it"], ...readers, ...several]}
              value={places.length > 1 ? SEVERAL : (places[0] ?? NOBODY)}
              onChange={(place) => choose(name, place === NOBODY ? undefined : Number(place))}
            />
          )}
          <Remove what={name} onClick={() => choose(name, undefined, `Removed ${name}.`)} />
        </div>
        {reading.scenario && places.length === 0 && (
          <p className="hint">It is left out until you choose who reads it.</p>
        )}
        <Fault text={!attached.includes(name) && "The scenario names this file, but lacks it. Add it, or remove it."} />
      </div>
    );
  }

  if (!reading.view.readsDocuments && names.length === 0) return null;
  return (
    <section className="stack">
      <h2>Documents</h2>
      {names.map(renderRow)}
      <Files
        label="Add documents for the actors to read"
        {...{ files, isUnkept }}
        onChange={setFiles}
        renderChoice={() => <small>Not saved yet</small>}
      />
      {error?.code !== UNREACHABLE && <Failure error={error} />}
    </section>
  );
}
