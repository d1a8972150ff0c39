import { posix } from "node:path";
import { z } from "zod";
import { listScripts, splitCommands } from "./protection.js";

type ReadFile = (path: string) => Promise<string | null>;

/** The shell lines that each script of a package, or target of a Makefile, runs. */
type Recipes = ReadonlyMap<string, string>;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });
const PACKAGE_RUNNER = /^(?:npm|yarn|pnpm|bun|run-[sp]|npm-run-all|--run)$/;
const FOLDER_FLAG = /^(?:cd|-C|--prefix|--cwd|--dir|--directory)$/;

function parsePackage(text: string): Recipes {
  try {
    return new Map(Object.entries(manifestSchema.parse(JSON.parse(text)).scripts));
  } catch {
    // A package with no scripts that can be read runs none.
    return new Map();
  }
}

/** A target's prerequisites read as a call of `make`. The first target also has the empty name. */
function parseMakefile(text: string): Recipes {
  const joined = text.replace(/\\\r?\n/g, " ").replaceAll("\r", "");
  const values = new Map([...joined.matchAll(/^(\w+) *[:?]?= *(.*)/gm)].map(([, name, value]) => [name, value]));
  values.set("MAKE", "make");
  const expand = (line: string): string => line.replace(/\$[({](\w+)[)}]/g, (_, name) => values.get(name) ?? "");
  const rules = expand(expand(joined)).matchAll(/^(\w[^:=\n]*):(?!=)([^;\n]*);?(.*(?:\n[\t#].*|\n(?=\n|\t))*)/gm);
  const recipes = new Map<string, string>();
  for (const [, targets = "", needs = "", recipe = ""] of rules) {
    const lines = `${needs.trim() && `make ${needs}`}\n${recipe.replace(/^\s*[@+-]*/gm, "")}\n`;
    for (const target of [...targets.trim().split(/\s+/), ...(recipes.size === 0 ? [""] : [])])
      recipes.set(target, (recipes.get(target) ?? "") + lines);
  }
  return recipes;
}

/** The file of recipes that a command goes through, and the names that it may call there. */
function findCall(words: readonly string[]) {
  const start = words.findIndex((word) => word === "make" || PACKAGE_RUNNER.test(word));
  if (start < 0) return undefined;
  const given = words.slice(start + 1);
  const names = given.filter((word, at) => !/^-|=/.test(word) && !/^-[Cf]$/.test(given[at - 1] ?? ""));
  if (words[start] !== "make") {
    const hooked = names.map((name) => (name === "t" ? "test" : name)).flatMap((n) => [`pre${n}`, n, `post${n}`]);
    return { files: ["package.json"], parse: parsePackage, names: hooked };
  }
  const named = given.find((_, at) => given[at - 1] === "-f");
  const files = named ? [named] : ["GNUmakefile", "makefile", "Makefile"];
  return { files, parse: parseMakefile, names: names.length > 0 ? names : [""] };
}

/** The scripts that a command line runs by way of a `package.json` or a Makefile, and those files themselves. */
export async function findIndirectScripts(line: string, read: ReadFile): Promise<string[]> {
  const [found, followed] = [new Set<string>(), new Set<string>()];

  async function follow(lines: string, from: string): Promise<void> {
    let folder = from;
    for (const words of splitCommands(lines)) {
      const there = posix.join(folder, words.find((_, at) => FOLDER_FLAG.test(words[at - 1] ?? "")) ?? ".");
      if (words[0] === "cd") folder = there;
      // A recipe's `cd` may or may not last beyond its line.
      for (const script of listScripts([words]))
        for (const base of [from, folder]) found.add(posix.join("/", base, script));
      const call = findCall(words);
      if (!call) continue;
      for (const path of call.files.map((file) => posix.join(there, file))) {
        const text = await read(path);
        if (text === null) continue;
        found.add(`/${path}`);
        const recipes = call.parse(text);
        for (const name of call.names) {
          if (followed.has(`${path}:${name}`)) continue;
          followed.add(`${path}:${name}`);
          await follow(recipes.get(name) ?? "", there);
        }
      }
    }
  }

  await follow(line, ".");
  return [...found];
}
