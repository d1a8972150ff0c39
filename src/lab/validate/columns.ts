import type { DocumentTable } from "../../core/document.js";
import { DissensusError } from "../../core/errors.js";
import type { ObservedTopic } from "../../core/lens.js";
import { folded } from "../../core/names.js";
import { suggestion } from "../../scenario/file/names.js";
import type { SampleRow } from "./sample.js";

/** Which column holds what. */
export interface ColumnLayout {
  /** A topic's id, by the index of its column. */
  readonly choices: ReadonlyMap<number, string>;
  readonly first: ReadonlyMap<number, string>;
  readonly group?: number | undefined;
  /** The columns whose values, joined, name a row's variant. */
  readonly by: readonly number[];
}

const MISSING = /^(?:|-|–|n\/?a|#n\/a|null|nan)$/;
const YES = /^(?:1(?:[.,]0+)?|y|yes|true|x|✓)$/;
const NO = /^(?:0(?:[.,]0+)?|n|no|false)$/;

function createColumnError(message: string, remedy: string): DissensusError {
  return new DissensusError("input.columns", message, remedy);
}

const key = (name: string): string => folded(name).replace(/[ _-]+/g, " ");

export function findColumn({ name, columns }: DocumentTable, typed: string): number {
  const [at, second] = columns.flatMap((column, index) => (key(column) === key(typed) ? index : []));
  if (at === undefined)
    throw createColumnError(
      `${name} has no column ${JSON.stringify(typed)}.`,
      suggestion(typed, columns.filter(Boolean)),
    );
  if (second !== undefined)
    throw createColumnError(`${name} has two columns called ${JSON.stringify(typed)}.`, "Rename one.");
  return at;
}

/** By its id, its question, or the last part of an id such as "North/2/blockade" if no other has it. */
export function findTopic(topics: readonly ObservedTopic[], typed: string): ObservedTopic | undefined {
  const whole = topics.find(({ id, question }) => [id, question].some((name) => key(name) === key(typed)));
  const partly = topics.filter(({ id }) => key(id).endsWith(`/${key(typed)}`));
  return whole ?? (partly.length === 1 ? partly[0] : undefined);
}

/** Spells out each `*` in the columns' names. Such a column answers the topic of its own name. */
export function expandWildcards(
  { columns }: DocumentTable,
  map: Readonly<Record<string, string>>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(map).flatMap(([column, topic]) => {
      const matches = column.endsWith("*")
        ? columns.filter((each) => key(each).startsWith(key(column.slice(0, -1))))
        : [];
      return matches.length > 0 ? matches.map((each) => [each, each]) : [[column, topic]];
    }),
  );
}

export function mapColumns(
  table: DocumentTable,
  topics: readonly ObservedTopic[],
  map: Readonly<Record<string, string>>,
): Map<number, string> {
  const pairs = Object.entries(map).map(([column, typed]): [number, string] => {
    const topic = findTopic(topics, typed);
    const ids = topics.map(({ id }) => id);
    if (!topic) throw createColumnError(`${JSON.stringify(typed)} is not a topic.`, suggestion(typed, ids));
    return [findColumn(table, column), topic.id];
  });
  const twice = pairs.find(([, topic], at) => pairs.findIndex(([, other]) => other === topic) < at);
  if (twice)
    throw createColumnError(
      `Two columns of ${table.name} answer ${JSON.stringify(twice[1])}.`,
      "Name one of them with --map.",
    );
  return new Map(pairs);
}

export function filterRows(table: DocumentTable, where: Readonly<Record<string, string>> = {}): DocumentTable {
  let { rows } = table;
  for (const [column, value] of Object.entries(where)) {
    const at = findColumn(table, column);
    const values = [...new Set(rows.map(({ cells }) => cells[at] ?? ""))];
    rows = rows.filter(({ cells }) => folded(cells[at] ?? "") === folded(value));
    if (rows.length === 0)
      throw createColumnError(
        `No row of ${table.name} has ${JSON.stringify(value)} as its ${column}.`,
        suggestion(value, values),
      );
  }
  return { ...table, rows };
}

function toPlainValue(cell: string): string {
  const value = folded(cell);
  return YES.test(value) ? "yes" : NO.test(value) ? "no" : value;
}

