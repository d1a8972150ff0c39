import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import type { Call } from "../core/store.js";
import { NO_USAGE } from "../core/usage.js";
import { playInMemory } from "../engine/play.fixture.js";
import { play } from "../engine/play.js";
import { SCENARIO, toy, toyModel } from "../engine/toy.fixture.js";
import { stillHolds, thisProcess } from "./holder.js";
import { newHome, newRun, tamper } from "./home.fixture.js";
import { openStore } from "./open.js";

async function started(home: string, task: string) {
  const script = fileURLToPath(new URL("process.fixture.ts", import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", script, home, task], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exit = once(child, "exit");
  await once(child.stdout, "data");
  return { child, exit };
}

test("a blocked writer keeps its run; once killed, the run shows as paused and resumes at once", async () => {
  const home = newHome();
  const { child, exit } = await started(home, "hang");
  tamper(home, `update runs set lease_expires_at = '${new Date(Date.now() - 600_000).toISOString()}'`);
  const store = await openStore(home);
  const [{ id, status } = { id: "", status: "" }] = await store.runs();
  const resume = () => play({ store, id, protocol: toy, models: async () => toyModel() });
  expect(status).toBe("running");
  await expect(resume()).rejects.toMatchObject({ code: "run.busy", message: expect.stringContaining(`${child.pid}`) });

  child.kill("SIGKILL");
  await exit;
  expect(await store.runs()).toMatchObject([
    { status: "paused", pause: { code: "run.abandoned" }, usage: { estimated: true } },
  ]);
  expect((await resume()).status).toBe("finished");
  expect(await store.log(id)).toEqual((await playInMemory(toy, SCENARIO, { model: toyModel() })).log);
}, 60_000);

test("processes that create one home at the same moment all finish their runs", async () => {
  const home = `${newHome()}/new`;
  const racers = await Promise.all([1, 2, 3].map(() => started(home, "8")));
  for (const { child } of racers) child.stdin.end();
  expect(await Promise.all(racers.map(async ({ exit }) => (await exit)[0]))).toEqual([0, 0, 0]);
  expect((await (await openStore(home)).runs()).map(({ status }) => status)).toEqual(Array(24).fill("finished"));
}, 60_000);

test("of two stores that want a lease at once, one gets it", async () => {
  const home = newHome();
  const stores = await Promise.all([openStore(home), openStore(home)]);
  const id = await newRun(stores[0]);
  const results = await Promise.allSettled(stores.map((store) => store.lease(id)));
  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([{ reason: { code: "run.busy" } }]);
});

test("a writer whose lease was taken over can write nothing, and leaves the inbox as it was", async () => {
  const home = newHome();
  const store = await openStore(home);
  const id = await newRun(store);
  await store.post(id, [{ type: "noted" }]);
  const old = await store.lease(id);
  tamper(
    home,
    `update runs set lease_holder = '{"host":"elsewhere","pid":1}', lease_expires_at = '2020-01-01T00:00:00Z'`,
  );
  const current = await store.lease(id);
  const events = [{ type: "noted", seq: 1, step: "a" }];
  const [post] = (await old?.inbox()) ?? [];
  for (const write of [
    () => old?.append(events),
    () => old?.append(events, post),
    () => old?.record({ step: "a" } as Call),
    () => old?.update({ usage: NO_USAGE }),
    () => old?.end({ status: "finished", outcome: null }),
  ]) {
    await expect(write()).rejects.toMatchObject({ code: "run.lease-lost" });
  }
  expect([(await store.log(id)).length, await current?.inbox()]).toEqual([1, [post]]);
});

test("a writer on another machine holds its lease until it expires", () => {
  const holder = { host: "elsewhere.invalid", pid: process.pid };
  const expiry = new Date(5000).toISOString();
  expect([stillHolds(holder, expiry, 4999), stillHolds(holder, expiry, 5000)]).toEqual([true, false]);
});

test.runIf(process.platform === "linux")("a later process with the writer's pid is not the writer", () => {
  const expiry = new Date(5000).toISOString();
  expect(stillHolds(thisProcess(), expiry, 0)).toBe(true);
  expect(stillHolds({ ...thisProcess(), birth: "earlier" }, expiry, 0)).toBe(false);
});
