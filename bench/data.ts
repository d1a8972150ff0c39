import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../src/documents/table.js";

/** A file of public data, under the folder that is the first argument, or in it. */
export function dataFile(set: string, name: string): string {
  const file = [set, ""].map((folder) => join(process.argv[2] ?? "", folder, name)).find(existsSync);
  if (!file) throw new Error(`Give first the folder that holds ${set}/${name}.`);
  return file;
}

export async function dataRows(set: string, name: string): Promise<Record<string, string>[]> {
  const { columns, rows } = await readTable(dataFile(set, name));
  return rows.map(({ cells }) => Object.fromEntries(columns.map((column, at) => [column, cells[at] ?? ""])));
}
