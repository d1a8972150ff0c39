import { relative, resolve } from "node:path";
import type { Document } from "../../core/document.js";
import type { DraftBrief, ScenarioDraft } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import { detectLanguage } from "../../core/language.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import type { Line, Watcher } from "../../core/watcher.js";
import { readDocument } from "../../documents/read.js";
import { createRun } from "../../engine/create.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { play } from "../../engine/play.js";
import { DEFAULT_PROTOCOL } from "../../protocols/index.js";
import { excerpt } from "../../report/prose.js";
import { createDraft, DRAFT, type DraftEvent, describeStage } from "../../scenario/draft/protocol.js";
import { cleaned } from "../../scenario/sketch.js";
import { getDescriptor } from "../descriptors.js";
import { announceStart, prepareEngine } from "../models.js";
import { buildBudget, checkNumbers, type PlayOptions } from "../options.js";
import { prepareOut, recallOut, rememberOut, writeDeliverables } from "../out-folder.js";
import { type RunResult, toRun } from "../result.js";
import { changedSettings, newSettings } from "../settings.js";
import { withStore } from "../store.js";

export type { ScenarioDraft as Draft };

export interface DraftOptions extends PlayOptions {
  /** The paths of your own documents, which no other actor reads: PDF, Word, slides, workbooks, web pages, mail or text. */
  readonly documents?: readonly string[];
  /** The paths of documents that every actor reads. */
  readonly sharedDocuments?: readonly string[];
  /** The party that you are. */
  readonly as?: string;
  /** The language to write in, such as German; by default, the brief's. */
  readonly language?: string;
}

/** In characters. The brief must fit a small model's window beside the documents. */
const LONGEST_BRIEF = 6000;
const LONGEST_TITLE = 80;
const FILE = "scenario.yaml";

function admit({ model }: Settings): void {
  if (model === NO_MODEL)
    throw new DissensusError("input.model", "A draft needs a model.", "Use a model, such as local.");
}

/** Reads the documents. Their paths are as a scenario in the folder `out` would name them. */
export async function readDraftDocuments(
  { documents: own = [], sharedDocuments = [] }: Pick<DraftOptions, "documents" | "sharedDocuments">,
  out: string,
): Promise<Pick<DraftBrief, "documents" | "paths" | "shared">> {
  const files = [...new Set([...own, ...sharedDocuments].map((path) => resolve(path)))];
  const documents: Document[] = [];
  for (const path of files) documents.push(await readDocument(path));
  const fromOut = (path: string): string => relative(resolve(out), resolve(path));
  return { documents, paths: files.map(fromOut), shared: sharedDocuments.map(fromOut) };
}

/** Checks what the user typed, and finds its language unless one is given. */
export function checkBrief({ text: typed, ...rest }: Omit<DraftBrief, "language">, language?: string): DraftBrief {
  const text = typed.normalize("NFC").trim();
  const refuse = (message: string, remedy: string) => new DissensusError("input.brief", message, remedy);
  if (!/\p{L}/u.test(text))
    throw refuse("The brief is empty.", "Say in a few sentences what is to be decided, and who wants what.");
  if (text.length > LONGEST_BRIEF) {
    const message = `The brief has ${text.length} characters; the limit is ${LONGEST_BRIEF}.`;
    throw refuse(message, "Keep the decision in the brief, and give the rest as a document.");
  }
  const as = rest.as === undefined ? undefined : cleaned(rest.as);
  if (as !== undefined && (!/[\p{L}\p{N}]/u.test(as) || as.length > LONGEST_TITLE))
    throw refuse('"as" must name the party that you are.', 'Give a name or a role, such as "the buyer".');
  return { ...rest, text, as, language: language?.trim() || detectLanguage(text) };
}

/** Checks all of the input, and stores a draft that has yet to be made. */
export async function storeDraft(
  store: Store,
  brief: Omit<DraftBrief, "language">,
  options: PlayOptions & Pick<DraftOptions, "language">,
): Promise<string> {
  checkNumbers(options);
  const scenario = checkBrief(brief, options.language);
  const settings = await newSettings([], options);
  admit(settings);
  const title = excerpt(scenario.text.replace(/\s+/g, " "), LONGEST_TITLE);
  return createRun(store, { protocol: { name: DRAFT }, scenario, settings, title, budget: buildBudget(options) });
}

/** Turns a brief into `scenario.yaml`, in `out` or else the working folder. It never replaces a file. */
export async function draft(
  text: string,
  options: DraftOptions = {},
  watcher?: Watcher,
): Promise<RunResult<ScenarioDraft>> {
  const read = await readDraftDocuments(options, options.out ?? ".");
  const out = await prepareOut(options.out ?? ".", []);
  return withStore(async (store) => {
    const id = await storeDraft(store, { text, ...read, as: options.as }, options);
    return resumeDraft(store, await store.run(id), { ...options, out }, watcher);
  });
}

export async function resumeDraft(
  store: Store,
  run: RunRecord,
  options: PlayOptions,
  watcher?: Watcher,
): Promise<RunResult<ScenarioDraft>> {
  checkNumbers(options);
  const { id } = run;
  const wanted = options.out ?? (await recallOut(id));
  const out = wanted === undefined ? undefined : await prepareOut(wanted, []);
  if (out !== undefined) await rememberOut(id, out);
  const log = await store.log(id);
  const settings = await changedSettings(getSettings(log), options);
  admit(settings);
  announceStart(run, settings, log.length > 1, watcher);

  const { assembleDraft } = await getDescriptor(DEFAULT_PROTOCOL);
  if (!assembleDraft) throw new RangeError(`A ${DEFAULT_PROTOCOL} cannot be drafted.`);
  const { engine, close } = prepareEngine(settings, options, watcher);
  const ended = await play({
    ...engine,
    store,
    id,
    settings,
    protocol: createDraft(getStarted(log).scenario as DraftBrief, assembleDraft),
    needsWorkingModel: true,
    onEvent: (event, state) => watcher?.event(listDraftLines(event as DraftEvent), describeStage(state)),
  }).finally(close);
  const { outcome } = ended;
  const files = outcome && out !== undefined ? await writeDeliverables(id, out, listArtifacts(outcome)) : [];
  return { ...toRun(ended), outcome, baseline: false, summary: outcome ? writeSummary(outcome) : [], files };
}

export function listArtifacts({ yaml }: ScenarioDraft): { name: string; content: string; editable: true }[] {
  return [{ name: FILE, content: yaml, editable: true }];
}

export function writeSummary({ scenario, origins, notes }: ScenarioDraft): string[] {
  const taken = origins.filter(({ source }) => source).length;
  return [
    `Drafted "${scenario.title}": ${taken} parts are taken from the text, and ${origins.length - taken} are guessed.`,
    "Read it before you run it.",
    ...notes.map((note) => `  - ${note}`),
  ];
}

export function listDraftLines(event: DraftEvent): Line[] {
  if (event.type !== "outlined") return [];
  const { parties, topics, user } = event.outline;
  return [
    ...parties.map(({ name }) => `Actor: ${name}${name === user ? " (you)" : ""}`),
    ...topics.flatMap(({ question, options }) => [`Topic: ${question}`, ...options.map((each) => `Option: ${each}`)]),
  ].map((text) => ({ kind: "note", text }));
}
