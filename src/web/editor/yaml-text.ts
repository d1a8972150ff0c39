import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { FieldPath } from "../api/request.js";
import { mergeTexts } from "./saving/merge.js";

/** A draft's comment on where a value came from, which no longer holds once the value has been rewritten. */
const ORIGIN = /^ (Guessed\.$|(Guessed from|From) .*: “|Doubtful: ).*\n?/gm;

const LAYOUT = { lineWidth: 120 };

/** Reads as the server does: `1.10` and `007` stay as they were typed. */
function parseAsTyped(text: string): Document {
  const document = parseDocument(text, { merge: true, schema: "core", resolveKnownTags: false, logLevel: "error" });
  visit(document, {
    Scalar(_, node) {
      if (["number", "boolean"].includes(typeof node.value) && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
  return document;
}

/** The last text that was read. A keystroke reads it several times, and then writes over it. */
let last: { readonly text: string; readonly document: Document; readonly json?: string } | undefined;

function toJson(document: Document): string | undefined {
  let isWhole = document.errors.length === 0 && document.warnings.every(({ code }) => code !== "TAG_RESOLVE_FAILED");
  // Inside { }, a comma cuts a text short, and its rest becomes a key with no value.
  visit(document, {
    Pair(_, { value }) {
      isWhole &&= value !== null;
    },
  });
  try {
    return isWhole ? JSON.stringify(document.toJS({ maxAliasCount: 1000 }) ?? {}) : undefined;
  } catch {
    // An alias names no anchor, or holds itself.
    return undefined;
  }
}

/** A text's plain data, or undefined if it is not YAML. */
export function readYaml(text: string): unknown {
  if (last?.text !== text) {
    const document = parseAsTyped(text);
    last = { text, document, json: toJson(document) };
  }
  return last.json === undefined ? undefined : JSON.parse(last.json);
}

function listLeaves(value: unknown): string[] {
  if (isNode(value)) return listLeaves(value.toJSON());
  if (value === undefined || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(listLeaves) : [String(value)];
}

/** Each node with a comment above it, and the values that the comment is about. That of a first key is its map's. */
function listCommented(document: Document): Map<Node, string> {
  const commented = new Map<Node, string>();
  visit(document, {
    Map(_, map) {
      for (const [at, { key, value }] of map.items.entries()) {
        for (const node of [key, at === 0 && map])
          if (isNode(node) && node.commentBefore) commented.set(node, String(listLeaves(value)));
      }
    },
  });
  return commented;
}

function withComments(node: Node, old: unknown): Node {
  if (!isNode(old)) return node;
  const { commentBefore, comment, spaceBefore } = old;
  return Object.assign(node, { commentBefore, comment, spaceBefore });
}

function createKey(key: string): Scalar {
  return new Scalar(String(Number(key)) === key ? Number(key) : key);
}

/** A key that is new takes the place and the comments of one that has gone, as when an option is reworded. */
function rewriteMap(document: Document, map: YAMLMap, wanted: Record<string, unknown>): void {
  const pairs = new Map(map.items.map((pair) => [isScalar(pair.key) ? String(pair.key.value) : "", pair]));
  const gone = [...pairs].flatMap(([key, pair]) => (Object.hasOwn(wanted, key) ? [] : pair));
  map.items = Object.entries(wanted).flatMap(([key, value]) => {
    const own = pairs.get(key);
    // A key that was left empty stays, with its comment.
    if (value === undefined) return own && isScalar(own.value) && own.value.value === null ? own : [];
    const old = own ?? gone.shift();
    const name = own?.key ?? withComments(createKey(key), old?.key);
    return new Pair(name, rewrite(document, old?.value, value));
  });
}

/** Where items have been removed, each that is left is matched with the old one that it is most like. */
function rewriteList(document: Document, list: YAMLSeq, wanted: readonly unknown[]): void {
  const left = [...list.items];
  list.items = wanted.map((value, at) => {
    const spare = left.length - (wanted.length - at);
    if (spare > 0) {
      const leaves = new Set(listLeaves(value));
      const likeness = left.slice(0, spare + 1).map((old) => listLeaves(old).filter((leaf) => leaves.has(leaf)).length);
      left.splice(0, likeness.indexOf(Math.max(...likeness)));
    }
    return rewrite(document, left.shift(), value);
  });
}

/** A list that is written out under ids, or a text that becomes the first of several keys or items. */
function widen(document: Document, old: unknown, wanted: object): YAMLMap | YAMLSeq {
  const node = document.createNode(Array.isArray(wanted) ? [] : {}) as YAMLMap | YAMLSeq;
  if (isSeq(old) && isMap(node)) {
    node.items = old.items.map((item, at) => {
      const [id = `\0${at}`] =
        Object.entries(wanted).find(([, words]) => isScalar(item) && words === String(item.value)) ?? [];
      const key = withComments(createKey(id), item);
      if (isNode(item)) [item.commentBefore, key.comment] = [undefined, undefined];
      return new Pair(key, item);
    });
  } else if (isMap(old) && isSeq(node)) node.items = [withComments(old.clone() as Node, new Scalar(null))];
  return withComments(node, old) as typeof node;
}

/** Changes a node in place where it can, so that its comments and its style stay. An alias is written out. */
function rewrite(document: Document, old: unknown, wanted: unknown): Node {
  if (typeof wanted !== "object" || wanted === null) {
    const isSame =
      isScalar(old) &&
      (old.value === null || wanted === null ? old.value === wanted : String(old.value) === String(wanted));
    return isSame ? old : withComments(new Scalar(wanted ?? null), old);
  }
  const fits = Array.isArray(wanted) ? isSeq(old) : isMap(old);
  const node = fits ? (old as YAMLMap | YAMLSeq) : widen(document, old, wanted);
  if (node.items.length === 0 && Object.keys(wanted).length > 0) node.flow = false;
  if (isSeq(node)) rewriteList(document, node, wanted as unknown[]);
  else rewriteMap(document, node, wanted as Record<string, unknown>);
  return node;
}

/** JSON is hard to read once it is mixed with YAML. */
function layOutInBlocks(document: Document): void {
  visit(document, {
    Node(_, node) {
      if (isCollection(node)) node.flow = false;
      if (isScalar(node)) node.type = undefined;
    },
  });
}

/**
 * The text of `wanted`, with the comments of `text` and, wherever nothing has changed, its very lines. `shown` is what
 * the forms made of `text`, with its shorthands written out.
 */
export function writeYaml(text: string, shown: object, wanted: object): string {
  const document = last?.text === text ? last.document : parseAsTyped(text);
  last = undefined;
  const before = document.toString(LAYOUT);
  const isJson = isCollection(document.contents) && document.contents.flow;
  if (isJson) layOutInBlocks(document);
  document.contents = rewrite(document, document.contents, shown);
  const commented = listCommented(document);
  document.contents = rewrite(document, document.contents, wanted);
  for (const [node, values] of listCommented(document)) {
    if (values !== (commented.get(node) ?? values))
      node.commentBefore = node.commentBefore?.replace(ORIGIN, "") || undefined;
  }
  const after = document.toString(LAYOUT);
  if (isJson || before === text) return after;
  // The library lays the whole text out afresh. That is undone for the other lines, unless they then read otherwise.
  const gentle = mergeTexts(before, after, text).text;
  const countComments = (yaml: string): number => yaml.split("#").length;
  const isRight = JSON.stringify(readYaml(gentle)) === JSON.stringify(document.toJS());
  return isRight && countComments(gentle) === countComments(after) ? gentle : after;
}

/** The line of the deepest part of a path that the text has. */
export function findLine(text: string, path: FieldPath): number {
  let [node, offset]: [unknown, number] = [parseAsTyped(text).contents, 0];
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((each) => isScalar(each.key) && String(each.key.value) === String(key))
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return text.slice(0, offset).split("\n").length;
}
