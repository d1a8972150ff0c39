import { isAlias, isMap, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument, type YAMLMap } from "yaml";
import { type Problem, quoted, refusal } from "./problem.js";
import { listItems, type Tree } from "./tree.js";

export const MOST_BYTES = 2 * 1024 * 1024;
const MOST_ALIASES = 100;
const DEEPEST = 30;

const QUOTE_IT = "Put the whole text in quotes";
const LINE_UP = "Line it up with its neighbours, using spaces.";

const SYNTAX: Readonly<Record<string, Omit<Problem, "line">>> = {
  BLOCK_AS_IMPLICIT_KEY: {
    cause: "A colon inside a text, or the next line's indentation, makes this look like another key.",
    fix: `${QUOTE_IT}, or line the keys up.`,
  },
  TAB_AS_INDENT: { cause: "This line is indented with a tab.", fix: "Indent with spaces." },
  MULTIPLE_DOCS: { cause: "A second document starts here.", fix: "Keep one scenario in a file, or use variants." },
  RESOURCE_EXHAUSTION: { cause: "The file is nested too deeply.", fix: "Look for brackets that are never closed." },
  BAD_SCALAR_START: { cause: "This text starts with a sign that YAML reserves.", fix: `${QUOTE_IT}.` },
  TAG_RESOLVE_FAILED: { cause: 'YAML reads a leading "!" as a tag.', fix: `${QUOTE_IT}.` },
};

export function createSizeError(fileName: string): Error {
  return refusal(fileName, [{ line: 1, cause: "The file is larger than 2 MB.", fix: "Shorten its texts." }]);
}

/** Parses YAML, and so JSON too. Throws for bad syntax, and for a file that is too large or would expand to be. */
export function parseTree(source: string, fileName: string): Tree {
  if (Buffer.byteLength(source) > MOST_BYTES) throw createSizeError(fileName);
  const text = source.normalize("NFC").replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const lineCounter = new LineCounter();
  // The library's own check of keys takes quadratic time.
  const options = { lineCounter, uniqueKeys: false, prettyErrors: false, schema: "core", resolveKnownTags: false };
  const document = parseDocument(text, options);
  const locateLine = (offset: number): number => Math.max(lineCounter.linePos(offset).line, 1);

  // One syntax error usually causes the rest, so only the first is shown.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (error) {
    const foreign = /^[ \t]*(```|\/\/|\/\*)/m.exec(text);
    if (foreign && foreign.index <= error.pos[1]) {
      const cause = `${quoted(foreign[1] ?? "")} is not part of YAML or JSON.`;
      throw refusal(fileName, [
        { line: locateLine(foreign.index), cause, fix: 'Remove the line, or start it with "#".' },
      ]);
    }
    const general = {
      cause: `This is not valid YAML or JSON: ${error.message.slice(0, 120).replace(/\p{Cc}/gu, " ")}.`,
      fix: error.code === "BAD_INDENT" ? LINE_UP : "Check the indentation, quotes and brackets here and just above.",
    };
    throw refusal(fileName, [{ line: locateLine(error.pos[0]), ...(SYNTAX[error.code] ?? general) }]);
  }

  const problems: Problem[] = [];
  const anchors = new Map<string, { tree: Tree; size: number }>();
  let aliases = 0;
  let repeated = 0;

  function stop(line: number, cause: string, fix: string): never {
    throw refusal(fileName, [{ line, cause, fix }]);
  }

  function follow(name: string, line: number): Tree {
    const anchor = anchors.get(name);
    if (!anchor) stop(line, `${quoted(`*${name}`)} refers to no anchor above it.`, `${QUOTE_IT}, if it is text.`);
    aliases += 1;
    repeated += anchor.size;
    if (aliases > MOST_ALIASES) stop(line, `The file has more than ${MOST_ALIASES} aliases.`, "Write some out.");
    if (repeated > MOST_BYTES) stop(line, "The aliases repeat more than 2 MB of text.", "Use fewer of them.");
    return { ...anchor.tree, line };
  }

  function readEntries(map: YAMLMap.Parsed, depth: number): Map<string, Tree> {
    const entries = new Map<string, Tree>();
    const inherited: Tree[] = [];
    for (const { key, value } of map.items) {
      const line = locateLine((key ?? map).range[0]);
      const name = isScalar(key) ? key.source.trim() : "";
      const tree = convert(value, line, depth + 1);
      if (name === "") problems.push({ line, cause: "A key here is not a name.", fix: `${QUOTE_IT}.` });
      else if (value === null) {
        const fix = `Inside { }, a comma ends a value. ${QUOTE_IT}, or write a number without commas.`;
        problems.push({ line, cause: `${quoted(name)} stands alone, with no value.`, fix });
      } else if (name === "<<") inherited.push(...listItems(tree));
      else if (entries.has(name)) {
        const cause = `${quoted(name)} is given twice, first on line ${entries.get(name)?.line}.`;
        problems.push({ line, cause, fix: 'Remove one, or start a new item with "- ".' });
      } else entries.set(name, tree);
    }
    for (const parent of inherited) {
      if (parent.kind !== "map") stop(parent.line, '"<<" can only merge a map.', "Point it at a map's anchor.");
      for (const [name, tree] of parent.entries) if (!entries.has(name)) entries.set(name, tree);
    }
    return entries;
  }

  function readContent(node: ParsedNode, line: number, depth: number): Tree {
    if (isMap(node)) return { kind: "map", line, entries: readEntries(node, depth) };
    if (isSeq(node)) {
      return {
        kind: "list",
        line,
        items: node.items.map((item) => convert(item, locateLine(item.range[0]), depth + 1)),
      };
    }
    const typed = isScalar(node) && node.value !== null ? node.source.trim() : null;
    return { kind: "scalar", line, text: typed || null, isBlank: typed === "" };
  }

  function convert(node: ParsedNode | null, line: number, depth: number): Tree {
    if (depth > DEEPEST) stop(line, "The file is nested too deeply.", "Look for brackets that are never closed.");
    if (!node) return { kind: "scalar", line, text: null };
    if (isAlias(node)) return follow(node.source, line);
    const before = repeated;
    const tree = readContent(node, line, depth);
    if (node.anchor) anchors.set(node.anchor, { tree, size: node.range[1] - node.range[0] + repeated - before });
    return tree;
  }

  const tree = convert(document.contents, locateLine(document.contents?.range[0] ?? 0), 0);
  if (problems.length > 0) throw refusal(fileName, problems);
  return tree;
}
