import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openStore } from "../../src/store/open.js";
import { openMock, type Traffic } from "./mock.js";
import { buildMeeting } from "./scenario.js";

export const CONTENDERS = {
  Dissensus: { script: "meeting.mjs" },
  LangGraph: { script: "langgraph/meeting.mjs", delta: false },
  "LangGraph, delta": { script: "langgraph/meeting.mjs", delta: true },
};

export interface Meetings {
  readonly turns: number;
  readonly meetings?: number;
  /** Milliseconds that the mock takes for a request. */
  readonly latency?: number;
}

export interface Played extends Traffic {
  /** Speeches by actors, in all the meetings. */
  readonly turns: number;
  /** Milliseconds of the contender's process, with its start. */
  readonly cpu: number;
  readonly wall: number;
  readonly bytes: number;
}

async function countSpeeches(home: string, ids: readonly string[]): Promise<number> {
  const store = await openStore(home);
  const logs = await Promise.all(ids.map((id) => store.log(id))).finally(() => store.close());
  const events = logs.flat();
  // A reply that the rules refused would mean that the player no longer fits the prompts, and that every figure is off.
  const refused = events.find(({ type }) => type === "overridden");
  if (refused) throw new Error(`The scripted player was overridden: ${JSON.stringify(refused)}`);
  return events.filter(({ type }) => type === "spoke").length;
}

/** Each contender plays in a process of its own, from an empty folder. */
export async function play(
  name: keyof typeof CONTENDERS,
  { turns, meetings = 1, latency = 0 }: Meetings,
): Promise<Played> {
  const { script, ...settings } = CONTENDERS[name];
  const folder = mkdtempSync(join(tmpdir(), "dissensus-frameworks-"));
  const [file, home, out] = [join(folder, "meeting.json"), join(folder, "home"), join(folder, "out")];
  const mock = await openMock(latency);
  try {
    mkdirSync(home);
    // The scripted chair uses every turn, so a cap alone gives the length exactly.
    writeFileSync(file, JSON.stringify({ ...buildMeeting(turns), turns, minRounds: undefined }));
    const job = JSON.stringify({ ...settings, file, home, out, turns, meetings, url: mock.url });
    const began = performance.now();
    const { stdout } = await promisify(execFile)(process.execPath, [
      fileURLToPath(new URL(script, import.meta.url)),
      job,
    ]);
    const wall = performance.now() - began;
    const bytes = readdirSync(home, { recursive: true, encoding: "utf8" })
      .map((path) => statSync(join(home, path)))
      .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
    const ended = JSON.parse(stdout);
    return {
      ...mock.traffic,
      wall,
      bytes,
      cpu: ended.cpu,
      turns: ended.turns ?? (await countSpeeches(home, ended.ids)),
    };
  } finally {
    await mock.close();
    rmSync(folder, { recursive: true });
  }
}
