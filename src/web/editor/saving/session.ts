import type { SaveRequest } from "../../../app/service/requests.js";
import type { SavedScenario, ScenarioContent } from "../../../core/saved-scenarios.js";
import type { Refusal } from "../../api/request.js";
import { addStep, type Edit, type History, NO_HISTORY, type Step, takeStep } from "./history.js";
import { isSameContent, mergeContents } from "./merge.js";

/** Edits that the server has yet to confirm, with what they were made to. */
export interface Unsaved {
  readonly writer: string;
  readonly base: ScenarioContent;
  readonly content: ScenarioContent;
}

/** Where one scenario is kept: on the server, and in the browser until the server has it. */
export interface Keeping {
  /** Tells this page from every other, and from itself before a reload. */
  readonly writer: string;
  read(): Promise<SavedScenario | undefined>;
  /** Gives the new revision, or nothing if the server has a later one than was edited. */
  save(save: SaveRequest): Promise<number | undefined>;
  hold(unsaved: Unsaved | undefined): void;
  /** Hands over what one page that has been closed was still holding. */
  takeLeftover(): Unsaved | undefined;
  wait(milliseconds: number): Promise<unknown>;
  now(): number;
}

export interface SessionState {
  /** Absent until the server has answered, and if there is no such scenario. */
  readonly content?: ScenarioContent;
  readonly history: History;
  /** An `untouched` one is an example or a blank, which the library does not hold. */
  readonly standing: "opening" | "missing" | "untouched" | "saving" | "saved";
  /** What it has been renamed to. */
  readonly name?: string;
  /** Why the server was last not read or written. */
  readonly error?: Refusal;
  /** Another page changed the same lines, and its wording is now only in an earlier version. */
  readonly hasClash: boolean;
}

export interface Session {
  getState(): SessionState;
  subscribe(listener: () => void): () => void;
  /** `original` is what it starts from if the library does not hold it. */
  open(original?: ScenarioContent): Promise<void>;
  /** Takes in what other pages have saved. */
  refresh(): Promise<void>;
  edit(change: (content: ScenarioContent) => ScenarioContent, edit?: Edit): void;
  travel(way: keyof History): Step | undefined;
  /** Puts it in the library, edited or not. */
  store(): Promise<void>;
  /** The next edit begins a new version. */
  closeVersion(): void;
  dismissClash(): void;
}

const SAVE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 1500;
const VERSION_MILLISECONDS = 5 * 60_000;

