import { DissensusError } from "../core/errors.js";
import type { Format, Scenario } from "../core/format.js";
import { folded } from "../core/names.js";
import { isHuman } from "../core/person.js";
import { readTree } from "./file/check-keys.js";
import { suggestion } from "./file/names.js";
import { type Problem, quoted, refusal } from "./file/problem.js";
import { getChild, getText, isEmpty, listItems, type MapTree, type Tree } from "./file/tree.js";
import { applyVariant } from "./file/variant.js";
import { parseTree } from "./file/yaml.js";

/** The file formats of the protocols, which are loaded when a file needs them. */
export interface Formats {
  readonly names: readonly string[];
  /** The protocol of a file that names none. */
  readonly usual: string;
  /** Undefined for a protocol that has no scenario file. */
  load(protocol: string): Promise<Format | undefined>;
}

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
    this.problems = problems.slice(0, MOST_PLACED).map((each) => ({ ...each, path: findPath(file, each.line) }));
  }
}

/** The outermost part that begins on the line. */
function findPath(tree: Tree, line: number): (string | number)[] {
  const children = tree.kind === "map" ? [...tree.entries] : tree.kind === "list" ? [...tree.items.entries()] : [];
  const [key, child] = children.findLast(([, each]) => each.line <= line) ?? [];
  return key === undefined || !child ? [] : [key, ...(child.line === line ? [] : findPath(child, line))];
}

/** Reads YAML or JSON. Every variant is checked, whichever is asked for. Throws only `input.` errors. */
export async function parseScenario(
  text: string,
  fileName: string,
  formats: Formats,
  options?: ReadOptions,
): Promise<Scenario> {
  const file = parseFile(text, fileName);
  return readVariants(file, fileName, await findFormat(file, fileName, formats), options);
}

/** As `parseScenario`, for a text whose protocol is known. */
export function parseWithFormat<Read>(
  text: string,
  fileName: string,
  format: Format<Read>,
  options?: ReadOptions,
): Read {
  return readVariants(parseFile(text, fileName), fileName, format, options);
}

/** The format of every protocol that has one. */
export async function loadFormats({ names, load }: Formats): Promise<Map<string, Format>> {
  const formats = new Map<string, Format>();
  for (const name of names) {
    const format = await load(name);
    if (format) formats.set(name, format);
  }
  return formats;
}

function parseFile(text: string, fileName: string): MapTree {
  const file = parseTree(text, fileName);
  if (file.kind === "map") return file;
  const cause = isEmpty(file) ? "The file is empty." : "The file is not a scenario.";
  const fix = 'A scenario has the keys "title", "situation", "topics" and "actors".';
  throw refusal(fileName, [{ line: file.line, cause, fix }]);
}

function readVariants<Read>(
  file: MapTree,
  fileName: string,
  format: Format<Read>,
  { variant, checkModel }: ReadOptions = {},
): Read {
  const base = {
    ...file,
    entries: new Map([...file.entries].filter(([key]) => !["variants", "$schema"].includes(key))),
  };

  const problems: Problem[] = [];
  const read = (tree: MapTree, found: Problem[]): Read | undefined => {
    if (checkModel) checkModels(tree, checkModel, found);
    return readTree(format, tree, found);
  };
  const scenario = read(base, problems);
  // A fault of the scenario itself would show again in every variant.
  const inherited = new Set(problems.map(({ cause }) => cause));
  const variants = new Map<string, Read | undefined>();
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

/** Finds each seat's `model` without knowing the protocol: a seat is always a top-level key or an item of one. */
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

async function findFormat(file: MapTree, fileName: string, formats: Formats): Promise<Format> {
  const typed = getChild(file, "protocol");
  const name = getText(typed) ?? formats.usual;
  const format = formats.names.includes(folded(name)) && (await formats.load(folded(name)));
  if (format) return format;
  const fix = suggestion(name, [...(await loadFormats(formats)).keys()]);
  throw refusal(fileName, [{ line: typed?.line ?? 1, cause: `${quoted(name)} is not a protocol.`, fix }]);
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
