// Checks that each folder of the source imports only what the table allows, and that no modules import in a circle.
// Tests and fixtures may import anything. Usage: node scripts/check-imports.mjs [FOLDER]
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";

const OUTSIDE = ["models", "store", "documents", "sandbox", "queue", "telemetry"];
const INSIDE = ["core", "engine", "mind", "protocols", "scenario", "lab", "drawings", "report"];

const TABLE = new Map([
  ["core", []],
  ["engine", ["core"]],
  ["mind", ["core"]],
  ["protocols", ["core", "mind"]],
  ["scenario", ["core", "engine", "mind", "protocols", "documents"]],
  ["lab", ["core", "engine", "mind", "protocols", "scenario"]],
  ["drawings", []],
  ["report", ["core", "protocols", "lab", "drawings"]],
  ...OUTSIDE.map((folder) => [folder, ["core"]]),
  ["app", [...INSIDE, ...OUTSIDE]],
  ["cli", ["app", "core", "server"]],
  ["server", ["app", "core"]],
  ["web", ["drawings"]],
  ["index", ["app", "core"]],
]);

const STATIC = /^(?:import|export)(\s+type\b)?(?:[\s\w$,*{}]*?\bfrom)?\s*["'](\.[^"']*)["']/gm;
const DYNAMIC = /\bimport\(\s*["'](\.[^"']*)["']/g;

const isForTests = (name) => /\.(test|fixture)$/.test(name);
const withoutExtension = (path) => path.replace(/\.[jt]sx?$/, "");

/** Each protocol is a part of its own, so that none imports another. */
const partOf = (name) => name.split("/", name.startsWith("protocols/") ? 2 : 1).join("/");
const folderOf = (name) => name.split("/")[0];

function modulesIn(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return files.sort().flatMap((path) => {
    const file = path.split(sep).join("/");
    const name = withoutExtension(file);
    if (isForTests(name)) return [];
    const source = readFileSync(join(root, path), "utf8");
    const importOf = (match, specifier, typeOnly) => ({
      target: withoutExtension(posix.join(posix.dirname(file), specifier)),
      at: `${file}:${source.slice(0, match.index).split("\n").length}`,
      typeOnly,
    });
    const imports = [
      ...[...source.matchAll(STATIC)].map((match) => importOf(match, match[2], match[1] !== undefined)),
      ...[...source.matchAll(DYNAMIC)].map((match) => importOf(match, match[1], false)),
    ];
    return [{ name, file, imports }];
  });
}

function breaches({ name, file, imports }) {
  const allowed = TABLE.get(folderOf(name));
  if (!allowed) return [`${file}: ${folderOf(name)} is not in the import table.`];
  return imports.flatMap(({ target, at, typeOnly }) => {
    if (isForTests(target)) return [`${at}: only tests may import ${target}.`];
    if (partOf(target) === partOf(name) || allowed.includes(folderOf(target))) return [];
    if (typeOnly && folderOf(name) === "web") return [];
    return [`${at}: ${partOf(name)} may not import ${partOf(target)}.`];
  });
}

/** An import of types alone is erased, so it cannot close a circle. */
function cycles(modules) {
  const importsOf = new Map(modules.map(({ name, imports }) => [name, imports.filter(({ typeOnly }) => !typeOnly)]));
  const visited = new Set();
  function visit(name, path) {
    if (path.includes(name)) return [`A cycle: ${[...path.slice(path.indexOf(name)), name].join(" -> ")}.`];
    if (visited.has(name)) return [];
    visited.add(name);
    return (importsOf.get(name) ?? []).flatMap(({ target }) => visit(target, [...path, name]));
  }
  return modules.flatMap(({ name }) => visit(name, []));
}

const modules = modulesIn(process.argv[2] ?? fileURLToPath(new URL("../src", import.meta.url)));
const problems = [...modules.flatMap(breaches), ...cycles(modules)];
console.log(problems.length > 0 ? problems.join("\n") : `${modules.length} modules keep to the import table.`);
process.exitCode = problems.length > 0 ? 1 : 0;
