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

function toOneLine(text: string): string {
  return text
    .replace(/[\s\u0085]+/gu, " ")
    .replace(INVISIBLE, "")
    .trim();
}

/** Any text as one line of Markdown that shows that text: safe in a paragraph, heading, list item or table cell. */
export function escapeMarkdown(text: string): string {
  return toOneLine(text).replace(MARKUP, "\\$&");
}

/** The lines of a text that are not blank, each escaped. */
export function escapeMarkdownLines(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .map(escapeMarkdown)
    .filter((line) => line !== "");
}

/** More backticks than the code has in a row, so that nothing in it can end the fence. */
function buildFence(code: string, fewest: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}

export function fenceInlineCode(code: string): string {
  const line = toOneLine(code);
  const fence = buildFence(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : line && `\`${line}\``;
}

/** Indenting would not do: after a list, indented lines are read as a paragraph of its last item. */
export function fenceCode(lines: readonly string[]): string {
  const code = lines
    .flatMap((line) => line.split(LINE_BREAK))
    .map((line) => line.replaceAll("\t", "    ").replace(INVISIBLE, ""))
    .join("\n");
  const fence = buildFence(code, 3);
  return `${fence}\n${code}\n${fence}`;
}
