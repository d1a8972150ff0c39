/** Where a reader finds something in a file. */
export interface Place {
  /** Such as `slide 3`, `sheet “Rent”`, `header` or `attachment “lease.pdf”`. */
  readonly part?: string;
  /** In a PDF, counted from 1. */
  readonly page?: number;
  /** The number that a spreadsheet shows beside the row. */
  readonly row?: number;
  /** The nearest heading above it. */
  readonly heading?: string;
  /** Counted from 1, where there is no other place. */
  readonly paragraph?: number;
}

/** One paragraph or one row of a table, or a part of a long one. It never crosses a page or a heading. */
export interface Passage extends Place {
  readonly text: string;
}

/** A file's text as plain data. A scenario holds its documents, so a run never needs the files again. */
export interface Document {
  readonly name: string;
  readonly passages: readonly Passage[];
  /** The pages of a PDF that hold a picture and no text, which nobody has therefore read. */
  readonly unreadPages?: readonly number[];
  /** Whatever else could not be read, such as "a chart". */
  readonly unread?: readonly (Place & { readonly what: string })[];
}

/** Where a reader finds the passage, such as "lease.pdf, page 3". */
export function getPlace(document: Pick<Document, "name">, place: Place): string {
  return [document.name, describePlace(place)].filter(Boolean).join(", ");
}

function describePlace({ part, page, row, heading, paragraph }: Place): string {
  const within = [
    page && `page ${page}`,
    row && `row ${row}`,
    heading && `under “${heading}”`,
    paragraph && `paragraph ${paragraph}`,
  ];
  return [part, within.find(Boolean)].filter(Boolean).join(", ");
}

/** A sentence for each kind of thing in the documents that nobody read, with its places. */
export function describeUnread(documents: readonly Document[]): string[] {
  return documents.flatMap(({ name, unreadPages, unread = [] }) => {
    const places = new Map<string, Set<string>>();
    for (const { what, ...place } of unread)
      places.set(what, (places.get(what) ?? new Set()).add(describePlace(place)));
    return [
      ...(unreadPages ? [`These pages of ${name} are pictures, and nobody read them: ${unreadPages.join(", ")}.`] : []),
      ...[...places].map(([what, where]) => `Not read in ${name}: ${what} (${[...where].join("; ")}).`),
    ];
  });
}

/** A sheet of a spreadsheet, as text. */
export interface DocumentTable {
  readonly name: string;
  readonly columns: readonly string[];
  /** `number` is the one that a spreadsheet shows beside the row. */
  readonly rows: readonly { readonly number: number; readonly cells: readonly string[] }[];
}

/** Words that are really in a document, copied from it by code. */
export interface Quotation {
  readonly text: string;
  readonly place: string;
}
