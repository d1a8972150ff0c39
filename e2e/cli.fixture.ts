import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import type { Store } from "../src/core/store.js";
import { openStore } from "../src/store/open.js";

export const PROGRAM = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export const FILES = [
  "transcript.md",
  "resolution.md",
  "seating.svg",
  "report.html",
  "private/report.html",
  "private/transcript.md",
];

/** A user with an empty folder, no runs, no models and no keys. */
export function user(env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  const home = join(folder, "home");
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  function node(...args: string[]) {
    const child = spawn(process.execPath, args, {
      cwd: folder,
      env: { PATH: process.env.PATH, DISSENSUS_HOME: home, DISSENSUS_MODELS: join(folder, "models"), ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const ended = once(child, "close").then(([status]) => ({
      status,
      ...output,
      json: () => JSON.parse(output.stdout),
    }));
    return { child, ended };
  }

  /** Reads the store in this process, which is quicker than another command. */
  async function stored<T>(read: (store: Store) => Promise<T>): Promise<T> {
    const store = await openStore(home);
    return read(store).finally(() => store.close());
  }

  return {
    folder,
    home,
    node,
    stored,
    start: (...args: string[]) => node(PROGRAM, ...args),
    cli: (...args: string[]) => node(PROGRAM, ...args).ended,
    read: (path: string) => readFileSync(join(folder, path), "utf8"),
    write: (path: string, content: string) => writeFileSync(join(folder, path), content),
  };
}
