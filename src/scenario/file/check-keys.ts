import { type ZodType, z } from "zod";
import type { Format } from "../../core/format.js";
import { folded, isReserved } from "../../core/names.js";
import { suggestion } from "./names.js";
import { type Problem, quoted } from "./problem.js";
import { findProblems } from "./schema-messages.js";
import { findLine, isEmpty, listItems, type MapTree, type Tree } from "./tree.js";

type FileShape = z.core.JSONSchema.JSONSchema;

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const SWITCHES = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

const shapes = new WeakMap<ZodType, FileShape>();

/**
 * Gives each part of a tree the type that the schema wants there, and then validates it. So a number may be quoted,
 * words may look like a number, an empty value is left out and a lone value is a list of one.
 */
export function readShape<T>(schema: ZodType<T>, tree: Tree, problems: Problem[]): T | undefined {
  const shape = shapes.get(schema) ?? z.toJSONSchema(schema, { io: "input" });
  shapes.set(schema, shape);
  const result = schema.safeParse(toValue(tree, shape, problems), { reportInput: true });
  for (const issue of result.error?.issues ?? []) problems.push(...findProblems(issue, tree));
  return result.data;
}

function listForms(shape: unknown): FileShape[] {
  if (typeof shape !== "object" || shape === null) return [];
  const { anyOf, type } = shape as FileShape;
  if (Array.isArray(type)) return type.map((each) => ({ type: each }));
  return anyOf ? anyOf.flatMap(listForms) : [shape as FileShape];
}

function toValue(tree: Tree, shape: unknown, problems: Problem[]): unknown {
  const forms = listForms(shape);
  const object = forms.find(({ type }) => type === "object");
  const array = forms.find(({ type }) => type === "array");
  if (tree.kind === "map" && object) return toObject(tree, object, problems);
  if (array && (tree.kind === "list" || forms.length === 1 || object)) {
    return listItems(tree).map((item) => toValue(item, array.items, problems));
  }
  // A part of the wrong kind is left for the schema to refuse; its content does not matter.
  if (tree.kind !== "scalar") return tree.kind === "list" ? [] : {};
  // Where words are needed, a blank is left for the schema to refuse.
  if (tree.isBlank && forms.some(({ minLength }) => minLength)) return "";
  return tree.text === null ? null : toScalarValue(tree.text, forms);
}

function toScalarValue(text: string, forms: readonly FileShape[]): unknown {
  const word = folded(text);
  for (const form of forms) {
    const choice = (form.enum ?? [form.const]).find((each) => each === word.replace(/[ _]/g, "-"));
    if (choice !== undefined) return choice;
    if ((form.type === "number" || form.type === "integer") && NUMBER.test(word)) return Number(word);
    if (form.type === "boolean" && SWITCHES.has(word)) return SWITCHES.get(word);
  }
  return text;
}

function toObject(tree: MapTree, shape: FileShape, problems: Problem[]): Record<string, unknown> {
  const properties = new Map(Object.entries(shape.properties ?? {}));
  const entries: [string, unknown][] = [];
  for (const [key, value] of tree.entries) {
    const { line } = value;
    const inner = properties.get(key) ?? shape.additionalProperties;
    if (!inner) {
      problems.push({ line, cause: `${quoted(key)} is not a key here.`, fix: suggestion(key, [...properties.keys()]) });
    } else if (isReserved(key)) {
      problems.push({ line, cause: `${quoted(key)} is a reserved word.`, fix: "Choose another name." });
    } else if (!isEmpty(value) || listForms(inner).some(({ type }) => type === "null")) {
      entries.push([key, toValue(value, inner, problems)]);
    }
  }
  return Object.fromEntries(entries);
}

/** The result means nothing if any problem was added. */
export function readTree<Read>(format: Format<Read>, tree: MapTree, problems: Problem[]): Read | undefined {
  const authored = readShape(format.authored, tree, problems);
  if (authored === undefined) return undefined;
  return format.resolve(authored, (path, cause, fix) => problems.push({ line: findLine(tree, path), cause, fix }));
}
