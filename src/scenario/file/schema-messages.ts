import type { z } from "zod";
import type { Path } from "../../core/format.js";
import { suggestion } from "./names.js";
import { type Problem, quoted } from "./problem.js";
import { findLine, getChild, getText, listItems, type Tree } from "./tree.js";

type Issue = z.core.$ZodIssue;

const KINDS: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
  record: "keys with values",
};

const FIXES: Readonly<Record<string, string>> = {
  string: "If it holds a colon or starts with a bracket, put it in quotes.",
  number: "Write digits only, with a point for decimals, such as 80000 or 0.5.",
  int: "Leave out the decimals.",
  boolean: "Write true or false.",
  array: 'Start each item with "- ".',
};

/** Words a schema's complaint for the author, at its line. */
export function findProblems(issue: Issue, tree: Tree, under: Path = []): Problem[] {
  const path = [...under, ...issue.path];
  if (issue.code === "invalid_union") {
    // The form that the author was trying for is the one that did not fail on the kind of value alone.
    const fits = (each: Issue): boolean => each.path.length > 0 || each.code !== "invalid_type";
    const tried = issue.errors.filter((issues) => issues.every(fits));
    const issues = (typeof issue.input === "number" ? issue.errors.at(-1) : tried[0]) ?? issue.errors[0] ?? [];
    if (issues.length > 0) return issues.flatMap((each) => findProblems(each, tree, path));
  }
  return [{ line: findLine(tree, path), ...describeIssue(issue, path, tree) }];
}

function describeIssue(issue: Issue, path: Path, tree: Tree): Omit<Problem, "line"> {
  const key = quoted(String(path.findLast((part) => typeof part === "string") ?? "scenario"));
  const subject = typeof path.at(-1) === "number" ? `An item of ${key}` : key;
  if (issue.input === undefined) {
    return { cause: `${getOwner(path, tree)} has no ${key}.`, fix: "Add it, with a value." };
  }
  if (issue.input === "") return { cause: `${subject} is blank.`, fix: "Fill it in, or remove it." };
  switch (issue.code) {
    case "invalid_type":
      return {
        cause: `${subject} must be ${KINDS[issue.expected] ?? issue.expected}, not ${describeValue(issue.input)}.`,
        fix: FIXES[issue.expected] ?? 'Write each as "key: value", with a space after the colon.',
      };
    case "invalid_value":
      return {
        cause: `${subject} cannot be ${describeValue(issue.input)}.`,
        fix: suggestion(String(issue.input), issue.values.map(String)),
      };
    case "too_big":
      return Array.isArray(issue.input)
        ? { cause: `${subject} has ${issue.input.length} items.`, fix: `Keep at most ${issue.maximum}.` }
        : {
            cause: `${subject} is ${describeValue(issue.input)}, which is too much.`,
            fix: `The most is ${issue.maximum}.`,
          };
    case "too_small":
      return Array.isArray(issue.input)
        ? { cause: `${subject} has too few items.`, fix: `List at least ${issue.minimum}.` }
        : {
            cause: `${subject} is ${describeValue(issue.input)}, which is too little.`,
            fix: `The least is ${issue.minimum}.`,
          };
    default:
      return { cause: `${subject} is not valid.`, fix: `${issue.message}.` };
  }
}

/** Names the item that lacks a key, which shows when a variant has added one by misspelling a name. */
function getOwner(path: Path, tree: Tree): string {
  if (path.length <= 1) return "The scenario";
  const [list, index] = path;
  const item = path.length === 3 ? listItems(getChild(tree, String(list)))[Number(index)] : undefined;
  const name = getText(getChild(item, "name") ?? getChild(item, "id"));
  return name === undefined ? "This item" : quoted(name);
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "a list" : "keys with values";
}
