import Papa from "papaparse";
import { DissensusError } from "../core/errors.js";

/** The cells of each row, empty rows included, so that a row's index gives its number. */
export function parseCsv(name: string, text: string, delimiter: string | undefined): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const broken = errors.find(({ type }) => type === "Quotes");
  if (!broken) return data;
  const message = `${name}, row ${(broken.row ?? 0) + 1}: a quotation mark is not closed where its cell ends.`;
  throw new DissensusError("input.table", message, "Put the whole cell in quotation marks, and double any inside it.");
}
