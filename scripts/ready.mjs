// Installs and builds whatever is missing or stale, so that a fresh clone needs nothing but Node.
// `install` stops after installing; `clean` builds from nothing. All output goes to standard error.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const STAMP = "dist/.built";
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(1);
}

function installed() {
  const { dependencies, devDependencies } = readJson("package.json");
  const locked = existsSync("package-lock.json") ? readJson("package-lock.json").packages : {};
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(`${folder}/package.json`)) return false;
    return !locked[folder] || locked[folder].version === readJson(`${folder}/package.json`).version;
  });
}

function install() {
  console.error("Installing dependencies…");
  // The npm that started this script passes its own flags on, such as --global or --dry-run.
  const here = ["--global=false", "--prefix=.", "--dry-run=false", "--include=dev"];
  const flags = ["--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["install", ...here, ...flags], { shell: process.platform === "win32" });
}

function built() {
  if (!existsSync(STAMP)) return false;
  const sources = readdirSync("src", { recursive: true }).filter((path) => !/\.(test|fixture)\.ts$/.test(path));
  const inputs = ["tsconfig.json", "vite.config.ts", "package.json", ...sources.map((path) => join("src", path))];
  return inputs.every((path) => statSync(path).mtimeMs <= statSync(STAMP).mtimeMs);
}

function build() {
  console.error("Building…");
  const began = new Date();
  // Checking types is a step of its own in CI.
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"]);
  // Under any other NODE_ENV, such as a test runner's, the page would get React's slow build.
  run(process.execPath, ["node_modules/vite/bin/vite.js", "build"], {
    env: { ...process.env, NODE_ENV: "production" },
  });
  chmodSync("dist/cli/main.js", 0o755);
  writeFileSync(STAMP, "");
  utimesSync(STAMP, began, began);
}

const [mode] = process.argv.slice(2);
if (!installed()) install();
if (mode === "clean") rmSync("dist", { recursive: true, force: true });
if (mode !== "install" && !built()) build();
