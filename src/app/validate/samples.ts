import type { DocumentTable } from "../../core/document.js";
import type { ObservedTopic } from "../../core/lens.js";
import { folded } from "../../core/names.js";
import type { StudyRecord } from "../../lab/study/record.js";
import {
  type ColumnLayout,
  expandWildcards,
  findColumn,
  findTopic,
  inferTopics,
  mapColumns,
  readRows,
} from "../../lab/validate/columns.js";
import { listRows, listSampledTopics } from "../../lab/validate/sample.js";
import type { Samples } from "../../lab/validate/validation.js";
import { suggestion } from "../../scenario/file/names.js";
import { usage } from "../options.js";

type Mapping = Readonly<Record<string, string>>;

/** How a file's columns are read. */
export interface Columns {
  /** The topic that each column answers. By default the scenario's `columns`, or the columns named after topics. */
  readonly map?: Mapping;
  /** The same for people's answers before any talk. */
  readonly first?: Mapping;
  /** The columns that name each row's variant. */
  readonly by?: readonly string[];
  /** The column that names each row's group. With it or `people`, a row is a person, and otherwise a team. */
  readonly group?: string;
  readonly people?: boolean;
}

/** What a file may call the scenario itself, among its variants. */
const UNCHANGED = ["scenario", "base", "baseline", "control"];

function buildLayout(
  table: DocumentTable,
  topics: readonly ObservedTopic[],
  map: Mapping,
  { first = {}, by = [], group }: Columns,
): ColumnLayout {
  return {
    choices: mapColumns(table, topics, map),
    first: mapColumns(table, topics, first),
    group: group === undefined ? undefined : findColumn(table, group),
    by: by.map((column) => findColumn(table, column)),
  };
}

export function buildStudySamples({ arms }: StudyRecord, table: DocumentTable, columns: Columns): Samples {
  const compared = arms.filter(({ kind }) => kind === "scenario" || (kind === "variant" && columns.by?.length));
  const all = listSampledTopics(compared);
  const alike = table.columns.filter((column) => findTopic(all, column)).map((column) => [column, column]);
  const map = expandWildcards(table, columns.map ?? arms[0]?.cast?.columns ?? Object.fromEntries(alike));
  if (Object.keys(map).length === 0) {
    const ids = all.map(({ id }) => id);
    const remedy = `Say which answers which, as in --map COLUMN=TOPIC. ${suggestion("", ids)}`;
    throw usage(`No column of ${table.name} is named after a topic.`, remedy);
  }
  const layout = buildLayout(table, all, map, columns);
  const topics = all.filter(({ id }) => [...layout.choices.values()].includes(id));
  const people = columns.people ?? columns.group !== undefined;
  if (people && compared.every(({ runs }) => runs.every(({ tracks }) => tracks.every(({ said }) => said.length < 2)))) {
    const why = "These runs record no actor's position after any talk, as with whole packages from the start.";
    throw usage(why, "Compare each group's outcome: leave out --people and --group.");
  }
  const simulated = compared
    .flatMap((arm) => listRows(arm, people))
    .map((row) => ({ ...row, variant: folded(row.variant) }));
  const isUnchanged = (name: string): boolean =>
    UNCHANGED.includes(name) && simulated.every(({ variant }) => variant !== name);
  return {
    topics,
    simulated,
    real: readRows(table, all, layout).map((row) => (isUnchanged(row.variant) ? { ...row, variant: "" } : row)),
    noModel: arms.filter(({ id }) => id === "control/none").flatMap((arm) => listRows(arm, people)),
  };
}

/** Two files with the same columns. */
export function buildTableSamples(simulated: DocumentTable, real: DocumentTable, columns: Columns): Samples {
  if (!columns.map)
    throw usage(
      "Two files have no topics to go by.",
      "Name the columns to compare, as in --map choice or --map 'm1_*'.",
    );
  const map = expandWildcards(real, columns.map);
  const topics = inferTopics(
    [simulated, real].flatMap((table) => [[table, map] as const, [table, columns.first ?? {}] as const]),
  );
  const rows = (table: DocumentTable): Samples["real"] =>
    readRows(table, topics, buildLayout(table, topics, map, columns));
  return { topics, simulated: rows(simulated), real: rows(real), noModel: [] };
}
