// Each folder of `stored/` is a home as an earlier version left it. Never change one: when what is stored changes, add
// another, with `STORE_AS=NAME npx vitest run e2e/stored`.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import type { Received } from "../src/models/server.fixture.js";
import { INCOME, TAGGED, xbrlOf } from "../src/protocols/cross-check/filings.fixture.js";
import { writing } from "../src/protocols/swarm/swarm.fixture.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { negotiator } from "./negotiator.fixture.js";

const STORED = fileURLToPath(new URL("stored", import.meta.url));
const AVERAGE = "exports.average = (all) => all.reduce((sum, each) => sum + each, 0) / (all.length || 1);";

const PAUSED = ["--max-requests", "6"];
const SEATED = ["run", "cartons", "--play", "Dairy", "--model", "none"];

/** What a new home holds. `free` plays a capable model, and `typed` is what a person enters. */
const RUNS = {
  conference: { args: ["run", "supplier"] },
  wargame: { args: ["run", "trade-dispute", "--escalation", "flag"] },
  deliberation: { args: ["deliberate", "Should we move the depot?"] },
  swarm: { args: ["solve", "--config", "bug-fix"], free: true },
  paused: { args: ["run", "cartons", ...PAUSED] },
  study: { args: ["study", "cartons", "--runs", "2", "--silent"] },
  "free conference": { args: ["run", "supplier"], free: true },
  "free wargame": { args: ["run", "trade-dispute", "--escalation", "flag"], free: true },
  "paused free conference": { args: ["run", "supplier", "--max-requests", "14"], free: true },
  "paused free wargame": { args: ["run", "trade-dispute", "--escalation", "flag", ...PAUSED], free: true },
  seat: {
    args: SEATED,
    typed: ["41 cents, 24 months", "", "47 cents, 36 months", "y", ...Array(4).fill(["yes", ""]).flat()],
  },
  "waiting seat": { args: SEATED, typed: ["41 cents, 24 months", "", "/leave"] },
  draft: { args: ["draft", "Who pays for the roof? The tenants oppose a higher rent. The landlord wants one."] },
  "cross-check": { args: ["cross-check", "filings", "--model", "none"] },
};

const replying = (request: Received) =>
  request.prompt.includes("average of the readings") ? writing("readings.js", AVERAGE) : negotiator(request);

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
    mkdirSync(join(me.folder, "filings/kettle"), { recursive: true });
    me.write("filings/kettle/income.txt", INCOME.replace("81,400", "84,100"));
    me.write("filings/kettle/facts.json", xbrlOf(TAGGED));
    for (const [name, { args, free, typed = [] }] of Object.entries(RUNS)) {
      const flags = args.includes("--model") ? [] : free ? model.free : model.guided;
      const { child, ended } = me.start(...args, ...flags, "--json");
      child.stdin.end(typed.map((line) => `${line}\n`).join(""));
      const { id, status, outcome, files } = (await ended).json();
      expect(status, name).toBe(/paused|waiting/.test(name) ? "paused" : "finished");
      const names = files.map((path: string) => path.replace(/.*[\\/]/, ""));
      runs[name] = { id, status, outcome, files: names };
    }
    rmSync(join(me.home, "runs"), { recursive: true, force: true });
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
    const reported = (await me.cli(name === "draft" ? "resume" : "report", id, "--out", "out", "--json")).json();
    expect(reported).toMatchObject({ id, status, ...(outcome && { outcome }) });
    for (const file of files) expect(me.read(join("out", file))).not.toBe("");
    expect(await digestOf(me, id)).toBe(digest);
  });

  const named = (pattern: RegExp) => Object.keys(runs).filter((name) => pattern.test(name));

  test.each(named(/^(free )?(conference|wargame|deliberation|swarm)$/))("%s forks from a turn", async (name) => {
    const [{ cli, url }, { id }] = [await upgraded(), runs[name]];
    const forked = await cli("fork", id, "--turn", "1", "--seed", "2", "--base-url", url, "--json");
    expect(forked.json()).toMatchObject({ status: "finished", fork: { parent: { id, turn: "1" } } });
  });

  test.each(named(/^paused/))("%s goes on", async (name) => {
    const [{ cli, url }, { id }] = [await upgraded(), runs[name]];
    const resumed = await cli("resume", id, "--max-requests", "none", "--base-url", url, "--json");
    expect(resumed.json()).toMatchObject({ id, status: "finished" });
  });

  test.each(named(/^waiting/))("%s takes its person's next entry", async (name) => {
    const { child, ended } = (await upgraded()).start("resume", runs[name].id, "--json");
    child.stdin.end("47 cents, 36 months\ny\n/leave\n");
    expect((await ended).stderr).toMatch(/Dairy.*47 cents/s);
  });
});
