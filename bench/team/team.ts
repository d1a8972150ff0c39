import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { openPostgresStore } from "../../src/store/open.js";
import { end, type Postgres, until } from "../../src/store/servers.fixture.js";
import { countingModel } from "./mock.js";

const PROGRAM = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Small, so that a thousand runs of it are soon played. Whether there is a deal, and which, depends on the seed. */
export const MILL = {
  title: "The mill race",
  situation: "In this fiction, a mill and a farm draw on one stream.",
  turns: 6,
  topics: [
    {
      id: "water",
      question: "Who has the water in August?",
      options: { mill: "The mill", turns: "By turns", farm: "The farm" },
    },
  ],
  actors: [
    {
      name: "Mill",
      stance: "A still wheel grinds nothing.",
      concerns: [{ topic: "water", for: "mill", text: "August is when the grain comes in." }],
      scores: { water: { mill: 100, turns: 55, farm: 30 } },
      walkAway: [20, 65],
    },
    {
      name: "Farm",
      stance: "No water, no grain to grind.",
      concerns: [{ topic: "water", for: "farm", text: "The late crop dies in a dry week." }],
      scores: { water: { mill: 30, turns: 55, farm: 100 } },
      walkAway: [20, 65],
    },
  ],
};

export interface Member {
  /** Also its key at the model. */
  readonly name: string;
  readonly child: ChildProcess;
  readonly log: Record<string, unknown>[];
}

/** The built program as servers and workers on an empty database, with a mock model. Each has a home of its own. */
export async function openTeam(postgres: Postgres, latency: number, env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-team-"));
  const file = join(folder, "mill.json");
  writeFileSync(file, JSON.stringify(MILL));
  const url = await postgres.database();
  const [model, store] = [await countingModel(latency), await openPostgresStore(url)];
  const members: Member[] = [];

  function launch(args: readonly string[], own: Record<string, string> = {}): Member {
    const name = `${args[0]}-${members.length}`;
    const places = { DISSENSUS_HOME: join(folder, name), DISSENSUS_MODELS: join(folder, "models") };
    const child = spawn(process.execPath, [PROGRAM, ...args], {
      cwd: folder,
      env: { ...places, DISSENSUS_DATABASE_URL: url, OPENAI_COMPATIBLE_API_KEY: name, ...env, ...own },
    });
    const log: Member["log"] = [];
    createInterface(child.stderr).on("line", (line) => log.push(line.startsWith("{") ? JSON.parse(line) : { line }));
    members.push({ name, child, log });
    return { name, child, log };
  }

  async function worker(runs: number, own?: Record<string, string>): Promise<Member> {
    const member = launch(["worker", "--runs", `${runs}`], own);
    await until(() => member.child.exitCode !== null || member.log.some(({ msg }) => msg === "worker ready"));
    if (member.child.exitCode !== null) throw new Error(JSON.stringify(member.log));
    return member;
  }

  async function server() {
    const member = launch(["serve", "--port", "0", "--json", ...model.flags]);
    const [line] = await once(member.child.stdout as NodeJS.ReadableStream, "data");
    const { url: address, error } = JSON.parse(line);
    if (error) throw new Error(error.message);
    async function call(path: string, body?: object) {
      const response = await fetch(address + path, body && { method: "POST", body: JSON.stringify(body) });
      const answer = JSON.parse(await response.text());
      if (!response.ok) throw new Error(JSON.stringify(answer));
      return answer;
    }
    /** The run, once it is no longer running. */
    const stopOf = (id: string, seconds?: number) =>
      until(() => call(`/runs/${id}`).then((run) => run.status !== "running" && run), seconds);
    return { ...member, url: address as string, call, stopOf };
  }

  async function cli(args: readonly string[], own?: Record<string, string>) {
    const { child, name, log } = launch([...args, "--json"], own);
    const [output, [status]] = await Promise.all([text(child.stdout as NodeJS.ReadableStream), once(child, "close")]);
    return { status, log, home: join(folder, name), result: JSON.parse(output) };
  }

  return {
    ...{ folder, file, url, model, store, members, launch, worker, server, cli },
    workers: (count: number, runs: number) => Promise.all(Array.from({ length: count }, () => worker(runs))),
    query: (sql: string, values?: unknown[]) => postgres.query(url, sql, values),
    async close(): Promise<void> {
      await Promise.all(members.map(({ child }) => end(child, "SIGKILL")));
      await Promise.all([store.close(), model.close()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Team = Awaited<ReturnType<typeof openTeam>>;
