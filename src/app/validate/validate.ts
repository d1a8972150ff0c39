import { join } from "node:path";
import type { DocumentTable } from "../../core/document.js";
import { DissensusError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { readTable } from "../../documents/table.js";
import { createRun } from "../../engine/create.js";
import { computeHash } from "../../engine/hash.js";
import { getSettings } from "../../engine/journal.js";
import type { Chain } from "../../lab/explain/causes.js";
import { STUDY, type StudyRecord } from "../../lab/study/record.js";
import { readStudy } from "../../lab/study/state.js";
import { filterRows, findColumn } from "../../lab/validate/columns.js";
import { matchReasons, type Reasons } from "../../lab/validate/reasons.js";
import { buildValidationFiles, summariseValidation, VALIDATION_FILES } from "../../lab/validate/report/deliverables.js";
import {
  computeValidation,
  VALIDATION,
  type Validation,
  type ValidationMeasure,
} from "../../lab/validate/validation.js";
import { runFolder } from "../folders.js";
import { explain } from "../inquiries/explain.js";
import { checkNumbers, type PlayOptions, usage } from "../options.js";
import { prepareOut, writeDeliverables } from "../out-folder.js";
import { withStore } from "../store.js";
import { buildStudySamples, buildTableSamples, type Columns } from "./samples.js";

/** The model and its limits are used only to explain decisions, for `reasons`. */
export interface ValidateOptions extends Columns, Omit<PlayOptions, "escalation" | "seed"> {
  /** Keeps only the real rows with these values, by column. */
  readonly where?: Readonly<Record<string, string>>;
  /** The same for a simulated side that is a file. */
  readonly whereSimulated?: Readonly<Record<string, string>>;
  /** The column of people's own reasons. */
  readonly reasons?: string;
  /** The file holds another model's decisions, and not people's. */
  readonly synthetic?: boolean;
  /** Figures of your own, by name. */
  readonly measures?: Readonly<Record<string, ValidationMeasure>>;
}

export interface ValidationResult extends Validation {
  /** The study's; null when the simulated side is a file. */
  readonly id: string | null;
  readonly reasons: Reasons | null;
  readonly summary: readonly string[];
  readonly files: readonly string[];
}

const RUNS_EXPLAINED = 3;

async function readNamedStudy(store: Store, id: string): Promise<StudyRecord> {
  const run = await store.run(id);
  if (run.protocol === STUDY) return readStudy(store, run.id);
  throw usage(
    `${run.id} is a single run, and has no frequencies to compare.`,
    "Make a study first: dissensus study FILE --runs 20",
  );
}

async function readReasons(study: StudyRecord, given: readonly string[], options: ValidateOptions): Promise<Reasons> {
  const chains: Chain[] = [];
  const stored = new Set((await withStore((store) => store.parts(study.id))).map(({ id }) => id));
  const played = study.arms[0]?.runs.filter(({ id, result }) => result && stored.has(id)) ?? [];
  for (const { id } of played.slice(0, RUNS_EXPLAINED)) {
    const { pause, failure, links, origin } = await explain(id, options);
    const stop = pause ?? failure;
    if (stop) throw new DissensusError(stop.code, stop.reason, stop.remedy);
    chains.push({ links, origin });
  }
  return matchReasons(chains, given);
}

/** Kept beside the study, whose report then says which kind of validation it has. */
async function storeValidation(store: Store, study: StudyRecord, validation: Validation): Promise<void> {
  const { kind, file, error, floor, uniform, real, different } = validation;
  const outcome = { kind, file, error, floor, uniform, real, different };
  const settings = getSettings(await store.log(study.id));
  const part = { of: study.id, name: `${VALIDATION}/${computeHash(outcome)}` };
  const id = await createRun(store, {
    protocol: { name: VALIDATION },
    scenario: { file },
    settings,
    title: study.title,
    part,
  });
  await (await store.lease(id))?.end({ status: "finished", outcome });
}

function listCells(table: DocumentTable, column: string): string[] {
  const at = findColumn(table, column);
  return table.rows.map(({ cells }) => cells[at] ?? "");
}

/** Compares a study, or a CSV file of simulated decisions, with a CSV file of real ones. */
export async function validate(
  simulated: string,
  file: string,
  options: ValidateOptions = {},
): Promise<ValidationResult> {
  checkNumbers(options);
  const table = filterRows(await readTable(file), options.where);
  const given = options.reasons === undefined ? undefined : listCells(table, options.reasons);
  const study = simulated.includes(".") ? undefined : await withStore((store) => readNamedStudy(store, simulated));
  if (given && !study) throw usage("A file has no decisions to explain.", "Give a study's id, or leave out --reasons.");
  if (options.whereSimulated && study)
    throw usage("--where-simulated is for a file.", "Leave it out, and use --by for variants.");
  const samples = study
    ? buildStudySamples(study, table, options)
    : buildTableSamples(filterRows(await readTable(simulated), options.whereSimulated), table, options);
  const kind = options.synthetic ? "another model" : "human data";
  const validation = computeValidation(samples, { kind, file: table.name }, options.measures);
  if (!validation) {
    const remedy =
      "Check that runs have finished with a decision, that the columns hold answers, and that those of --by name the variants.";
    throw usage(`The simulation and ${table.name} have no answered topic in common, in any variant.`, remedy);
  }

  const wanted = options.out ?? (study && join(runFolder(study.id), VALIDATION));
  const names = options.out === undefined ? [] : VALIDATION_FILES;
  const out = wanted === undefined ? undefined : await prepareOut(wanted, names, study ? [file] : [file, simulated]);
  const reasons = study && given ? await readReasons(study, given, options) : null;
  if (study) await withStore((store) => storeValidation(store, study, validation));
  const deliverables = buildValidationFiles(study?.title ?? "Simulated decisions", validation, reasons);
  const files = out === undefined ? [] : await writeDeliverables(study?.id ?? "", out, deliverables);
  return { id: study?.id ?? null, ...validation, reasons, summary: summariseValidation(validation), files };
}