/** Saves every edit as it is made, and merges it with those of other tabs. */
export function createSession({ writer, read, save, hold, takeLeftover, wait, now }: Keeping): Session {
  const listeners = new Set<() => void>();
  let state: SessionState = { history: NO_HISTORY, standing: "opening", hasClash: false };
  let original: ScenarioContent | undefined;
  /** What the server holds at `revision`. At 0 it holds nothing, and this is to be the first version. */
  let base: ScenarioContent | undefined;
  let revision = 0;
  let sitting = { number: 1, began: now() };
  let working: Promise<void> | undefined;
  const due = { reading: false, adopting: false, storing: false, answer: false, retry: false };

  /** While an answer is due, the server may hold something other than `base`. */
  function findUnsaved({ content }: SessionState): Unsaved | undefined {
    if (!base || !content) return undefined;
    const isUnsaved = due.answer || (due.storing && revision === 0) || !isSameContent(base, content);
    return isUnsaved ? { writer, base, content } : undefined;
  }

  function show(changes: Partial<SessionState> = {}): void {
    state = { ...state, ...changes };
    const unsaved = findUnsaved(state);
    hold(unsaved);
    if (state.content) state = { ...state, standing: unsaved ? "saving" : revision > 0 ? "saved" : "untouched" };
    for (const listener of listeners) listener();
  }

  function closeVersion(): void {
    sitting = { number: sitting.number + 1, began: now() };
  }

  function apply(content: ScenarioContent, edit: Edit = {}): void {
    if (!state.content || isSameContent(state.content, content)) return;
    state = { ...state, content, history: addStep(state.history, { ...edit, content: state.content, at: now() }) };
  }

  function merge(from: ScenarioContent, mine: ScenarioContent, theirs: ScenarioContent): void {
    const { content, hasClash } = mergeContents(from, mine, theirs);
    apply(content);
    if (hasClash) state = { ...state, hasClash };
  }

  /** It was deleted elsewhere. Only an edit that came after that brings it back, without its documents. */
  function acceptDeletion(): void {
    const text = findUnsaved(state)?.content.text;
    [base, revision, due.storing] = [text === undefined ? undefined : { text, documents: [] }, 0, text !== undefined];
    state = { ...state, content: base, history: NO_HISTORY };
  }

  function absorb(latest: SavedScenario | undefined): void {
    if (!latest && revision > 0) acceptDeletion();
    const theirs = latest && { text: latest.text, documents: latest.documents };
    // A page that wrote last has seen everything, although the answer may never have reached it.
    const wroteLast = (page: string): boolean => !!latest?.sitting.startsWith(`${page}.`);
    if (state.content && base && theirs && !wroteLast(writer)) merge(base, state.content, theirs);
    [base, revision, due.answer] = [theirs ?? base ?? original, latest?.revision ?? 0, false];
    state = { ...state, content: state.content ?? base, name: latest?.name, standing: "missing" };

    // One at a time, each into what has been saved, so that whatever loses a clash is in a version.
    if (!due.adopting || findUnsaved(state)) return;
    const leftover = takeLeftover();
    due.adopting = leftover !== undefined;
    if (!leftover) return;
    base ??= leftover.base;
    state = { ...state, content: base };
    merge(wroteLast(leftover.writer) ? base : leftover.base, leftover.content, base);
    due.storing = true;
    closeVersion();
  }

  async function push({ base: first, content }: Unsaved): Promise<void> {
    if (now() - sitting.began > VERSION_MILLISECONDS) closeVersion();
    const [sent, number] = revision === 0 ? [first, 0] : [content, sitting.number];
    due.answer = true;
    const next = await save({
      text: sent.text,
      documents: [...sent.documents],
      revision,
      sitting: `${writer}.${number}`,
    });
    if (next === undefined) due.reading = true;
    else [base, revision, due.answer] = [sent, next, false];
  }

  function hasWork(): boolean {
    return due.reading || due.adopting || findUnsaved(state) !== undefined;
  }

  async function work(): Promise<void> {
    while (hasWork()) {
      const unsaved = due.reading ? undefined : findUnsaved(state);
      const isPaced = unsaved && revision > 0;
      due.reading = false;
      if (unsaved) await push(unsaved);
      else absorb(await read());
      show({ error: undefined });
      if (isPaced) await wait(SAVE_MILLISECONDS);
    }
  }

  function fail(error: Refusal): void {
    due.reading = true;
    show({ error });
    // What the server refuses, it will refuse again until it is changed.
    if (due.retry || error.code.startsWith("input.")) return;
    due.retry = true;
    void wait(RETRY_MILLISECONDS).then(() => {
      due.retry = false;
      return sync();
    });
  }

  /** One request at a time, so that saves arrive in order. */
  function sync(): Promise<void> {
    working ??= work().then(
      () => {
        working = undefined;
        if (hasWork()) return sync();
      },
      (error: Refusal) => {
        working = undefined;
        fail(error);
      },
    );
    return working;
  }

  function refresh(): Promise<void> {
    due.reading = true;
    return sync();
  }

  return {
    getState: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    open(start) {
      [original, due.adopting] = [start ?? original, true];
      return refresh();
    },
    refresh,
    edit(change, edit) {
      if (!state.content) return;
      // What a removal takes stays in a version, which outlasts the steps that can be undone.
      if (edit?.words !== undefined) closeVersion();
      apply(change(state.content), edit);
      show();
      void sync();
    },
    travel(way) {
      const taken = state.content && takeStep(state.history, way, state.content);
      // What is undone stays in a version too, since the next edit ends the chance to do it again.
      if (taken && state.history.redo.length === 0) closeVersion();
      if (taken) show({ content: taken.step.content, history: taken.history });
      void sync();
      return taken?.step;
    },
    async store() {
      if (revision > 0) return;
      due.storing = true;
      show();
      await sync();
      if (revision === 0) throw state.error;
    },
    closeVersion,
    dismissClash: () => show({ hasClash: false }),
  };
}
