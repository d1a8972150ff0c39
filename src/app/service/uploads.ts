import { parse } from "yaml";
import type { Playable } from "../../core/descriptor.js";
import type { Document } from "../../core/document.js";
import type { DraftBrief } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import type { Scenario } from "../../core/format.js";
import type { Store } from "../../core/store.js";
import { parseDocument } from "../../documents/read.js";
import { getStarted } from "../../engine/fork.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { quoted } from "../../scenario/file/problem.js";
import { parseScenario } from "../../scenario/parse.js";
import { bundledText } from "../../scenario/read.js";
import { cleaned } from "../../scenario/sketch.js";
import { getDescriptor, SCENARIO_FORMATS } from "../descriptors.js";
import type { ModelOffer } from "./operator-limits.js";
import type { Sent, SentDocument, SentScenario } from "./requests.js";

export async function readDocuments(sent: readonly SentDocument[] = []): Promise<Document[]> {
  const documents: Document[] = [];
  for (const [index, each] of sent.entries()) {
    const { name, contents, encoding } =
      typeof each === "string" ? { name: `Document ${index + 1}`, contents: each } : each;
    documents.push(
      await parseDocument(cleaned(name), encoding === "base64" ? Buffer.from(contents, "base64") : contents),
    );
  }
  if (new Set(documents.map(({ name }) => name)).size === documents.length) return documents;
  throw new DissensusError("input.document-name", "Two documents have one name.", "Give each a name of its own.");
}

async function readDraftDocuments(store: Store, draft: string): Promise<Document[]> {
  const { protocol, scenario } = getStarted(await store.log(draft));
  if (protocol !== DRAFT) throw new DissensusError("input.protocol", `${draft} is not a draft.`, "Give the id of one.");
  const { documents, paths } = scenario as DraftBrief;
  return documents.map((each, at) => ({ ...each, name: paths[at] ?? each.name }));
}

/**
 * Those documents of a request's draft and from the library that its scenario names, since the others may be private,
 * and then its own. The scenario must have been accepted.
 */
export async function readNamedDocuments(store: Store, sent: Sent): Promise<Document[]> {
  const { draft, attached = [], documents } = sent;
  const stored = draft === undefined ? [] : await readDraftDocuments(store, draft);
  // One that has gone is missed by its name, when the scenario is read.
  for (const document of await Promise.all(attached.map(store.scenarios.document))) if (document) stored.push(document);
  if (stored.length === 0) return readDocuments(documents);
  const named = listNamed(toPlainData(await getText(sent.scenario))).map(({ name }) => name);
  return [...stored.filter(({ name }) => named.includes(cleaned(name))), ...(await readDocuments(documents))];
}

/**
 * Stands where a file would be read: a name is looked up among what was sent, and nowhere else. Reading a scenario
 * composes its accents, which macOS leaves apart in a file's name.
 */
export function createReader(documents: readonly Document[]): (name: string) => Promise<Document> {
  return async (name) => {
    const document = documents.find((each) => cleaned(each.name) === cleaned(name));
    if (document) return document;
    const remedy = 'Send it under that name in "documents". The server reads none of its own files.';
    throw new DissensusError("input.document-missing", `The document ${quoted(name)} was not sent.`, remedy);
  };
}

/** With one value a line, so that a problem's line names its place. */
export async function getText(scenario: SentScenario): Promise<string> {
  if (typeof scenario !== "string") return JSON.stringify(scenario, null, 1);
  return /[\n:{]/.test(scenario) ? scenario : bundledText(scenario);
}

export async function readSentScenario({ scenario, variant }: Sent, offer: ModelOffer): Promise<Scenario> {
  const read = await parseScenario(await getText(scenario), "scenario", SCENARIO_FORMATS, {
    variant,
    checkModel: offer.named,
  });
  if (offer.solve || !(await getDescriptor(read.protocol)).commands) return read;
  const remedy = "Use `dissensus solve`, or ask the operator to start the server with --solve.";
  throw new DissensusError("access.solve", "A task runs commands, which this server does not allow.", remedy);
}

/** Only for a text that has been accepted as a scenario, which bounds its size and its aliases. */
export function toPlainData(text: string): Record<string, unknown> {
  return parse(text, { merge: true, uniqueKeys: false, logLevel: "error" });
}

/** The documents that a file names anywhere, variants included. One that is listed below the top is some party's own. */
function listNamed(data: unknown, isPrivate = false): { name: string; isPrivate: boolean }[] {
  if (typeof data !== "object" || data === null) return [];
  const names = "documents" in data ? [data.documents ?? []].flat() : [];
  const here = names.map((name) => ({ name: cleaned(String(name)), isPrivate }));
  const below = Object.entries(data).flatMap(([key, value]) =>
    key === "variants" ? Object.values(value ?? {}).flatMap((variant) => listNamed(variant)) : listNamed(value, true),
  );
  return [...here, ...below];
}

/** Documents that the file never names are for everyone to read, unless it has private ones and they may be more. */
export async function toPlayable(
  scenario: Scenario,
  documents: readonly Document[],
  sent: SentScenario,
): Promise<Playable> {
  const descriptor = await getDescriptor(scenario.protocol);
  const unnamed = new Set(documents.map(({ name }) => cleaned(name)));
  const read = createReader(documents);
  const readAndNote = (name: string): Promise<Document> => {
    unnamed.delete(cleaned(name));
    return read(name);
  };
  const playable = await descriptor.prepare(scenario, readAndNote);
  const inFile = listNamed(toPlainData(await getText(sent)));
  for (const { name } of inFile) unnamed.delete(name);
  if (unnamed.size === 0) return playable;
  if (inFile.some(({ isPrivate }) => isPrivate)) {
    const message = `The scenario has private documents, and does not say who may read ${[...unnamed].map((name) => quoted(name)).join(", ")}.`;
    throw new DissensusError(
      "input.document-name",
      message,
      'List each in the "documents" of the scenario or of an actor.',
    );
  }
  const { documents: named = [] } = scenario as { documents?: readonly string[] };
  const withAll = await descriptor.prepare({ ...scenario, documents: [...named, ...unnamed] }, readAndNote);
  if (unnamed.size === 0) return withAll;
  const remedy = "Put their text in the scenario itself.";
  throw new DissensusError("input.document-name", `A ${scenario.protocol} reads no documents.`, remedy);
}
