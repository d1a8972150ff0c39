import { Check, CloudOff, Download, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ScenarioContent } from "../../core/saved-scenarios.js";
import { save } from "../parts/files.js";
import { Failure, Notice } from "../parts/states.js";
import { OpenFile } from "./open.js";
import type { Session, SessionState } from "./saving/session.js";
import { UndoButtons } from "./undo.js";
import { Versions } from "./versions.js";

interface ToolbarProps {
  readonly id: string;
  readonly title: string;
  readonly session: Session;
  readonly state: SessionState & { readonly content: ScenarioContent };
  /** The switch between the forms and the text. */
  readonly children?: ReactNode;
}

function Standing({ state: { standing, error } }: { state: SessionState }): ReactNode {
  if (standing === "untouched") return null;
  const isSaved = standing === "saved";
  return (
    <small className="saving">
      {isSaved ? <Check /> : error && <CloudOff />} {isSaved ? "Saved" : error ? "Not saved" : "Saving"}
    </small>
  );
}

function SavingFailure({ state: { standing, error } }: { state: SessionState }): ReactNode {
  if (!error || standing !== "saving") return null;
  if (error.code.startsWith("input.")) return <Failure error={error} />;
  return (
    <Notice tone="unsure" role="alert" title={error.message}>
      <p>You can go on. This browser keeps your edits, and saves them as soon as it can.</p>
    </Notice>
  );
}

export function Toolbar({ id, title, session, state, children }: ToolbarProps): ReactNode {
  const [showsVersions, setShowsVersions] = useState(false);
  const { content, history, standing, hasClash } = state;
  const fileName = `${title.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim() || "scenario"}.yaml`;
  function restore(old: ScenarioContent, number: number): void {
    session.edit(() => old, { words: `Restored version ${number}.` });
    setShowsVersions(false);
  }
  return (
    <>
      <div className="row toolbar">
        {children}
        <UndoButtons session={session} history={history} />
        <span className="grow" />
        <Standing state={state} />
      </div>
      <div className="row tools">
        {standing !== "untouched" && (
          <button type="button" className="button quiet" onClick={() => setShowsVersions(true)}>
            <History /> Versions
          </button>
        )}
        <button type="button" className="button quiet" onClick={() => save(fileName, content.text)}>
          <Download /> Download
        </button>
        <OpenFile />
      </div>
      <SavingFailure state={state} />
      {hasClash && (
        <Notice tone="unsure" role="alert" title="The same part was changed in another tab, or by someone else.">
          <p>Your wording is shown here. The other is kept under Versions.</p>
          <button type="button" className="button" onClick={session.dismissClash}>
            Dismiss
          </button>
        </Notice>
      )}
      {showsVersions && <Versions {...{ id, content }} onRestore={restore} onClose={() => setShowsVersions(false)} />}
    </>
  );
}