/** Where there is no scenario, a topic's options are the values that its columns hold. */
export function inferTopics(
  sides: readonly (readonly [DocumentTable, Readonly<Record<string, string>>])[],
): ObservedTopic[] {
  const values = new Map<string, string[]>();
  for (const [table, map] of sides) {
    for (const [column, topic] of Object.entries(map)) {
      const at = findColumn(table, column);
      const cells = table.rows.map(({ cells }) => folded(cells[at] ?? "")).filter((cell) => !MISSING.test(cell));
      values.set(topic, [...new Set([...(values.get(topic) ?? []), ...cells])]);
    }
  }
  return [...values].map(([id, cells]) => {
    const options = cells.every((cell) => YES.test(cell) || NO.test(cell)) ? ["yes", "no"] : cells.sort();
    return { id, question: id, options: Object.fromEntries(options.map((option) => [option, option])) };
  });
}

/** The values of a topic whose options are numbers, in order; otherwise none. */
export function listScale({ options }: ObservedTopic): number[] {
  const values = Object.keys(options).map(Number);
  return values.length > 2 && values.every(Number.isFinite) ? values.sort((a, b) => a - b) : [];
}

/** "1,234" may be a thousand or one and a bit, so it is whichever of the two lies on the scale, if only one does. */
function readNumber(scale: readonly number[], label: string, cell: string): number | undefined {
  const [, sign = "", digits = "", exponent = "", unit = ""] =
    /^(\p{Sc}?|[a-z]{3}) ?\+?(-?[\d ',.]*\d)(e[+-]?\d+)? ?(\D*)$/u.exec(cell.replace("−", "-")) ?? [];
  const units = label.match(/\p{L}+|[%\p{Sc}]/gu) ?? [];
  const own = `${sign} ${unit}`.match(/\p{L}+|[%\p{Sc}]/gu) ?? [];
  // "2 years" is not 2 months, nor "110k" 110.
  if (own.some((word) => !units.some((each) => each === word || each === `${word}s`))) return undefined;
  const readings = [
    [/^-?(?:\d+|\d{1,3}(?:[, ']\d{3})+)(?:\.\d+)?$/, digits.replace(/[, ']/g, "")],
    [/^-?(?:\d+|\d{1,3}(?:[. ']\d{3})+)(?:,\d+)?$/, digits.replace(/[. ']/g, "").replace(",", ".")],
  ] as const;
  const fitting = readings.flatMap(([form, text]) => (form.test(digits) ? Number(text + exponent) : []));
  const [value, other] = new Set(fitting.filter((each) => each >= (scale[0] ?? 0) && each <= (scale.at(-1) ?? 0)));
  if (value === undefined || other !== undefined) return undefined;
  return scale.reduce((best, each) => (Math.abs(each - value) < Math.abs(best - value) ? each : best));
}

/** Makes a reader of a topic's cells: an option's id, null for a missing answer, or undefined. */
function createReader(topic: ObservedTopic): (cell: string) => string | null | undefined {
  const scale = listScale(topic);
  const options = Object.entries(topic.options);
  const known = new Map([
    ...options.map(([id, words]) => [folded(words), id] as const),
    ...options.map(([id]) => [folded(id), id] as const),
  ]);
  return (cell) => {
    const named = known.get(folded(cell));
    if (named !== undefined || MISSING.test(folded(cell))) return named ?? null;
    return scale.length > 0
      ? readNumber(scale, folded(options.at(-1)?.[1] ?? ""), folded(cell))?.toString()
      : known.get(toPlainValue(cell));
  };
}

export function readRows(table: DocumentTable, topics: readonly ObservedTopic[], layout: ColumnLayout): SampleRow[] {
  const readers = new Map(topics.map((topic) => [topic.id, { topic, read: createReader(topic) }]));
  return table.rows.flatMap(({ number, cells }) => {
    const answers = (columns: ColumnLayout["choices"]): SampleRow["choices"] =>
      Object.fromEntries(
        [...columns].flatMap(([at, id]) => {
          const { topic, read } = readers.get(id) ?? {};
          const cell = cells[at] ?? "";
          const option = read?.(cell);
          if (option !== undefined || !topic) return option ? [[id, option]] : [];
          const scale = listScale(topic);
          throw createColumnError(
            `${table.name}, row ${number}: ${JSON.stringify(cell)} in the column ${JSON.stringify(table.columns[at])} is no answer to ${JSON.stringify(id)}.`,
            scale.length > 0
              ? `Write a plain number from ${scale[0]} to ${scale.at(-1)}, or leave it empty.`
              : suggestion(cell, Object.keys(topic.options)),
          );
        }),
      );
    const choices = answers(layout.choices);
    const variant = layout.by
      .map((at) => folded(cells[at] ?? ""))
      .join(" ")
      .trim();
    const named = layout.group !== undefined && folded(cells[layout.group] ?? "");
    // Each variant may number its groups from 1.
    const group = named ? `${variant} ${named}`.trim() : `row ${number}`;
    return Object.keys(choices).length > 0 ? [{ group, variant, choices, first: answers(layout.first) }] : [];
  });
}
