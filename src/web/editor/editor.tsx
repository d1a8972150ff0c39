import { type ReactNode, use, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import type { ScenarioDraft } from "../../core/draft.js";
import type { ScenarioContent } from "../../core/saved-scenarios.js";
import { isForTerminal } from "../api/page-words.js";
import { useCheck, useModels } from "../api/queries.js";
import type { RequestProblem } from "../api/request.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { ProtocolViews } from "../parts/protocol-view.js";
import { Empty, Failure, Loading, Notice } from "../parts/states.js";
import { Documents } from "./documents.js";
import { toFormWords } from "./faults.js";
import { Launch } from "./launch.js";
import { type Editing, EditingContext, readPath } from "./parts.js";
import { findPlace, isTextField } from "./places.js";
import { goToField, Problems } from "./problems.js";
import { editText, readText } from "./reading.js";
import type { Session, SessionState } from "./saving/session.js";
import { useSession } from "./saving/sessions.js";
import { ScenarioText, selectLine } from "./text.js";
import { Toolbar } from "./toolbar.js";
import { UndoToast } from "./undo.js";
import { useUploads } from "./uploads.js";
import { findLine } from "./yaml-text.js";

export interface EditorProps {
  /** Its id in the library. It must not change while the editor is mounted. */
  readonly id: string;
  /** What it starts from, if the library does not hold it yet, and what that is called. */
  readonly original?: { readonly text: string; readonly kicker: string };
  readonly draft?: ScenarioDraft & { readonly model?: string };
}

const ORIGINS_NOTE =
  "Each part is marked as taken from your text or as inferred, until you rewrite it. A guessed limit is a range.";

function readOrigins(draft?: ScenarioDraft): Editing["origins"] {
  return new Map(draft?.origins.map(({ path, source }) => [String(readPath(draft.scenario, path)), source]));
}

/** A note may end with advice for a terminal. */
function listNotes({ notes }: ScenarioDraft): string[] {
  return notes.map((note) =>
    note
      .split(/(?<=\.) /)
      .filter((sentence) => !isForTerminal(sentence))
      .join(" "),
  );
}

export function Editor(props: EditorProps): ReactNode {
  const [session, state] = useSession(props.id, props.original?.text);
  const { content, standing, error } = state;
  if (content) return <OpenEditor {...props} session={session} state={{ ...state, content }} />;
  return (
    <Page title="Scenario" narrow>
      {standing === "missing" && !props.original ? (
        <Empty title="This scenario is not in the library.">
          It may have been deleted. <Link href="/library">See your library</Link>.
        </Empty>
      ) : (
        (error && <Failure error={error} />) || <Loading />
      )}
    </Page>
  );
}

type OpenProps = EditorProps & { session: Session; state: SessionState & { content: ScenarioContent } };

/** The text is the scenario. The forms show it, and each of their edits is a change to it. */
function OpenEditor({ id, original, draft, session, state }: OpenProps): ReactNode {
  const { content } = state;
  const { text, documents } = content;
  const findView = use(ProtocolViews);
  const reading = useMemo(() => readText(text, findView), [text, findView]);
  const { forms } = reading.view;
  const uploads = useUploads(id, session, findView);
  const [wantsText, setWantsText] = useKept<boolean>(`text.${id}`, sessionStorage);
  const shown = forms && !wantsText ? reading.scenario : undefined;

  const [chosen = draft?.model, setModel] = useKept<string>(`launch.model.${id}`);
  // A draft may have been made on a model that this server does not offer.
  const model = useModels().data?.some(({ name }) => name === chosen) ? chosen : undefined;
  const [picked, setVariant] = useKept<string>(`variant.${id}`);
  const variant = Object.keys(reading.scenario?.variants ?? {}).find((name) => name.trim() === picked);
  const [tried, setTried] = useState(false);
  // The faults of an object come back with their paths, and those of a text with their lines.
  // A text gets a line break, since one word alone would name an example.
  const request = useMemo(
    () => ({ scenario: shown ?? `${text}\n`, attached: documents.map((each) => each.id), model, variant }),
    [shown, text, documents, model, variant],
  );
  const check = useCheck(request);
  const problems = (check.error?.problems ?? []).map((problem) =>
    shown ? toFormWords(problem, (each) => forms?.describeFault?.(each, shown) ?? each) : problem,
  );

  const editing: Editing = {
    ...{ scenario: shown ?? {}, problems, tried, origins: readOrigins(draft) },
    change(edit, words) {
      const isTyping = words === undefined && isTextField(document.activeElement);
      session.edit((now) => ({ ...now, text: editText(now.text, findView, edit) }), {
        words,
        isTyping,
        place: findPlace(),
      });
    },
  };
  async function goTo(problem: RequestProblem): Promise<void> {
    flushSync(() => setTried(true));
    if (shown && (await goToField(problem))) return;
    flushSync(() => setWantsText(true));
    selectLine(shown ? findLine(text, problem.path) : problem.line);
  }
  function noteTry(): void {
    setTried(true);
    session.closeVersion();
  }

  const written = reading.scenario?.title ?? check.data?.title;
  const title = state.name ?? ((typeof written === "string" && written.trim()) || "Untitled scenario");
  return (
    <Page title={title} kicker={state.standing === "untouched" ? original?.kicker : "Scenario · in your library"}>
      <div className="split editor">
        <Launch {...{ id, request, check, setModel, setVariant }} blocked={uploads.files?.length !== 0} onTry={noteTry}>
          <Problems problems={problems} scenario={shown} onChoose={goTo} />
        </Launch>
        <div className="stack loose">
          <Toolbar {...{ id, title, session, state }}>
            {forms && (
              <div className="segments">
                <button type="button" aria-pressed={!wantsText} onClick={() => setWantsText(undefined)}>
                  Forms
                </button>
                <button type="button" aria-pressed={!!wantsText} onClick={() => setWantsText(true)}>
                  YAML
                </button>
              </div>
            )}
          </Toolbar>
          {draft && (
            <Notice title="A model wrote the first draft. Read it before you run it.">
              <Prose lines={[ORIGINS_NOTE, ...listNotes(draft)]} />
            </Notice>
          )}
          {forms && !wantsText && !shown && (
            <Notice tone="unsure" title="The forms cannot show this text yet.">
              <p>Correct the line that is named under “to complete or correct”, or undo your last change.</p>
            </Notice>
          )}
          <div className="stack loose editing">
            {forms && shown ? (
              <EditingContext value={editing}>
                <forms.Forms />
              </EditingContext>
            ) : (
              <ScenarioText {...{ session, text, problems, findView }} onType={() => setWantsText(true)} />
            )}
            <Documents {...{ session, content, reading, findView, uploads }} />
          </div>
        </div>
      </div>
      <UndoToast session={session} history={state.history} />
    </Page>
  );
}
