import { Parser } from "htmlparser2";
import { refuseSize } from "./limits.js";

/** An element of XML or HTML. Names in XML have no prefix, since each program that writes these formats chooses its own. */
export interface Element {
  readonly name: string;
  /** Where two attributes differ only in their prefix, the prefixed one is under its whole name, such as `r:id`. */
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: (Element | string)[];
}

const MAX_ELEMENTS = 1_500_000;
const MAX_DEPTH = 500;

/** Stops a parser before a tree outgrows memory, or the stack of whoever walks it. */
export function checkTree(file: string, elements: number, depth: number): void {
  if (elements > MAX_ELEMENTS) throw refuseSize(file, MAX_ELEMENTS, "elements of markup");
  if (depth > MAX_DEPTH) throw refuseSize(file, MAX_DEPTH, "elements inside one another");
}

export function parseXml(file: string, text: string): Element {
  const root: Element = { name: "", attributes: {}, children: [] };
  const open = [root];
  let count = 0;
  const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);
  new Parser(
    {
      onopentag(name, given) {
        checkTree(file, ++count, open.length);
        const attributes: Record<string, string | undefined> = {};
        for (const key in given) {
          const short = withoutPrefix(key);
          attributes[short in given ? key : short] = given[key];
        }
        const element = { name: withoutPrefix(name), attributes, children: [] };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext: (more) => open.at(-1)?.children.push(more),
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  ).end(text);
  return root;
}

/** The child elements, or those of one name. */
export function children(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (each): each is Element => typeof each !== "string" && (name === undefined || each.name === name),
  );
}

/** The element at the end of a path of names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (at, name) => at?.children.find((each): each is Element => typeof each !== "string" && each.name === name),
    parent,
  );
}

/** The outermost elements with one of these names, at any depth. */
export function findAll(parent: Element | undefined, ...names: string[]): Element[] {
  return children(parent).flatMap((each) => (names.includes(each.name) ? [each] : findAll(each, ...names)));
}

export function innerText(node: Element | string | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(innerText).join("") ?? "");
}

/** Office writes a true attribute in any of these ways. */
export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

/** Whether a property such as `<strike/>` is there, and not switched off by its `val`. */
export function isEnabled(property: Element | undefined): boolean {
  return property !== undefined && isTrue(property.attributes.val ?? "1");
}
