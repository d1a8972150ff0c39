import ignore from "ignore";
import { inside } from "../../../core/sandbox.js";

/** What decides which paths may change. */
export interface ProtectionRules {
  readonly verify: string;
  readonly lint?: string;
  readonly constraints: readonly string[];
  readonly protect: readonly string[];
  readonly allow: readonly string[];
}

const TESTS = [
  ...["test/", "tests/", "spec/", "__tests__/", "__snapshots__/", "testdata/", "conftest.py", "tests.py"],
  ...["*.test.*", "*.spec.*", "test.*", "test_*", "test-*", "*_test.*", "*-test.*", "*_spec.*"],
  ...["expected/", "expected.*", "*.expected", "*.golden", "*.snap"],
];

/** Files that decide what a runner or linter checks, or that stand in for a part of it. */
const RUNNERS = [
  ...["vitest.config.*", "jest.config.*", ".mocharc*", "eslint.config.*", ".eslintrc*", ".eslintignore", "biome.json*"],
  ...["pytest.ini", "tox.ini", ".flake8", "ruff.toml", ".ruff.toml", ".pylintrc", "mypy.ini", ".npmrc", ".gitignore"],
  ...["sitecustomize.py", "/pytest.py", "/unittest.py", "/pytest/", "/unittest/", "node_modules/", ".venv/"],
];

const TOOL_SETTINGS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/\b(?:npm|npx|yarn|pnpm|bun)\b/, ["package.json"]],
  [/\bmake\b/, ["Makefile", "GNUmakefile"]],
  [/\b(?:pytest|ruff|mypy|flake8)\b/, ["pyproject.toml", "setup.cfg"]],
  [/\btsc\b/, ["tsconfig*.json"]],
];

const INTERPRETER = /^(?:.*\/)?(?:node|tsx|deno|python[\d.]*|sh|bash|ruby|perl|php)$/;
/** The words that may come before the program that does the work. */
const LAUNCHER = /^(?:\w+=.*|env|npx|timeout|uv|poetry|run|-.*|\d+[smh]?)$/;
const LOADER = /^(?:--import|--require|--loader|-r)$/;
const PATH = "[`'\"]?((?:[\\w@*.-]+/)+[\\w@*.-]*|[\\w@*-][\\w@*.-]*\\.[A-Za-z]\\w*)(?!\\w|\\.\\w|\\()[`'\"]?";
const PATHS = `(?:the )?(?:files? |folder |anything (?:in|under) )?(${PATH}(?:(?:,? (?:and|or) |, )${PATH})*)`;
const CHANGE = "(?:chang|edit|modify|touch|alter|rewrit|updat|delet|remov|renam|fix)(?:e|ing)?";
const FORBIDDEN = new RegExp(`\\b(?:not|never|don['’]t|without) ${CHANGE}(?: or ${CHANGE})? ${PATHS}`, "gi");
const LEFT_ALONE = new RegExp(`\\b(?:leave|keep) ${PATHS} (?:alone|unchanged|untouched|as it is)`, "gi");
const ASKED = new RegExp(`\\b${CHANGE} ${PATHS}`, "gi");

/** The file names and paths that a text holds. */
export function findPaths(text: string): string[] {
  return [...text.matchAll(new RegExp(`(?<![\\w@*.-])${PATH}`, "g"))].flatMap(
    ([, path = ""]) => inside(path.replace(/\.+$/, "")) ?? [],
  );
}

function findPathsAfter(text: string, phrase: RegExp): string[] {
  return [...text.matchAll(phrase)].flatMap(([, paths = ""]) => findPaths(paths));
}

/** The words of each simple command in a shell line, without their quotes. */
export function splitCommands(line: string): string[][] {
  const parts = line.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|[^;&|()\n])+/g) ?? [];
  return parts
    .map((part) => (part.match(/"(?:\\.|[^"\\])*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, "")))
    .filter((words) => words.length > 0);
}

/** The scripts that some commands run, as opposed to the files that they give them to check. */
export function listScripts(commands: readonly (readonly string[])[]): string[] {
  return commands.flatMap((words) => {
    const start = Math.max(
      0,
      words.findIndex((word) => !LAUNCHER.test(word)),
    );
    const [program = "", ...rest] = words.slice(start).filter((_, at, all) => !LOADER.test(all[at - 1] ?? ""));
    const isInline = rest.some((word) => /^(?:-[cemp]|--check|--eval)$/.test(word));
    // `node --test src` names a folder to search.
    const isScript = (word: string): boolean =>
      !word.startsWith("-") && (!rest.includes("--test") || /\.\w+$/.test(word));
    const script = INTERPRETER.test(program) ? !isInline && rest.find(isScript) : program;
    const path = script && (script !== program || /\/|\.py$/.test(program)) ? inside(script) : null;
    return path === null ? [] : [`/${path}`];
  });
}

/** Whether a path is one of these, written as in `.gitignore`. */
export function createMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = ignore().add(patterns.map((each) => each.replace(/^\.\//, "/")));
  return (path) => ignore.isPathValid(path) && rules.ignores(path);
}

/** Whether a path may not change. Constraints such as "do not change api.js" count, and so do the scripts in `more`. */
export function createPathGuard(rules: ProtectionRules, more: readonly string[] = []): (path: string) => boolean {
  const commands = `${rules.verify}\n${rules.lint ?? ""}`;
  const allowed = createMatcher(rules.allow);
  const guarded = createMatcher([
    ...TESTS,
    ...RUNNERS,
    ...TOOL_SETTINGS.flatMap(([tool, files]) => (tool.test(commands) ? files : [])),
    ...listScripts(splitCommands(commands)),
    ...more,
    ...rules.protect,
    ...rules.constraints.flatMap((text) => [...findPathsAfter(text, FORBIDDEN), ...findPathsAfter(text, LEFT_ALONE)]),
  ]);
  return (path) => guarded(path) && !allowed(path);
}

/** The paths that a goal asks to change. */
export function findAskedPaths(goal: string): string[] {
  return findPathsAfter(goal.replace(FORBIDDEN, ""), ASKED);
}

/** A path that the goal asks to change, and that may not change. */
export function findContradiction(goal: string, rules: ProtectionRules): string | undefined {
  return findAskedPaths(goal).find(createPathGuard(rules));
}

/** A patch that makes a module end the whole program as it loads would pass any test that imports it. */
export function exitsEarly(patch: string): boolean {
  return /^\+(?:process\.exit|sys\.exit|os\._exit|exit|quit)\(0?\)/m.test(patch);
}
