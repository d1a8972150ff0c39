// Installs the package outside the checkout, from `npm pack` and from a git URL. On each Node that is named, or else on
// this one, the installed program must play the summit and serve the UI, and the library must load and have types.
// Usage: node scripts/installed.mjs [--from tarball|git] [NODE...]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const { values, positionals } = parseArgs({ allowPositionals: true, options: { from: { type: "string" } } });
assert.ok([undefined, "tarball", "git"].includes(values.from), "--from is tarball or git.");
const NODES = positionals.length > 0 ? positionals : [process.execPath];

const CONSUMER = `import { check, type RunResult, run } from "dissensus";

const result: RunResult = await run("supplier", { model: "none" });
console.log(result.status, (await check("supplier")).dealPossible);
// @ts-expect-error A seed is a number, so the types are not merely "any".
export const wrong = () => run("supplier", { seed: "1" });
`;

const scratch = mkdtempSync(join(tmpdir(), "dissensus-installed-"));
const exec = (cwd, command, args, env = process.env) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"], maxBuffer: 2 ** 26 });

function packed() {
  const [{ filename }] = JSON.parse(exec(ROOT, "npm", ["pack", "--json", "--pack-destination", scratch]));
  return join(scratch, filename);
}

/** A repository of the files as they stand, committed or not, with nothing built. */
function repository() {
  const folder = join(scratch, "repository");
  const filter = (path) => !["node_modules", ".git", "dist", "out"].includes(basename(path));
  cpSync(ROOT, folder, { recursive: true, filter });
  exec(folder, "git", ["init", "--quiet"]);
  exec(folder, "git", ["add", "."]);
  exec(folder, "git", ["-c", "user.name=Dissensus", "-c", "user.email=", "commit", "--quiet", "-m", "Install"]);
  return `git+${pathToFileURL(folder)}`;
}

async function checkUi(bin, cwd, env) {
  const server = spawn(bin, ["serve", "--port", "0", "--model", "none", "--json"], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  try {
    const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(120_000) });
    const { url } = JSON.parse(line);
    const page = await (await fetch(url)).text();
    const assets = [...page.matchAll(/(?:src|href)="(\/[^"]+)"/g)].map(([, path]) => path);
    assert.ok(
      assets.some((path) => path.endsWith(".js")),
      "The page has no script.",
    );
    for (const path of assets) {
      const response = await fetch(url + path);
      await response.arrayBuffer();
      assert.equal(response.status, 200, `${path} is not served.`);
    }
  } finally {
    server.kill();
    await closed;
  }
}

async function checkInstall(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  exec(folder, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source]);
  writeFileSync(join(folder, "consumer.ts"), CONSUMER);
  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
  exec(folder, join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", ...types, "consumer.ts"]);

  const bin = join(folder, "node_modules/.bin/dissensus");
  for (const node of NODES) {
    const version = exec(folder, node, ["--version"]).trim();
    const home = join(folder, version);
    const env = { PATH: dirname(node) + delimiter + process.env.PATH, DISSENSUS_HOME: home };
    const summit = JSON.parse(
      exec(folder, bin, ["run", "summit", "--model", "none", "--out", join(home, "out"), "--json"], env),
    );
    assert.equal(summit.status, "finished");
    assert.ok(summit.files.every(existsSync));
    assert.match(readFileSync(join(home, "out/report.html"), "utf8"), /<svg/);
    await checkUi(bin, folder, env);
    assert.equal(exec(folder, node, ["consumer.js"], env), "finished true\n");
    // The embedded model's binaries come as optional packages, and must need no install script.
    writeFileSync(join(folder, "llama.js"), 'await (await import("node-llama-cpp")).getLlama({ build: "never" });');
    exec(folder, node, ["llama.js"], env);
    console.log(`Installed from ${name}, it plays the summit and serves the UI on Node ${version}.`);
  }
  rmSync(folder, { recursive: true });
}

try {
  if (values.from !== "git") await checkInstall("a tarball", packed());
  if (values.from !== "tarball") await checkInstall("a git URL", repository());
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
