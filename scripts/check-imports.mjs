// Checks the shape of the source: its layers, that no files or folders import in a circle, and that a protocol is
// named only where it belongs. Tests and fixtures are exempt. Usage: node scripts/check-imports.mjs [FOLDER]
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** Each may import those before it. */
const LAYERS = ["core", "drawings", "documents", "engine", "mind", "report", "scenario", "protocols", "lab"];
const OUTSIDE_WORLD = ["models", "store", "sandbox", "queue", "telemetry"];

const MAY_IMPORT = new Map([
  ...LAYERS.map((layer, place) => [layer, LAYERS.slice(0, place)]),
  ...OUTSIDE_WORLD.map((layer) => [layer, ["core"]]),
  ["app", [...LAYERS, ...OUTSIDE_WORLD]],
  ["server", ["app", "core"]],
  ["cli", ["app", "core", "server"]],
  ["web", ["core", "drawings"]],
  ["index", ["app", "core"]],
]);

const REGISTRY = "protocols/index";
const BROWSER_VIEWS = "web/protocols";

/** Where else a protocol may be named: in its own command. Its browser view is in web/NAME/. */
const OWN_PLACES = {
  "cross-check": ["app/cross-check/", "cli/cross-check"],
  deliberation: ["app/deliberate/", "app/service/deliberate"],
  swarm: ["app/solve/", "app/work/"],
};

const STATIC_IMPORT = /^(?:import|export)(?<type>\s+type\b)?(?:[\s\w$,*{}]*?\bfrom)?\s*["'](?<path>\.[^"']*)["']/gm;
const DYNAMIC_IMPORT = /\bimport\(\s*["'](?<path>\.[^"']*)["']/g;
const COMMENT_LINE = /^[ \t]*(\/\/|\/?\*).*$/gm;
const QUOTED_WORD = /(["'`])(?<word>[\w-]+)\1/g;

const isForTests = (name) => /\.(test|fixture)$/.test(name);
const dropExtension = (path) => path.replace(/\.[jt]sx?$/, "");
const findLayer = (name) => name.split("/")[0];
const findProtocol = (name) => /^protocols\/([^/]+)\//.exec(name)?.[1];

function readModule(root, file) {
  const source = readFileSync(join(root, file), "utf8").replace(COMMENT_LINE, "");
  const findAll = (pattern) =>
    [...source.matchAll(pattern)].map(({ groups, index }) => ({
      ...groups,
      at: `${file}:${source.slice(0, index).split("\n").length}`,
    }));
  const imports = [STATIC_IMPORT, DYNAMIC_IMPORT]
    .flatMap(findAll)
    .map((found) => ({ ...found, target: dropExtension(posix.join(posix.dirname(file), found.path)) }));
  return { name: dropExtension(file), file, imports, words: findAll(QUOTED_WORD) };
}

function checkLayers({ name, file, imports }) {
  const layer = findLayer(name);
  if (!MAY_IMPORT.has(layer)) return [`${file}: ${layer} is not one of the layers.`];
  return imports.flatMap(({ target, at, type }) => {
    if (isForTests(target)) return [`${at}: only tests may import ${target}.`];
    if (findProtocol(name) && target === REGISTRY) return [`${at}: a protocol may not import the registry.`];
    // Types are erased, so the browser's bundle gains nothing by them.
    if (type && layer === "web") return [];
    const other = findLayer(target);
    return other === layer || MAY_IMPORT.get(layer).includes(other) ? [] : [`${at}: ${layer} may not import ${other}.`];
  });
}

function checkProtocolNames({ name, imports, words }, protocols) {
  if (name === REGISTRY || name === BROWSER_VIEWS) return [];
  const mentions = [...imports.map(({ target, at }) => ({ word: findProtocol(target), at })), ...words];
  const belongsHere = (word) =>
    findProtocol(name) === word ||
    name.startsWith(`web/${word}/`) ||
    OWN_PLACES[word]?.some((start) => name.startsWith(start));
  return mentions
    .filter(({ word }) => protocols.has(word) && !belongsHere(word))
    .map(({ word, at }) => `${at}: names the protocol ${word} outside its folder. Ask its descriptor instead.`);
}

/** The two neighbouring folders that an import links: `a/b/` and `a/d/` for one from `a/b/c` to `a/d/e/f`. */
function linkFolders(from, to) {
  const [left, right] = [from, to].map((name) => name.split(/(?<=\/)/));
  const depth = left.findIndex((part, place) => part !== right[place]) + 1;
  const folders = [left, right].map((parts) => parts.slice(0, depth).join(""));
  return folders.every((folder) => folder.endsWith("/")) ? folders : undefined;
}

/** The shortest way from a file or folder back to itself, as links. */
function findCircle(start, linksFrom) {
  const ways = new Map([[start, []]]);
  for (const [here, way] of ways) {
    for (const link of linksFrom.get(here) ?? []) {
      if (link.to === start) return [...way, link];
      if (!ways.has(link.to)) ways.set(link.to, [...way, link]);
    }
  }
  return [];
}

function checkCircles(modules) {
  const linksFrom = new Map();
  const add = (from, to, at) => linksFrom.set(from, [...(linksFrom.get(from) ?? []), { from, to, at }]);
  for (const { name, imports } of modules) {
    for (const { target, at } of imports) {
      add(name, target, at);
      const folders = linkFolders(name, target);
      if (folders) add(...folders, at);
    }
  }
  const reported = new Set();
  return [...linksFrom.keys()].flatMap((start) => {
    const circle = findCircle(start, linksFrom);
    if (circle.length === 0 || circle.some(({ from }) => reported.has(from))) return [];
    for (const { from } of circle) reported.add(from);
    const steps = circle.map(({ from, at }) => (from.endsWith("/") ? `${from} (${at})` : at));
    return [`A circle: ${[...steps, start].join(" -> ")}`];
  });
}

const root = process.argv[2] ?? fileURLToPath(new URL("../src", import.meta.url));
const modules = readdirSync(root, { recursive: true })
  .map((path) => path.split(sep).join("/"))
  .filter((file) => /\.tsx?$/.test(file) && !isForTests(dropExtension(file)))
  .sort()
  .map((file) => readModule(root, file));
const protocols = new Set(modules.flatMap(({ name }) => findProtocol(name) ?? []));
const problems = [
  ...checkCircles(modules),
  ...modules.flatMap((module) => [...checkLayers(module), ...checkProtocolNames(module, protocols)]),
];
console.log([...problems, `npm run imports: ${problems.length} problems in ${modules.length} modules.`].join("\n"));
process.exitCode = problems.length > 0 ? 1 : 0;
