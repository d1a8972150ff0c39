// A team's set-up, on real PostgreSQL and SeaweedFS servers on loopback. Needs `npm run build` and `.ci/servers`.
// Usage: npx tsx bench/team.ts faults | throughput | limits | outage | size | ceiling | trace [MODEL]
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { type Postgres, startPostgres } from "../src/store/servers.fixture.js";
import { type Fault, throughFaults } from "./team/faults.js";
import { withoutBucket } from "./team/outage.js";
import { ceilingOf, sizeOf } from "./team/size.js";
import { openTeam } from "./team/team.js";
import { underLoad } from "./team/throughput.js";
import { compareTrace, openReceiver } from "./team/trace.js";

const RESULTS = new URL("results/team.json", import.meta.url);
const [name = "", model = "local:HuggingFaceTB/SmolLM2-360M-Instruct"] = process.argv.slice(2);

const FAULTS: readonly Fault[] = [
  ...["kill", "kill", "kill", "freeze", "kill", "kill the conductor", "kill", "restart the server"],
  ...["kill", "kill", "crash PostgreSQL", "kill", "kill the conductor", "kill", "kill"],
] as Fault[];

const BENCHES: Readonly<Record<string, (postgres: Postgres) => Promise<object>>> = {
  faults: (postgres) => throughFaults(postgres, { runs: 1000, workers: 4, places: 8, latency: 250, faults: FAULTS }),
  async throughput(postgres) {
    const load = { runs: 128, places: 4, latency: 2000, concurrency: 64 };
    const [one, four] = await Promise.all([1, 4].map((workers) => underLoad(postgres, { ...load, workers })));
    return { ...load, one, four, ratio: Number(((one?.seconds ?? 0) / (four?.seconds ?? 0)).toFixed(2)) };
  },
  async limits(postgres) {
    const load = { runs: 100, workers: 4, places: 8, latency: 500 };
    return {
      tenAtOnce: await underLoad(postgres, { ...load, concurrency: 10 }),
      threeHundredAMinute: await underLoad(postgres, { ...load, concurrency: 32, perMinute: 300 }),
    };
  },
  outage: (postgres) => withoutBucket(postgres, 40),
  size: (postgres) => sizeOf(postgres, "summit", 24),
  ceiling: async (postgres) => ({
    few: await ceilingOf(postgres, 4, 8, 15),
    many: await ceilingOf(postgres, 8, 32, 15),
  }),
  async trace(postgres) {
    const receiver = await openReceiver();
    const { DISSENSUS_MODELS = "", HF_ENDPOINT = "", HOME = "" } = process.env;
    const team = await openTeam(postgres, 0, { ...receiver.env, DISSENSUS_MODELS, HF_ENDPOINT, HOME });
    try {
      const { id, status } = (await team.cli(["run", team.file, "--model", model])).result;
      return { model, status, ...compareTrace(receiver.spans, await team.store.run(id), await team.store.calls(id)) };
    } finally {
      await team.close().finally(receiver.close);
    }
  },
};

const bench = BENCHES[name];
if (!bench) throw new Error(`Name one of: ${Object.keys(BENCHES).join(", ")}.`);
const postgres = await startPostgres();
const measured = await bench(postgres).finally(postgres.close);
const result = { ...measured, cores: availableParallelism(), loadAverage: Math.round(loadavg()[1] ?? 0) };
const earlier = existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, "utf8")) : {};
writeFileSync(RESULTS, `${JSON.stringify({ ...earlier, [name]: result }, null, 2)}\n`);
console.log(JSON.stringify(result, null, 2));
