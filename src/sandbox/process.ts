import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { DissensusError } from "../core/errors.js";
import type { Command, Ran } from "../core/sandbox.js";
import type { Launch } from "./bubblewrap.js";
import { addSingleLines, findCredentials, hide } from "./credentials.js";

/** Test runners name failures first and count them last, so both ends are kept. */
const BYTES_AN_END = 128_000;
/** A command that prints this much is stopped. */
const MOST_PRINTED = 50_000_000;
/** A shorter value is no secret, and hiding it would garble the output. */
const SHORTEST_SECRET = 6;
/** How long output may go on arriving after the command has ended, from a process that it left behind. */
const MILLISECONDS_TO_DRAIN = 500;

function cleanOutput(text: string, { env, seenAt }: Launch, { access }: Command, known: readonly string[]): string {
  const granted = (access.env ?? []).filter((name) => (env[name]?.length ?? 0) >= SHORTEST_SECRET);
  const names = new Map(
    granted.flatMap((name) => addSingleLines([env[name] ?? ""]).map((value) => [value, name] as const)),
  );
  const plain = stripVTControlCharacters(text);
  const values = [...names.keys(), ...known, ...findCredentials(plain)];
  return hide(plain, values, (value) => `[${names.get(value) ?? "hidden"}]`)
    .replaceAll(`file://${seenAt}/`, "")
    .replaceAll(`${seenAt}/`, "")
    .replaceAll("\r\n", "\n");
}

/** A timer that waits for pending I/O. After a busy spell, a plain one would fire before the command's exit was read. */
function runWhenIdle(milliseconds: number, act: () => void): NodeJS.Timeout {
  return setTimeout(() => setImmediate(act), milliseconds);
}

/**
 * Runs a command to its end or its limit, and ends every process that it started. Rejects if it is interrupted. The
 * `known` credentials, and any others that can be recognised, are hidden in its output.
 */
export function execute(
  launch: Launch,
  cwd: string,
  command: Command,
  known: readonly string[],
  signal: AbortSignal,
): Promise<Omit<Ran, "snapshot">> {
  signal.throwIfAborted();
  const [program, ...rest] = launch.argv;
  const child = spawn(program, rest, { cwd, env: launch.env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let [head, tail, printed, complaint] = [Buffer.alloc(0), Buffer.alloc(0), 0, ""];
  let stopped: string | undefined;

  function kill(): void {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // Its group has no process left.
    }
  }
  function stop(why: string): void {
    stopped ??= why;
    kill();
  }

  const limit = runWhenIdle(command.seconds * 1000, () => {
    if (child.exitCode === null) stop(`it ran for more than ${command.seconds} s`);
  });
  signal.addEventListener("abort", kill);
  child.stderr.on("data", (chunk: Buffer) => {
    complaint = (complaint + chunk.toString()).slice(0, 2000);
  });
  child.stdout.on("data", (chunk: Buffer) => {
    const room = BYTES_AN_END - head.length;
    if (room > 0) head = Buffer.concat([head, chunk.subarray(0, room)]);
    tail = Buffer.concat([tail, chunk.subarray(room)]).subarray(-BYTES_AN_END);
    printed += chunk.length;
    if (printed > MOST_PRINTED) stop(`it printed more than ${MOST_PRINTED / 1e6} MB`);
  });
  child.on("exit", () => {
    clearTimeout(limit);
    kill();
    runWhenIdle(MILLISECONDS_TO_DRAIN, () => child.stdio.map((stream) => stream?.destroy())).unref();
  });

  return new Promise<Omit<Ran, "snapshot">>((resolve, reject) => {
    const broken = (why: string): void => {
      const remedy = "Check that bubblewrap works here, then resume the run.";
      reject(new DissensusError("sandbox.failed", `A command could not be started: ${why}.`, remedy));
    };
    child.on("error", (error) => broken(error.message));
    child.on("close", (status) => {
      if (signal.aborted) return reject(signal.reason);
      if (complaint.startsWith("bwrap:")) return broken(complaint.trim());
      // Whole lines only at a cut, so that no part of a secret is left unhidden.
      const text =
        printed > head.length + tail.length
          ? [head.subarray(0, head.lastIndexOf(10) + 1), "[…]", tail.subarray(tail.indexOf(10))].join("")
          : Buffer.concat([head, tail]).toString();
      const output =
        cleanOutput(text + complaint, launch, command, known) + (stopped ? `\nIt was stopped: ${stopped}.` : "");
      resolve({ status: stopped ? null : (status ?? 128), output });
    });
  }).finally(() => {
    clearTimeout(limit);
    signal.removeEventListener("abort", kill);
  });
}
