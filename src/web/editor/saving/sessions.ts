import { useEffect, useSyncExternalStore } from "react";
import type { SavedScenario, ScenarioContent } from "../../../core/saved-scenarios.js";
import { ask, type Refusal } from "../../api/request.js";
import { keep, listKept, readKept } from "../../parts/kept.js";
import { createSession, type Keeping, type Session, type SessionState } from "./session.js";
import { holdInBrowser, listHeldScenarios, SILENCE_MILLISECONDS } from "./unsaved.js";

/** The channel that carries the id of each scenario that is saved. */
export const SAVES = "dissensus.saves";

/** A session outlasts its page, so that it finishes saving, and so that going back finds the steps to undo. */
const sessions = new Map<string, Session>();
const otherTabs = new BroadcastChannel(SAVES);
otherTabs.addEventListener("message", ({ data }) => sessions.get(data)?.refresh());

export function createId(): string {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function ignore(code: string): (error: Refusal) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}

function createKeeping(id: string): Keeping {
  const [writer, path] = [createId(), `/library/${encodeURIComponent(id)}`];
  return {
    writer,
    read: () => ask<SavedScenario>(path).catch(ignore("input.scenario-unknown")),
    async save(body) {
      const saved = await ask<{ revision: number }>(path, { body }).catch(ignore("input.scenario-stale"));
      if (saved) otherTabs.postMessage(id);
      return saved?.revision;
    },
    ...holdInBrowser(id, writer),
    wait: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    now: Date.now,
  };
}

function getSession(id: string): Session {
  const session = sessions.get(id) ?? createSession(createKeeping(id));
  sessions.set(id, session);
  return session;
}

/** `original` is the text that it starts from, if the library does not hold it. */
export function useSession(id: string, original?: string): [Session, SessionState] {
  const session = getSession(id);
  useEffect(() => {
    void session.open(original === undefined ? undefined : { text: original, documents: [] });
    // Another browser may have changed it meanwhile.
    addEventListener("focus", session.refresh);
    return () => removeEventListener("focus", session.refresh);
  }, [session, original]);
  return [session, useSyncExternalStore(session.subscribe, session.getState)];
}

/** Adds a scenario to the library, and gives its id. */
export async function addScenario(text: string): Promise<string> {
  const id = createId();
  await ask(`/library/${id}`, { body: { text, revision: 0 } });
  otherTabs.postMessage(id);
  return id;
}

/** Before there was a library, the browser alone kept edits: of one's own scenario, of an example, or of a draft. */
async function moveToLibrary(key: string): Promise<void> {
  const edited = readKept<unknown>(key);
  const text = typeof edited === "string" ? edited : JSON.stringify(edited, null, 2);
  if (key.startsWith("draft.")) {
    const { id, revision, documents } = await ask<SavedScenario>(`/drafts/${key.slice(6)}/scenario`, { body: {} });
    const content: ScenarioContent = { text, documents };
    await ask(`/library/${id}`, { body: { ...content, revision } });
    otherTabs.postMessage(id);
  } else await addScenario(text);
  keep(key, undefined);
}

/** Sends the server whatever edits this browser still holds from pages that have been closed. */
export function saveLeftovers(): void {
  const send = (): void => {
    for (const id of listHeldScenarios()) void getSession(id).open();
  };
  send();
  // Only by then is a page that crashed known to be gone.
  setTimeout(send, SILENCE_MILLISECONDS);
  // After a failure it is still there, for the next time.
  for (const key of listKept())
    if (/^(own$|example\.|draft\.\w{8}$)/.test(key)) void moveToLibrary(key).catch(() => {});
}
