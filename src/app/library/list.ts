import type { ScenarioDraft } from "../../core/draft.js";
import { groupBy, tally } from "../../core/groups.js";
import { folded } from "../../core/names.js";
import type { SavedScenario } from "../../core/saved-scenarios.js";
import type { RunRecord, Store } from "../../core/store.js";
import { STUDY } from "../../lab/study/record.js";
import { count, list } from "../../report/prose.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { listPending, toShownRun } from "../background/pending.js";
import { listClassRecords, listClassRuns } from "../classes/records.js";
import { PREPARATION } from "../prepare/plan.js";
import type { Run } from "../result.js";
import { hasPage } from "../service/traits.js";

export const LIBRARY_KINDS = ["scenario", "brief", "run", "study", "class"] as const;

export type LibraryKind = (typeof LIBRARY_KINDS)[number];

export interface LibraryItem extends Partial<Pick<Run, "status" | "pause">> {
  readonly id: string;
  readonly kind: LibraryKind;
  readonly name: string;
  /** Present if it is stored as a run, which a scenario is while it is only a draft. */
  readonly protocol?: string;
  /** A saved scenario whose draft, of the same id, is still stored. */
  readonly hasDraft?: true;
  /** What sets it apart, such as a scenario's documents. */
  readonly detail?: string;
  /** When a scenario was last changed, or anything else was begun. */
  readonly at: string;
  /** Among several of one kind and name, its place from the oldest on. */
  readonly number?: number;
}

export interface LibraryQuery {
  /** Words that must all occur, in any order and letter case. */
  readonly find?: string;
  readonly kind?: LibraryKind;
  readonly limit: number;
}

/** An item, with the words by which it is found although its row does not show them. */
type Indexed = LibraryItem & { readonly words?: string };

const KINDS: Readonly<Record<string, LibraryKind>> = { [DRAFT]: "scenario", [PREPARATION]: "brief", [STUDY]: "study" };
const UNTITLED = "Untitled scenario";
const DOCUMENTS_SHOWN = 3;

function toScenarioItem({ id, title, name = title, text, documents, savedAt }: SavedScenario): Indexed {
  const names = documents.map((document) => document.name);
  const detail = names.length > 0 ? `With ${list(names, DOCUMENTS_SHOWN)}` : undefined;
  return { id, kind: "scenario", name: name || UNTITLED, detail, at: savedAt, words: `${names.join(" ")} ${text}` };
}

function toRunItem(record: RunRecord, isDue: boolean): Indexed {
  const { id, protocol, title, status, pause, outcome, createdAt } = toShownRun(record, isDue);
  const drafted = protocol === DRAFT ? (outcome as ScenarioDraft | null) : null;
  const name = record.name ?? String(drafted?.scenario.title ?? title).replace(/ \(fork of \w+\)$/, " (fork)");
  const words = `${record.title} ${protocol} ${status} ${drafted?.yaml ?? ""}`;
  return { id, kind: KINDS[protocol] ?? "run", name, protocol, status, pause, at: createdAt, words };
}

/** A class stands for its students' attempts, and a saved scenario for the draft that it was made from. */
async function listEverything(store: Store): Promise<Indexed[]> {
  const due = new Set(await listPending(store));
  const [scenarios, attempts] = [await store.scenarios.all(), await listClassRuns(store)];
  const [saved, played] = [new Set(scenarios.map(({ id }) => id)), tally([...attempts.values()])];
  const runs = (await store.runs()).filter(({ id, protocol }) => hasPage(protocol) && !attempts.has(id));
  const drafts = new Set(runs.flatMap(({ id, protocol }) => (protocol === DRAFT ? id : [])));
  const classes = (await listClassRecords(store)).map(({ id, title, students, createdAt }): Indexed => {
    const detail = `${count(students.length, "student")}, ${count(played.get(id) ?? 0, "attempt")}`;
    return { id, kind: "class", name: title, detail, at: createdAt };
  });
  return [
    ...scenarios.map((each) => ({ ...toScenarioItem(each), hasDraft: drafts.has(each.id) || undefined })),
    ...runs.filter(({ id }) => !drafts.has(id) || !saved.has(id)).map((run) => toRunItem(run, due.has(run.id))),
    ...classes,
  ].sort((a, b) => b.at.localeCompare(a.at));
}

function numberNamesakes(items: readonly Indexed[]): Indexed[] {
  const groups = [...groupBy(items, ({ kind, name }) => `${kind} ${name}`).values()].filter(({ length }) => length > 1);
  const numbers = new Map(groups.flatMap((group) => group.map((item, at) => [item, group.length - at] as const)));
  return items.map((item) => ({ ...item, number: numbers.get(item) }));
}

/** Accents do not count in a search. */
function toSearchable(text: string): string {
  return folded(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/** The user's own work, newest first. */
export async function listLibrary(store: Store, { find = "", kind, limit }: LibraryQuery): Promise<LibraryItem[]> {
  const wanted = toSearchable(find).split(" ");
  function isFound({ id, kind, name, words = "" }: Indexed): boolean {
    const text = toSearchable(`${name} ${kind} ${words}`);
    return wanted.every((word) => text.includes(word) || word === id);
  }
  return numberNamesakes(await listEverything(store))
    .filter((item) => item.kind === (kind ?? item.kind) && (find === "" || isFound(item)))
    .slice(0, limit)
    .map(({ words: _, ...item }) => item);
}
