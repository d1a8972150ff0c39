import type { Path } from "../../core/format.js";

/**
 * A file's content, with the line of every part. A scalar is its text as typed, or null when empty, because only the
 * schema knows whether `1.10` or `no` is a number, a switch or words. The line of a map's value is that of its key.
 * `isBlank` tells an empty text in quotes from a value that was never written.
 */
export type Tree =
  | { readonly kind: "scalar"; readonly line: number; readonly text: string | null; readonly isBlank?: boolean }
  | { readonly kind: "list"; readonly line: number; readonly items: readonly Tree[] }
  | MapTree;

export interface MapTree {
  readonly kind: "map";
  readonly line: number;
  readonly entries: ReadonlyMap<string, Tree>;
}

export function isEmpty(tree: Tree): boolean {
  return tree.kind === "scalar" && tree.text === null;
}

export function getChild(tree: Tree | undefined, key: string): Tree | undefined {
  return tree?.kind === "map" ? tree.entries.get(key) : undefined;
}

export function getText(tree: Tree | undefined): string | undefined {
  return tree?.kind === "scalar" ? (tree.text ?? undefined) : undefined;
}

/** What a list holds, without its empty items. A lone value stands for a list of one. */
export function listItems(tree: Tree | undefined): Tree[] {
  if (!tree) return [];
  return (tree.kind === "list" ? tree.items : [tree]).filter((item) => !isEmpty(item));
}

/** The line of the deepest part of the path that the file has. */
export function findLine(tree: Tree, [key, ...rest]: Path): number {
  if (key === undefined) return tree.line;
  const child = typeof key === "number" ? listItems(tree)[key] : getChild(tree, String(key));
  return child ? findLine(child, rest) : tree.line;
}
