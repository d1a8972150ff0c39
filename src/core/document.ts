/** One paragraph of a document, or a part of a long one. It never crosses a page or a heading. */
export interface Passage {
  readonly text: string;
  /** In a PDF, counted from 1. */
  readonly page?: number;
  /** The nearest heading above it. */
  readonly heading?: string;
  /** Counted from 1, where there is neither a page nor a heading. */
  readonly paragraph?: number;
}

/** A file's text as plain data. A scenario holds its documents, so a run never needs the files again. */
export interface Document {
  readonly name: string;
  readonly passages: readonly Passage[];
  /** The pages of a PDF that hold a picture and no text, which nobody has therefore read. */
  readonly unreadPages?: readonly number[];
}

/** Where a reader finds the passage, such as "lease.pdf, page 3". */
export function placeOf(document: Pick<Document, "name">, { page, heading, paragraph }: Passage): string {
  if (page !== undefined) return `${document.name}, page ${page}`;
  if (heading !== undefined) return `${document.name}, under “${heading}”`;
  return paragraph === undefined ? document.name : `${document.name}, paragraph ${paragraph}`;
}

/** A sheet of a spreadsheet, as text. */
export interface Table {
  readonly name: string;
  readonly columns: readonly string[];
  /** `number` is the one that a spreadsheet shows beside the row. */
  readonly rows: readonly { readonly number: number; readonly cells: readonly string[] }[];
}
