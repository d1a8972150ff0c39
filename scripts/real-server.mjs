// Plays the summit and a deliberation, streamed and not, against llama.cpp's server or Ollama, which it starts on loopback.
// Usage, after `npm run build`: node scripts/real-server.mjs llama-server|ollama [--model SOURCE] [--turns N] [--home FOLDER]
// SOURCE is what may follow `local:`. --turns shortens the summit. With the same --home it goes on after a Ctrl-C.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { deliberate } from "../dist/app/deliberate/deliberate.js";
import { modelsFolder } from "../dist/app/folders.js";
import { resumeJob } from "../dist/app/jobs.js";
import { run } from "../dist/app/run.js";
import { withStore } from "../dist/app/store.js";
import { obtain } from "../dist/models/local/obtain.js";
import { parseSource } from "../dist/models/local/source.js";

const ADDRESS = "127.0.0.1:18734";
const baseUrl = `http://${ADDRESS}`;

/** Less than Dissensus would assume, so that a window that was not learned shows. */
const WINDOW = 3584;

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { model: text, turns: text, home: text },
});
const { model: source = "HuggingFaceTB/SmolLM2-360M-Instruct", turns, home: kept } = values;
const [program] = positionals;
assert.ok(["llama-server", "ollama"].includes(program), "Name the server: llama-server or ollama.");
const gguf = await obtain(parseSource(source), modelsFolder());
const name = basename(gguf, ".gguf").toLowerCase().replace(/^.*--/, "");
const folder = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), "dissensus-"));
mkdirSync(folder, { recursive: true });
process.env.DISSENSUS_HOME = folder;

const isOllama = program === "ollama";
const env = { ...process.env, HOME: folder, OLLAMA_HOST: ADDRESS, OLLAMA_NO_CLOUD: "1" };
const [host, port] = ADDRESS.split(":");
const words = isOllama ? ["serve"] : ["-m", gguf, "-c", `${WINDOW}`, "-np", "1", "--host", host, "--port", port];
const log = openSync(join(folder, "server.log"), "a");
// In a group of its own, so that Ctrl-C pauses the run before it stops the server.
const server = spawn(program, words, { env, stdio: ["ignore", log, log], detached: true });
const exited = once(server, "exit");
const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());

async function play(title, begin, streamed) {
  const note = join(folder, `${title} ${streamed ? "streamed" : "whole"}.json`);
  const seen = existsSync(note) ? JSON.parse(readFileSync(note, "utf8")) : { pieces: 0 };
  const progress = ({ task }) => console.error(`  ${task}`);
  // Replies are streamed only when someone watches.
  const watcher = streamed ? { begin() {}, event() {}, usage() {}, progress, text: () => seen.pieces++ } : undefined;
  const { signal } = stop;
  const model = `${isOllama ? "ollama" : "openai-compatible"}:${name}`;
  const result = await (seen.id ? resumeJob(seen.id, { signal }, watcher) : begin({ model, baseUrl, signal }, watcher));
  writeFileSync(note, JSON.stringify({ ...seen, id: result.id }));

  const [calls, [{ settings }]] = await withStore((store) =>
    Promise.all([store.calls(result.id), store.log(result.id)]),
  );
  const replies = calls.filter(({ kind, reply }) => kind === "say" && reply);
  const blank = replies.filter(({ reply }) => reply.text === "").length;
  console.log(
    `${title}, ${streamed ? `streamed in ${seen.pieces} pieces` : "not streamed"}: ${result.status} after ` +
      `${result.usage.requests} requests; ${blank} of ${replies.length} written replies were empty or cut.`,
  );
  assert.equal(result.status, "finished", (result.pause ?? result.failure)?.reason);
  assert.equal(settings.profiles[model].window, WINDOW, "The window was not learned from the server.");
  assert.ok(!streamed || seen.pieces > replies.length, "Replies did not arrive in pieces.");
}

try {
  const isUp = () =>
    fetch(`${baseUrl}/${isOllama ? "api/version" : "health"}`).then(
      ({ ok }) => ok,
      () => false,
    );
  do {
    await sleep(200, undefined, stop);
    assert.equal(server.exitCode, null, `${program} has stopped: see server.log in ${folder}.`);
  } while (!(await isUp()));
  if (isOllama) {
    writeFileSync(join(folder, "Modelfile"), `FROM ${gguf}\nPARAMETER num_ctx ${WINDOW}\n`);
    execFileSync(program, ["create", name], { env, cwd: folder, stdio: ["ignore", log, log] });
  }
  const summit = join(folder, "summit.yaml");
  const bundled = readFileSync(new URL("../scenarios/summit.yaml", import.meta.url), "utf8");
  writeFileSync(summit, turns ? `${bundled}\nturns: ${turns}\n` : bundled);
  const question = "Should our bakery open a second shop next year?";
  for (const streamed of [true, false])
    await play("A deliberation", (...rest) => deliberate(question, ...rest), streamed);
  for (const streamed of [true, false]) await play("The summit", (...rest) => run(summit, ...rest), streamed);
} finally {
  server.kill();
  await exited;
}
