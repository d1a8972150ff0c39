import { randomUUID } from "node:crypto";
import type { Document } from "../../core/document.js";
import type { ScenarioDraft } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import type { AttachedDocument, SavedScenario, ScenarioContent } from "../../core/saved-scenarios.js";
import type { Store } from "../../core/store.js";
import { computeHash } from "../../engine/hash.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { getChild, getText } from "../../scenario/file/tree.js";
import { MOST_BYTES, parseTree } from "../../scenario/file/yaml.js";
import { cleaned } from "../../scenario/sketch.js";
import { deleteRun } from "../delete/delete.js";
import { libraryId, type SaveRequest, type SentDocument } from "../service/requests.js";
import { readDocuments, readNamedDocuments } from "../service/uploads.js";

const LONGEST_TITLE = 200;

function createUnknownError(what: string): DissensusError {
  const remedy = "It may have been deleted. Look for it in the library.";
  return new DissensusError("input.scenario-unknown", `There is no such ${what}.`, remedy);
}

export async function getSavedScenario({ scenarios }: Store, id: string): Promise<SavedScenario> {
  // PostgreSQL would fail on some characters, and no id has them.
  const saved = libraryId.safeParse(id).success && (await scenarios.find(id));
  if (saved) return saved;
  throw createUnknownError("scenario");
}

export async function getVersion(store: Store, id: string, typed: string): Promise<ScenarioContent> {
  await getSavedScenario(store, id);
  const content = /^\d{1,9}$/.test(typed) && (await store.scenarios.version(id, Number(typed)));
  if (content) return content;
  throw createUnknownError("version");
}

/** Undefined while the text cannot be read, as happens in the middle of typing. */
function findTitle(text: string): string | undefined {
  try {
    const file = parseTree(text, "scenario");
    return cleaned(getText(getChild(file, "title") ?? getChild(file, "question")) ?? "").slice(0, LONGEST_TITLE);
  } catch (error) {
    if (error instanceof DissensusError) return undefined;
    throw error;
  }
}

/** Refuses a save that would overwrite one that its writer has not seen. Gives the new revision. */
export async function saveScenario({ scenarios }: Store, id: string, request: SaveRequest): Promise<number> {
  if (Buffer.byteLength(request.text) > MOST_BYTES) {
    throw new DissensusError("input.too-large", "The scenario is larger than 2 MB.", "Shorten its texts.");
  }
  const save = { ...request, sitting: request.sitting ?? randomUUID(), title: findTitle(request.text) };
  if (await scenarios.save(id, save)) return request.revision + 1;
  const remedy = "Read it again, and make your change to that.";
  throw new DissensusError("input.scenario-stale", "The scenario has been changed or deleted since.", remedy);
}

/** The same document has the same id, so attaching it twice stores it once. */
function identifyDocument(scenario: string, document: Document): AttachedDocument {
  return { id: computeHash(scenario, document), name: document.name };
}

export async function attachDocument(store: Store, id: string, sent: SentDocument): Promise<AttachedDocument> {
  const [document] = (await readDocuments([sent])) as [Document];
  await getSavedScenario(store, id);
  const attached = identifyDocument(id, document);
  await store.scenarios.attach(id, attached.id, document);
  return attached;
}

/** Makes a finished draft a scenario of the same id, with the documents that it names, unless it is one already. */
export async function keepDraft(store: Store, id: string): Promise<SavedScenario> {
  const { protocol, outcome, name } = await store.run(id);
  if (protocol !== DRAFT || !outcome) {
    throw new DissensusError("input.protocol", "That is not a finished draft.", "Wait for the draft to finish.");
  }
  const { yaml: text } = outcome as ScenarioDraft;
  const named = await readNamedDocuments(store, { scenario: text, draft: id });
  const documents = named.map((document) => identifyDocument(id, document));
  const isNew = await store.scenarios.save(id, {
    text,
    documents,
    revision: 0,
    sitting: DRAFT,
    title: findTitle(text),
  });
  if (isNew && name !== undefined) await store.scenarios.rename(id, name);
  for (const document of named) await store.scenarios.attach(id, identifyDocument(id, document).id, document);
  return getSavedScenario(store, id);
}

/** Removes a scenario for good, with its versions, its documents and the draft that it was made from. */
export async function deleteScenario(store: Store, id: string): Promise<void> {
  await getSavedScenario(store, id);
  // The draft goes first: if that fails, the scenario is still there to be deleted again.
  if ((await store.ofProtocols([DRAFT])).some((draft) => draft.id === id && !draft.part)) await deleteRun(id);
  await store.scenarios.remove(id);
  await store.scrub();
}
