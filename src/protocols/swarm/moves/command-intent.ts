import { createMatcher, splitCommands } from "../rules/protection.js";

/** Programs that write nothing but what their arguments say. */
const FILE_TOOLS = new Set(
  `sed awk patch cat echo printf tee chmod mv cp rm rmdir ln touch truncate mkdir cd ls find grep head tail wc diff
  sort tr jq pwd set test [ : true for done fi`.split(/\s+/),
);
const HERE_DOCUMENT = /<<-?\s*(["']?)(\w+)\1(.*)\n([\s\S]*?)\n\s*\2$/gm;
const SCRIPT_WRITES = /writeFile|appendFile|renameSync|write_text|\.write\(|\.dump\(/;
const PRINTED_TO = /(?:^|[;&|\n])\s*(?:cat\s*|(?:echo|printf)\b[^;&|\n>]*)>+\s*["']?([^\s"';&|]+)/g;

/** Drops `do`, `xargs` or `find -exec`, so that the words begin with the program that does the work. */
function skipLaunchers(words: readonly string[]): string[] {
  const rest = words.slice(words.findIndex((word) => /^-(?:exec|ok)/.test(word) && words[0] === "find") + 1);
  return rest.slice(rest.findIndex((word) => !/^(?:do|if|then|else|xargs|-0)$/.test(word)));
}

function editsInPlace([program, ...rest]: readonly string[]): boolean {
  return program === "sed" || program === "chmod" || (program === "perl" && rest.some((word) => /^-\w*i/.test(word)));
}

/** Removes, empties or copies over a file, as one does to reset data before a test. */
function clearsFiles([program = "", ...rest]: readonly string[]): boolean {
  if (program === "find") return rest.includes("-delete");
  if (program === "mv") return /^(?:\/|\.\.\/)/.test(rest.at(-1) ?? "");
  if (program === "cat") return /^[^>].*>/.test(rest.join(" "));
  if (program === ":" || program === "true") return rest.join("").startsWith(">");
  return ["rm", "cp", "truncate"].includes(program);
}

function stripDocuments(line: string): string {
  return line.replace(HERE_DOCUMENT, "$3").replace(/\d?>&\d/g, "");
}

function usesOnlyFileTools(line: string): boolean {
  const shell = stripDocuments(line);
  const substitutes = /\$\(|`/.test(shell.replace(/'[^']*'/g, ""));
  const commands = splitCommands(shell).map(skipLaunchers);
  return !substitutes && commands.every((words) => FILE_TOOLS.has(words[0] ?? "") || editsInPlace(words));
}

/**
 * Whether a command line says outright that it changes a path. In a line of file tools, every change counts. Once it
 * runs anything else, such as the tests, only the files that it edits by name count: the rest is a side effect, or
 * tidying, as in `rm -rf uploads && npm test`. `reply` has all the lines that were sent with it.
 */
export function saysItChanges(line: string, reply: readonly string[] = []): (path: string) => boolean {
  const shell = stripDocuments(line);
  const commands = splitCommands(shell).map(skipLaunchers);
  const isTidying = commands.some(clearsFiles);
  if ([line, ...(isTidying ? reply : [])].every(usesOnlyFileTools)) return () => true;

  const documents = [...line.matchAll(HERE_DOCUMENT)].map((match) => match[4]).join("\n");
  const named = commands.flatMap((words) => {
    const [program = "", flag = "-"] = words;
    const isInline = /^(?:node|python[\d.]*|ruby)$/.test(program) && flag.startsWith("-");
    const script = isInline ? `${words.join(" ")}\n${documents}` : "";
    if (SCRIPT_WRITES.test(script)) return script.match(/[\p{L}\p{N}_@./-]+/gu) ?? [];
    return editsInPlace(words) ? words : [];
  });
  const paths = [...named, ...[...shell.matchAll(PRINTED_TO)].map(([, path = ""]) => path)];
  const fitsGlob = createMatcher(paths.filter((path) => /^[\w./-]*\*\.\w+$/.test(path)));
  return (path) => paths.includes(path) || paths.includes(`./${path}`) || fitsGlob(path);
}
