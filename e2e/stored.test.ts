// Each folder of `stored/` is a home as an earlier version left it. Never change one: when what is stored changes, add
// another, with `STORE_AS=NAME npx vitest run e2e/stored`.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import type { Received } from "../src/models/server.fixture.js";
import { writing } from "../src/protocols/swarm/swarm.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";

const STORED = fileURLToPath(new URL("stored", import.meta.url));
const AVERAGE = "exports.average = (all) => all.reduce((sum, each) => sum + each, 0) / (all.length || 1);";

const COMMANDS = {
  conference: ["run", "supplier"],
  wargame: ["run", "trade-dispute", "--escalation", "flag"],
  deliberation: ["deliberate", "Should we move the depot?"],
  swarm: ["solve", "--config", "bug-fix"],
  paused: ["run", "cartons", "--max-requests", "6"],
  study: ["study", "cartons", "--runs", "2", "--silent"],
};

const replying = (request: Received) =>
  request.prompt.includes("average of the readings") ? writing("readings.js", AVERAGE) : steady(request);

/** Of a run's events and calls, as they are read today. */
function digestOf({ stored }: ReturnType<typeof user>, id: string) {
  return stored(async (store) =>
    createHash("sha256")
      .update(JSON.stringify([await store.log(id), await store.calls(id)]))
      .digest("hex"),
  );
}

const { STORE_AS } = process.env;
if (STORE_AS) {
  test("stores a home", { timeout: 600_000 }, async () => {
    const [me, model, folder] = [user(), await mock(replying), join(STORED, STORE_AS)];
    expect(existsSync(folder)).toBe(false);
    const runs: Record<string, { id: string; digest?: string; [field: string]: unknown }> = {};
    for (const [name, command] of Object.entries(COMMANDS)) {
      const latitude = name === "swarm" ? model.free : model.guided;
      const { id, status, outcome, files } = (await me.cli(...command, ...latitude, "--json")).json();
      expect(status).toBe(name === "paused" ? "paused" : "finished");
      const names = files.map((path: string) => path.replace(/.*[\\/]/, ""));
      runs[name] = { id, status, outcome, files: names };
    }
    rmSync(join(me.home, "runs"), { recursive: true });
    cpSync(me.home, join(folder, "home"), { recursive: true });
    for (const run of Object.values(runs)) run.digest = await digestOf(me, run.id);
    writeFileSync(join(folder, "runs.json"), `${JSON.stringify(runs, null, 2)}\n`);
  });
}

describe.each(STORE_AS ? [] : readdirSync(STORED))("the home of %s", (version) => {
  const runs = JSON.parse(readFileSync(join(STORED, version, "runs.json"), "utf8"));

  async function upgraded() {
    const me = user();
    cpSync(join(STORED, version, "home"), me.home, { recursive: true });
    return { ...me, url: (await mock(replying)).url };
  }

  test.each(Object.keys(runs))("%s opens whole, and is reported as it was", async (name) => {
    const [me, { id, status, outcome, files, digest }] = [await upgraded(), runs[name]];
    const reported = (await me.cli("report", id, "--out", "out", "--json")).json();
    expect(reported).toMatchObject({ id, status, ...(outcome && { outcome }) });
    for (const file of files) expect(me.read(join("out", file))).not.toBe("");
    expect(await digestOf(me, id)).toBe(digest);
  });

  test.each(["conference", "wargame", "deliberation", "swarm"])("%s forks from a turn", async (name) => {
    const [{ cli, url }, { id }] = [await upgraded(), runs[name]];
    const forked = await cli("fork", id, "--turn", "1", "--seed", "2", "--base-url", url, "--json");
    expect(forked.json()).toMatchObject({ status: "finished", fork: { parent: { id, turn: "1" } } });
  });

  test("a paused run goes on", async () => {
    const { cli, url } = await upgraded();
    const resumed = await cli("resume", runs.paused.id, "--max-requests", "none", "--base-url", url, "--json");
    expect(resumed.json()).toMatchObject({ id: runs.paused.id, status: "finished" });
  });
});
