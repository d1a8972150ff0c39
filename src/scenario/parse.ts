import { DissensusError } from "../core/errors.js";
import { isHuman } from "../core/person.js";
import type { Format } from "./file/format.js";
import { folded, suggestion } from "./file/names.js";
import { type Problem, quoted, refusal } from "./file/problem.js";
import { getChild, getText, isEmpty, listItems, type MapTree, type Tree } from "./file/tree.js";
import { applyVariant } from "./file/variant.js";
import { parseTree } from "./file/yaml.js";
import { DEFAULT_PROTOCOL, FORMATS, type Scenario } from "./formats.js";

export interface ReadOptions {
  /** The name of one of the file's variants, to apply. */
  readonly variant?: string;
  /** Throws a `DissensusError` for a seat's model that cannot be one. */
  readonly checkModel?: (name: string) => unknown;
}

const MOST_VARIANTS = 100;
const MOST_PLACED = 100;

/** A refused scenario, with the keys and indices that lead to each problem, so that a form can show it in place. */
class ScenarioError extends DissensusError {
  readonly problems: readonly (Problem & { readonly path: readonly (string | number)[] })[];

  constructor(fileName: string, file: Tree, problems: readonly Problem[]) {
    const { code, message, remedy } = refusal(fileName, problems);
    super(code, message, remedy);
    this.problems = problems.slice(0, MOST_PLACED).map((each) => ({ ...each, path: pathTo(file, each.line) }));
  }
}

/** The outermost part that begins on the line. */
function pathTo(tree: Tree, line: number): (string | number)[] {
  const children = tree.kind === "map" ? [...tree.entries] : tree.kind === "list" ? [...tree.items.entries()] : [];
  const [key, child] = children.findLast(([, each]) => each.line <= line) ?? [];
  return key === undefined || !child ? [] : [key, ...(child.line === line ? [] : pathTo(child, line))];
}

/** Reads YAML or JSON. Every variant is checked, whichever is asked for. Throws only `input.` errors. */
export function parseScenario(text: string, fileName: string, { variant, checkModel }: ReadOptions = {}): Scenario {
  const file = parseTree(text, fileName);
  if (file.kind !== "map") {
    const cause = isEmpty(file) ? "The file is empty." : "The file is not a scenario.";
    const fix = 'A scenario has the keys "title", "situation", "topics" and "actors".';
    throw refusal(fileName, [{ line: file.line, cause, fix }]);
  }
  const format = getFormat(file, fileName);
  const base = {
    ...file,
    entries: new Map([...file.entries].filter(([key]) => !["variants", "$schema"].includes(key))),
  };

  const problems: Problem[] = [];
  const read = (tree: MapTree, found: Problem[]): Scenario | undefined => {
    if (checkModel) checkModels(tree, checkModel, found);
    return format.read(tree, found);
  };
  const scenario = read(base, problems);
  // A fault of the scenario itself would show again in every variant.
  const inherited = new Set(problems.map(({ cause }) => cause));
  const variants = new Map<string, Scenario | undefined>();
  for (const [name, change] of listVariants(getChild(file, "variants"), problems)) {
    const own: Problem[] = [];
    variants.set(name, read(applyVariant(base, change, format.keyed, own), own));
    for (const problem of own.filter(({ cause }) => !inherited.has(cause))) {
      problems.push({ ...problem, cause: `In the variant ${quoted(name)}: ${problem.cause}` });
    }
  }
  if (problems.length > 0 || !scenario) throw new ScenarioError(fileName, file, problems);
  if (variant === undefined) return scenario;

  const names = [...variants.keys()];
  const chosen = variants.get(variant) ?? variants.get(names.find((name) => folded(name) === folded(variant)) ?? "");
  if (chosen) return chosen;
  const remedy = names.length > 0 ? suggestion(variant, names) : 'Add it under "variants", or leave out --variant.';
  throw new DissensusError("input.variant", `${fileName} has no variant ${quoted(variant)}.`, remedy);
}

/** In every protocol, a seat is a top-level key or an item of one. */
function checkModels(tree: MapTree, checkModel: (name: string) => unknown, problems: Problem[]): void {
  for (const seat of [...tree.entries.values()].flatMap(listItems)) {
    const model = getChild(seat, "model");
    const name = getText(model);
    if (!model || name === undefined || isHuman(name)) continue;
    try {
      checkModel(name);
    } catch (error) {
      if (!(error instanceof DissensusError)) throw error;
      problems.push({ line: model.line, cause: error.message, fix: error.remedy });
    }
  }
}

function getFormat(file: MapTree, fileName: string): Format<Scenario> {
  const typed = getChild(file, "protocol");
  const name = getText(typed) ?? DEFAULT_PROTOCOL;
  const format = FORMATS.get(folded(name));
  if (format) return format;
  const cause = `${quoted(name)} is not a protocol.`;
  throw refusal(fileName, [{ line: typed?.line ?? 1, cause, fix: suggestion(name, [...FORMATS.keys()]) }]);
}

function listVariants(tree: Tree | undefined, problems: Problem[]): [string, MapTree][] {
  if (!tree || isEmpty(tree)) return [];
  const fix = 'Put the keys that change under the variant\'s name, as in "storm: { rounds: 2 }".';
  if (tree.kind !== "map") {
    problems.push({ line: tree.line, cause: '"variants" must be names, each with its changes.', fix });
    return [];
  }
  if (tree.entries.size > MOST_VARIANTS) {
    const cause = `There are ${tree.entries.size} variants.`;
    problems.push({ line: tree.line, cause, fix: `Keep at most ${MOST_VARIANTS}.` });
    return [];
  }
  return [...tree.entries].flatMap(([name, change]): [string, MapTree][] => {
    if (change.kind === "map") return [[name, change]];
    if (isEmpty(change)) return [[name, { kind: "map", line: change.line, entries: new Map() }]];
    problems.push({ line: change.line, cause: `The variant ${quoted(name)} does not say which keys change.`, fix });
    return [];
  });
}
