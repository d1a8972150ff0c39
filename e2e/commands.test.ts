import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTinyModel } from "../src/models/local/tiny.fixture.js";
import { FILES, user } from "./cli.fixture.js";

test("a baseline is played, labelled, listed, logged and reported again", async () => {
  const { cli, read, home } = user();
  const played = await cli("run", "summit", "--model", "none", "--json");
  const { id, outcome, files } = played.json();
  expect(played.status).toBe(0);
  expect(played.json()).toMatchObject({ protocol: "conference", status: "finished", baseline: true });
  expect(Object.keys(outcome)).toEqual(expect.arrayContaining(["deal", "accepted", "turns"]));
  expect(played.stderr).toMatch(/baseline.*Topic 1 of 4.*Round 2.*News for Dex Carrowby only.*Ratification/s);
  expect(files).toEqual(FILES.map((file) => join(home, "runs", id, file)));

  expect((await cli("runs", "--json")).json()).toMatchObject([{ id, outcome, usage: { requests: 0 } }]);
  const log = (await cli("log", id)).stdout.trimEnd().split("\n");
  expect(log.map((line) => JSON.parse(line).seq)).toEqual(log.map((_, index) => index));
  expect((await cli("report", id, "--out", "again")).stdout).toContain("baseline");
  for (const [index, file] of FILES.entries()) expect(read(`again/${file}`)).toBe(readFileSync(files[index], "utf8"));
});

test("a closed pipe is quiet, and does not stop a run", async () => {
  const { start, stored } = user();
  const playing = start("run", "supplier", "--model", "none");
  playing.child.stdout.destroy();
  playing.child.stderr.destroy();
  expect((await playing.ended).status).toBe(0);

  const [{ id, status }] = await stored((store) => store.runs());
  expect(status).toBe("finished");
  const logging = start("log", id);
  logging.child.stdout.destroy();
  expect(await logging.ended).toMatchObject({ status: 0, stderr: "" });
});

test("check prices a run without a key, and takes the flags of run", async () => {
  const flags = ["--seed", "2", "--out", "out", "--max-requests", "5", "--max-cost", "100", "--json"];
  const { json } = await user().cli("check", "summit", "--model", "openai:gpt-4o-mini", ...flags);
  expect(json().dealPossible).toBe(true);
  expect(json().estimate.cost).toBeGreaterThan(0);
  expect(
    json()
      .summary.join()
      .match(/above the limit on \w+/g),
  ).toEqual(["above the limit on requests"]);
});

test("flags given to npm start override its own", async () => {
  const { cli, folder, read } = user();
  const { scripts } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const own = scripts.start.split("main.js ")[1].split(" ");
  expect((await cli(...own, "--model", "none", "--out", "mine")).status).toBe(0);
  expect(read("mine/transcript.md")).toContain("Baseline");
  expect(existsSync(join(folder, "out"))).toBe(false);
});

test.each([
  ["dissensus", "dissensus", "npm run dissensus -- run"],
  ["another-package", "start", "dissensus run"],
])("under the package %s and its script %s, a hint says: %s", async (name, script, hint) => {
  const { stdout } = await user({ npm_package_name: name, npm_lifecycle_event: script }).cli("runs");
  expect(stdout).toContain(`Try: ${hint}`);
});

test("a model on disk is named by its full path", async () => {
  const { cli, write, folder } = user();
  write("mine.gguf", "");
  const { json } = await cli("check", "supplier", "--model", "local:mine.gguf", "--json");
  expect(json().models).toEqual([`local:${realpathSync(join(folder, "mine.gguf"))}`]);
});

test("the package plays every bundled scenario, prints nothing and lets its caller's process end", async () => {
  const script = `
    import * as api from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const results = [];
    for (const name of ["summit", "risk-rehearsal", "red-team", "requirements-review", "supplier"]) {
      const { id } = await api.run(name, { model: "none" });
      results.push([(await api.check(name, { model: "none" })).dealPossible, (await api.resume(id)).status]);
    }
    const refused = await api.run("nowhere").catch((error) => error instanceof api.DissensusError);
    console.log(JSON.stringify({ results, refused }));`;
  const { json, stderr } = await user().node("--input-type=module", "--eval", script).ended;
  expect(stderr).toBe("");
  expect(json()).toEqual({
    results: Array(5).fill([true, "finished"]),
    refused: true,
  });
});

test("a program given to node --eval can load an embedded model", async () => {
  const { node, folder } = user();
  const script = `
    import { deliberate } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const model = ${JSON.stringify(`local:${await writeTinyModel(folder)}`)};
    console.log(JSON.stringify(await deliberate("Should we?", { model, maxRequests: 1 })));`;
  const { json } = await node("--input-type", "module", "--eval", script).ended;
  expect(json()).toMatchObject({ status: "paused", usage: { requests: 1 } });
});

test("the package resumes a study", async () => {
  const script = `
    import { resume, study } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const { id } = await study("supplier", { model: "none", runs: 2, signal: AbortSignal.abort() });
    console.log(JSON.stringify(await resume(id)));`;
  const { json } = await user().node("--input-type=module", "--eval", script).ended;
  expect(json()).toMatchObject({ status: "finished", runs: [{ status: "finished" }, { status: "finished" }] });
});
