import { appendFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DissensusError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { computeHash } from "../../engine/hash.js";
import { type ExportSheet, FORMATS, SHARING_NOTE, SHEETS } from "../../lab/export/sheets.js";
import type { Omission } from "../../lab/export/training.js";
import { suggestion } from "../../scenario/file/names.js";
import { runFolder } from "../folders.js";
import { readNames, usage } from "../options.js";
import { createStagingPath, prepareOut } from "../out-folder.js";
import { withStore } from "../store.js";
import { BUNDLE_FILE, writeBundle } from "../team/bundles.js";
import { placeFiles } from "../write-without-overwriting.js";
import { type ChosenRun, chooseRuns, getSource } from "./sources.js";

export interface ExportOptions {
  /** By default, a folder `export` among the deliverables. Needed with more than one id. */
  readonly out?: string;
  /** Any of `csv`, `jsonl` and `chat`; all of them by default. `bundle` is for `import`, and is given alone. */
  readonly format?: readonly string[];
  /** An export that is stopped replaces no file. */
  readonly signal?: AbortSignal;
}

export interface ExportResult {
  readonly runs: number;
  readonly files: readonly { readonly path: string; readonly rows: number; readonly private: string | null }[];
  /** How many runs gave no training example, by reason. */
  readonly omitted: Readonly<Partial<Record<Omission, number>>>;
}

const BUNDLE = "bundle";

/** Empty for a bundle, which is written another way. */
function listSheets({ format = FORMATS }: ExportOptions): ExportSheet[] {
  const typed = readNames(
    "--format",
    format.map((name) => name.toLowerCase()),
  );
  return typed.flatMap((name) => {
    const known = FORMATS.find((each) => each === name);
    if (known) return SHEETS[known];
    if (name === BUNDLE && typed.length === 1) return [];
    if (name === BUNDLE) throw usage("A bundle is exported by itself.", "Export the other formats separately.");
    throw usage(`${JSON.stringify(name)} is not a format.`, suggestion(name, [...FORMATS, BUNDLE]));
  });
}

/** Holds one run at a time. Files take their names only once all are whole, so a failure leaves an earlier export intact. */
async function write(
  store: Store,
  chosen: readonly ChosenRun[],
  sheets: readonly ExportSheet[],
  { out, signal }: ExportOptions & { readonly out: string },
): Promise<ExportResult> {
  const files = sheets.map((sheet) => ({ sheet, name: sheet.name, path: createStagingPath(out), rows: 0 }));
  const note = { name: SHARING_NOTE.name, path: createStagingPath(out) };
  const omitted: Partial<Record<Omission, number>> = {};
  const unwritable = (cause: Error): never => {
    const message = `The export could not be written to ${out}: ${cause.message}.`;
    throw new DissensusError("out.unwritable", message, "Free some space, or give --out another folder.", { cause });
  };
  try {
    await writeFile(note.path, SHARING_NOTE.text).catch(unwritable);
    for (const { path, sheet } of files)
      await writeFile(path, sheet.header, { mode: sheet.private ? 0o600 : 0o666 }).catch(unwritable);
    for (const each of chosen) {
      const source = await getSource(store, each);
      for (const file of files) {
        const added = file.sheet.add(source);
        file.rows += added.rows;
        if (added.omitted) omitted[added.omitted] = (omitted[added.omitted] ?? 0) + 1;
        if (added.rows > 0) await appendFile(file.path, added.text).catch(unwritable);
      }
      if (signal?.aborted)
        throw new DissensusError("export.stopped", "The export was stopped.", "No file was changed. Start it again.");
    }
    const author = { id: computeHash(chosen.map(({ run }) => run.id).sort()), kind: "tables" };
    const paths = await placeFiles(out, [...files, note], author).catch(unwritable);
    return {
      runs: chosen.length,
      files: files.map(({ rows, sheet }, at) => ({ path: paths[at] as string, rows, private: sheet.private })),
      omitted,
    };
  } finally {
    await Promise.all([...files, note].map(({ path }) => rm(path, { force: true })));
  }
}

/** Writes runs and studies, finished or not, as tidy tables and training data. Calls no model. */
export async function exportRuns(ids: readonly string[], options: ExportOptions = {}): Promise<ExportResult> {
  const sheets = listSheets(options);
  const [first] = ids;
  if (first === undefined) throw usage("No run was named.", "`dissensus runs` lists the ids.");
  if (ids.length > 1 && options.out === undefined)
    throw usage("An export of several ids needs a folder of its own.", "Add --out DIR.");
  return withStore(async (store) => {
    const folder = options.out ?? join(runFolder((await store.run(first)).id), "export");
    // The user did not choose the run's own folder, so a name that is taken there is no error: another is used.
    const prepare = (names: readonly string[]) => prepareOut(folder, options.out === undefined ? [] : names);
    if (options.format?.length && sheets.length === 0) {
      const { path, runs } = await writeBundle(store, ids, await prepare([BUNDLE_FILE]), options.signal);
      return { runs, files: [{ path, rows: runs, private: "every secret, prompt and reply" }], omitted: {} };
    }
    const chosen = await chooseRuns(store, ids);
    const out = await prepare([...sheets, SHARING_NOTE].map(({ name }) => name));
    return write(store, chosen, sheets, { ...options, out });
  });
}
