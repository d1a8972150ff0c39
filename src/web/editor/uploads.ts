import { useEffect, useRef, useState } from "react";
import type { AttachedDocument } from "../../core/saved-scenarios.js";
import { ask, type Refusal, UNREACHABLE } from "../api/request.js";
import type { Attachment } from "../parts/files.js";
import { type KeptFiles, useKeptFiles } from "../parts/kept-files.js";
import { findNamedPath, giveFirstReader } from "./readers.js";
import { editText, type FindView, readText } from "./reading.js";
import type { Session } from "./saving/session.js";

/** The files that wait to be sent, and why the last one was not taken. */
export type Uploads = KeptFiles & { readonly error?: Refusal };

const RETRY_MILLISECONDS = 1500;

async function upload(id: string, session: Session, findView: FindView, file: Attachment): Promise<void> {
  await session.store();
  const name = findNamedPath(readText(session.getState().content?.text ?? "", findView).scenario, file.name);
  const added = await ask<AttachedDocument>(`/library/${id}/documents`, { body: { document: { ...file, name } } });
  session.edit(({ text, documents }) => {
    const isNew = documents.every((each) => each.name !== added.name);
    if (!isNew) return { text, documents: documents.map((each) => (each.name === added.name ? added : each)) };
    return {
      text: editText(text, findView, (copy) => giveFirstReader(copy, added.name)),
      documents: [...documents, added],
    };
  });
}

/** Attaches files to a scenario, one at a time. The browser keeps each until the server has it. */
export function useUploads(id: string, session: Session, findView: FindView): Uploads {
  const kept = useKeptFiles(`scenario.${id}`);
  const [error, setError] = useState<Refusal>();
  const latest = useRef(kept);
  latest.current = kept;
  const next = kept.files?.[0];
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    async function send(file: Attachment): Promise<void> {
      const refusal = await upload(id, session, findView, file).catch((thrown: Refusal) => thrown);
      setError((last) => refusal ?? (last?.code === UNREACHABLE ? undefined : last));
      if (refusal && !refusal.code.startsWith("input.")) {
        if (isWanted) timer = setTimeout(send, RETRY_MILLISECONDS, file);
        return;
      }
      const { files = [], setFiles } = latest.current;
      setFiles(files.filter(({ name, contents }) => name !== file.name || contents !== file.contents));
    }
    if (next) void send(next);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [id, session, findView, next]);
  function setFiles(files: readonly Attachment[]): void {
    setError(undefined);
    kept.setFiles(files);
  }
  return { ...kept, setFiles, error };
}
