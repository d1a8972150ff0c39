// A process for tests to race and kill: `HOME RUNS` plays that many toy runs, and `HOME hang` hangs in mid-run.
import { once } from "node:events";
import { writeSync } from "node:fs";
import { createRun } from "../engine/create.js";
import { settingsFor } from "../engine/play.fixture.js";
import { play } from "../engine/play.js";
import { SCENARIO, toy, toyModel } from "../engine/toy.fixture.js";
import { openStore } from "./open.js";

const [home = "", task] = process.argv.slice(2);
const model = toyModel((sent) => {
  if (task !== "hang" || !sent.startsWith("3/Bo")) return;
  writeSync(1, "hanging");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
});

if (task !== "hang") {
  writeSync(1, "ready");
  await once(process.stdin.resume(), "end");
}
const store = await openStore(home);
for (let count = task === "hang" ? 1 : Number(task); count > 0; count--) {
  const settings = settingsFor({ model });
  const id = await createRun(store, { protocol: toy, scenario: SCENARIO, settings, title: "Toy" });
  await play({ store, id, protocol: toy, models: async () => model });
}
await store.close();
