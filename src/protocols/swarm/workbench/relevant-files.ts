import { posix } from "node:path";
import { findPaths } from "../rules/protection.js";
import type { TestResult } from "../rules/test-results.js";
import type { Subtask } from "../scenario/schema.js";
import type { Workbench } from "./workbench.js";

export interface SourceFile {
  readonly path: string;
  /** Empty for a file that has yet to be written. */
  readonly text: string;
  readonly score: number;
  /** The task gives a reason to send it. Any other file is only a guess at where the fault lies. */
  readonly isCalledFor: boolean;
}

export interface RelevantFiles {
  /** The likeliest to need changing first. */
  readonly sources: SourceFile[];
  /** Source files that the task names, and that are not UTF-8 text. */
  readonly unreadable: string[];
}

const MOST_READ = 400;
const LARGEST_READ = 100_000;
const PROSE = /\.(?:md|txt|rst|lock)$|(?:^|\/)(?:LICEN[CS]E|package(?:-lock)?\.json$)/i;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|sh|bash|java|kt|scala|swift|cs|c|h|cc|cpp|hpp|php|pl|lua|r|jl|exs?|erl|hs|ml|dart|zig|html|s?css)$/i;
const SETTINGS = /\.(?:json|ya?ml|toml|ini|conf|cfg|xml|properties)$/;
const NO_FILE = /\*|^(?:[Nn]ode|[Nn]ext|Nuxt|Nest|Vue|React|Express|Chart|Three|D3)\.js$/;
const NEW_FILE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|sh|html|css|json|ya?ml|toml|md|sql|java|c|h|cpp|txt|csv)$/;

/** Words that can only be names in code: called, in backticks, or with a capital or an underscore inside. */
function findNames(text: string): string[] {
  return [...new Set(text.match(/\b[a-z]\w{2,}(?=\()|(?<=`)\w{3,}(?=`)|\b[a-z]+(?:[A-Z]|_[a-z])\w+/g))].slice(0, 30);
}

function getStem(path: string): string {
  return posix.parse(path).name;
}

function mentionsPath(text: string, path: string): boolean {
  return findPaths(text).some((named) => named === path || named.endsWith(`/${path}`) || path.endsWith(`/${named}`));
}

export function noteSent({ sent }: Workbench, sources: readonly SourceFile[]): void {
  for (const { path, text } of sources) if (text !== "") sent.add(path);
}

/**
 * The files that bear on a subtask. Those that it lists come first. Code is included if anything points to it,
 * but data and notes only if the goal, the check or its failure names them, or a model has `edited` them.
 */
export async function findRelevantFiles(
  { files }: Workbench,
  { goal, files: listed }: Subtask,
  check: string,
  { snapshot, excerpt, failing }: TestResult,
  edited: readonly string[] = [],
): Promise<RelevantFiles> {
  const all = (await files.list(snapshot)).filter(({ bytes }) => bytes <= LARGEST_READ).map(({ path }) => path);
  const mentions = (text: string): Set<string> => {
    const tails = new Set(findPaths(text).map((path) => posix.basename(path)));
    return new Set(all.filter((path) => tails.has(posix.basename(path)) && mentionsPath(text, path)));
  };
  const [inGoal, inFailure, inCheck] = [mentions(goal), mentions(excerpt), mentions(check)];
  const words = new Set(goal.toLowerCase().match(/\w{3,}/g));
  const byName = (path: string): number =>
    (listed.includes(path) ? 1000 : 0) +
    (inGoal.has(path) ? 40 : words.has(getStem(path).toLowerCase()) ? 10 : 0) +
    (inFailure.has(path) ? 30 : inCheck.has(path) ? 5 : 0);

  const named = all
    .map((path) => ({ path, score: byName(path) }))
    .filter(({ score }) => score > 0 || listed.length === 0);
  const isNamed = (path: string): boolean =>
    listed.includes(path) || inGoal.has(path) || inFailure.has(path) || inCheck.has(path);
  const sources: Omit<SourceFile, "isCalledFor">[] = [];
  const unreadable: string[] = [];
  for (const { path, score } of named.sort((a, b) => b.score - a.score).slice(0, MOST_READ)) {
    const text = await files.read(snapshot, path);
    if (text !== null) sources.push({ path, text, score });
    else if (isNamed(path) && (CODE.test(path) || SETTINGS.test(path) || PROSE.test(path))) unreadable.push(path);
  }
  const mentioned = sources.filter(({ path }) => inFailure.has(path) || inCheck.has(path) || inGoal.has(path));
  const imported = mentioned.flatMap(({ text }) => text.match(/^.*\b(?:import|require|from|include)\b.*$/gm) ?? []);
  const imports = new Set(imported.join(" ").match(/[\w-]+/g));
  const wanted = findNames(`${goal}\n${excerpt}`);
  const failures = new Set(failing.join(" ").match(/[\w-]+/g));
  const scored = sources.flatMap(({ path, text, score }) => {
    const uses = Math.min(3, wanted.filter((name) => text.includes(name)).length);
    const inferred = (imports.has(getStem(path)) ? 15 : 0) + 5 * uses + 1;
    const isImported = imported.some((line) => line.includes(posix.basename(path)));
    const isHinted = CODE.test(path) ? score + inferred > 1 : SETTINGS.test(path) && (score > 0 || isImported);
    const isCalledFor =
      isNamed(path) ||
      edited.includes(path) ||
      isHinted ||
      ((CODE.test(path) || SETTINGS.test(path)) && failures.has(getStem(path)));
    // A guided model cannot ask for a file, so it may be offered any code, or a file that the check itself reads.
    const isCandidate =
      CODE.test(path) || (SETTINGS.test(path) && mentioned.some((each) => each.text.includes(posix.basename(path))));
    if (!isCalledFor && !isCandidate) return [];
    return { path, text, isCalledFor, score: score + (PROSE.test(path) ? inferred / 20 : inferred) };
  });

  const present = new Set((await files.list(snapshot)).map(({ path }) => path));
  const isNew = (path: string): boolean =>
    NEW_FILE.test(path) && !NO_FILE.test(path) && ![...inGoal].some((known) => known.endsWith(path));
  const unwritten = [
    ...listed.map((path) => ({ path, text: "", score: 1000 })),
    ...findPaths(goal).flatMap((path) => (isNew(path) ? { path, text: "", score: 100 } : [])),
  ].filter(({ path }, at, each) => !present.has(path) && each.findIndex((other) => other.path === path) === at);
  const found = [...unwritten.map((each) => ({ ...each, isCalledFor: true })), ...scored];
  return { sources: found.sort((a, b) => b.score - a.score), unreadable };
}
