// The meeting through the built library, deliverables included.
// Usage: node meeting.mjs JOB, where JOB is the JSON that contenders.ts sends.
import { join } from "node:path";
import { run } from "../../dist/index.js";

const { file, url, home, out, meetings } = JSON.parse(process.argv[2]);
process.env.DISSENSUS_HOME = home;
// LangGraph has no cap on requests in flight, so this one is lifted.
process.env.DISSENSUS_CONCURRENCY = "1000";

const ended = await Promise.all(
  Array.from({ length: meetings }, (_, at) =>
    run(file, { model: "openai-compatible:mock-70b", baseUrl: url, seed: at + 1, out: join(out, `${at}`) }),
  ),
);
const { user, system } = process.cpuUsage();
const stopped = ended.find(({ status }) => status !== "finished");
if (stopped) throw new Error((stopped.failure ?? stopped.pause).reason);
console.log(JSON.stringify({ ids: ended.map(({ id }) => id), cpu: (user + system) / 1000 }));
