import { useMutation } from "@tanstack/react-query";
import { Download, RotateCcw } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { SentScenario } from "../../app/service/requests.js";
import type { Editable } from "../../app/service/scenarios.js";
import type { ScenarioDraft } from "../../core/draft.js";
import { useCheck, useModels } from "../api/queries.js";
import { ask, type Refusal } from "../api/request.js";
import { TextField } from "../parts/fields.js";
import { type Attachment, Files, save } from "../parts/files.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Failure, Notice } from "../parts/states.js";
import { Launch } from "./launch.js";
import { OpenFile } from "./open.js";
import { type Editing, EditingContext, readPath } from "./parts.js";

interface EditorProps {
  /** The browser keeps the edits under it. */
  readonly name: string;
  readonly kicker: string;
  readonly original: Editable;
  readonly draft?: ScenarioDraft & { readonly id: string; readonly model?: string };
  /** A file may be opened in its place. */
  readonly opens?: boolean;
}

const ORIGINS_NOTE = "Each part is marked as taken from your text or as inferred. A guessed limit is a range.";

const read = (scenario: SentScenario): Promise<Editable> => ask("/scenarios/read", { body: { scenario } });

/** JSON is YAML too, so a scenario with faults can still be saved, or mended as text. */
async function getText(scenario: SentScenario, original: Editable): Promise<string> {
  if (typeof scenario === "string") return scenario;
  if (scenario === original.scenario && original.yaml) return original.yaml;
  return read(scenario).then(
    ({ yaml }) => yaml,
    () => JSON.stringify(scenario, null, 2),
  );
}

function readOrigins(draft?: ScenarioDraft): Editing["origins"] {
  return new Map(draft?.origins.map(({ path, source }) => [String(readPath(draft.scenario, path)), source]));
}

function Forms({ protocol }: { protocol?: string }): ReactNode {
  const view = useProtocolView(protocol);
  return view.Forms ? <view.Forms /> : <p className="hint">A {protocol} is edited as YAML.</p>;
}

export function Editor({ name, kicker, original, draft, opens }: EditorProps): ReactNode {
  const [edited, setEdited] = useKept<SentScenario>(name, localStorage);
  const scenario = edited ?? original.scenario;
  const [documents, setDocuments] = useState<Attachment[]>([]);
  const [chosen, setModel] = useState(draft?.model);
  // A draft may have been made on a model that this server does not offer.
  const model = useModels().data?.some(({ name }) => name === chosen) ? chosen : undefined;
  const [variant, setVariant] = useState<string>();
  const [tried, setTried] = useState(false);
  const [undo, setUndo] = useState<{ words: string; before?: SentScenario }>();
  const request = useMemo(
    () => ({ scenario, documents, model, variant, draft: draft?.id }),
    [scenario, documents, model, variant, draft?.id],
  );
  const check = useCheck(request);
  const problems = check.error?.problems ?? [];

  function replace(next: SentScenario | undefined, words?: string): void {
    setUndo(words === undefined ? undefined : { words, before: edited });
    setEdited(next);
  }
  async function open(text: string): Promise<void> {
    // A file with faults opens as text, to be mended there.
    const file = await read(text).catch(() => ({ scenario: text }));
    replace(file.scenario, "Opened the file.");
  }
  const switching = useMutation<SentScenario, Refusal, SentScenario>({
    mutationFn: async (from) => (typeof from === "string" ? (await read(from)).scenario : getText(from, original)),
    onSuccess: (next) => replace(next),
  });
  const editing: Editing = {
    ...{ scenario: scenario as Editing["scenario"], problems, tried, origins: readOrigins(draft) },
    change(edit, words) {
      const copy = structuredClone(scenario) as Editing["scenario"];
      edit(copy);
      replace(copy, words);
    },
  };
  const isText = typeof scenario === "string";
  const title = (isText ? check.data?.title : String(scenario.title ?? "")) || "A new scenario";

  return (
    <Page title={title} kicker={kicker}>
      <div className="split editor">
        <Launch {...{ request, check, setModel, setVariant }} onTry={() => setTried(true)} />
        <div className="stack loose">
          <div className="row toolbar">
            <div className="segments">
              {["Forms", "YAML"].map((view) => (
                <button
                  key={view}
                  type="button"
                  aria-pressed={isText === (view === "YAML")}
                  onClick={() => isText !== (view === "YAML") && switching.mutate(scenario)}
                >
                  {view}
                </button>
              ))}
            </div>
            <span className="grow" />
            {opens && <OpenFile onOpen={open} />}
            {edited !== undefined && (
              <button type="button" className="button quiet" onClick={() => replace(undefined, "Your edits are gone.")}>
                <RotateCcw /> Reset
              </button>
            )}
            <button
              type="button"
              className="button quiet"
              onClick={async () => save("scenario.yaml", await getText(scenario, original))}
            >
              <Download /> Save
            </button>
          </div>
          {switching.variables === scenario && <Failure error={switching.error} />}
          {draft && (
            <Notice title="A model wrote this draft. Read it before you run it.">
              <Prose lines={[ORIGINS_NOTE, ...draft.notes]} />
            </Notice>
          )}
          {isText ? (
            <TextField
              bare
              rows={24}
              dir="ltr"
              spellCheck={false}
              className="code"
              label="The scenario, as YAML"
              value={scenario}
              onChange={(text) => replace(text)}
              error={problems.map(({ line, cause, fix }) => `Line ${line}: ${cause} ${fix}`).join("\n")}
            />
          ) : (
            <EditingContext value={editing}>
              <Forms protocol={scenario.protocol as string | undefined} />
            </EditingContext>
          )}
          <Files label="Add documents for the actors to read" files={documents} onChange={setDocuments} />
        </div>
      </div>
      <div role="status">
        {undo && (
          <p className="toast">
            {undo.words}
            <button type="button" onClick={() => replace(undo.before)}>
              Undo
            </button>
          </p>
        )}
      </div>
    </Page>
  );
}
