import { SHARING_NOTICES, type Sharing } from "../core/sharing.js";

const LINE_BREAK = /[\n\r\v\f\u0085\u2028\u2029]+/u;
/** Controls, which a terminal would obey, and the marks that reorder the text after them. */
const INVISIBLE = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Only what could be read as markup, so that "R&D", "5 < 6", "snake_case" and "$5" stay as they were typed. */
const MARKUP = new RegExp(
  [
    /[\\`*[\]|~]/u,
    /<(?!\s)/u,
    /&(?=#?\w+;)/u,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /(?<=\S)\$(?!\d)/u,
    /^[#>+=-]/u,
    /(?<=^\d{1,9})[.)](?= |$)/u,
    /(?<= )#(?=#*$)/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);

/** Any text as one line of Markdown that shows that text: safe in a paragraph, heading, list item or table cell. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\s\u0085]+/gu, " ")
    .replace(INVISIBLE, "")
    .trim()
    .replace(MARKUP, "\\$&");
}

/** The paragraph under a file's title that says who may be given it. */
export function sharingLine(sharing: Sharing): string {
  return sharing === "private" ? `**${SHARING_NOTICES.private}**` : `*${SHARING_NOTICES.shareable}*`;
}

/** The lines of a text that are not blank, each escaped. */
export function escapeMarkdownLines(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .map(escapeMarkdown)
    .filter((line) => line !== "");
}
