import { once } from "node:events";
import type { Command } from "commander";
import type { ServiceOptions } from "../app/service/service.js";
import type { WorkerOptions } from "../app/team/worker.js";
import type { ServeOptions } from "../server/serve.js";
import { decimal, names, type Printing, withJson, withTuningFlags } from "./flags.js";
import { print } from "./print.js";

export const DEFAULT_PORT = 7340;
const DEFAULT_RUNS = 8;

function withOfferFlags(command: Command): Command {
  return withTuningFlags(command)
    .option("--model <name>", "the default model: local, unless another is named")
    .option("--models <a,b>", "other models that a request may choose; none is always on offer", names)
    .option("--base-url <url>", "the address of the model's server")
    .option("--solve", "accept tasks for solve, and run their commands in the sandbox")
    .option("--max-requests <n>", "the most requests for one run or study", decimal)
    .option("--max-tokens <n>", "the most tokens for one run or study", decimal)
    .option("--max-cost <usd>", "the most cost for one run or study", decimal);
}

/** A second signal finds no listener, and ends the process at once. */
async function waitForStopSignal(): Promise<void> {
  const heard = new AbortController();
  await Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name, heard)));
  heard.abort();
}

export function addServe(root: Command): void {
  withJson(withOfferFlags(root.command("serve")))
    .description("serve the web UI and the HTTP API")
    .option("--port <n>", "the port; 0 picks a free one", decimal, DEFAULT_PORT)
    .option("--host <address>", "the address to listen on; any but loopback needs DISSENSUS_TOKENS", "127.0.0.1")
    .option("--url <address>", "the address at which people reach it, as through a proxy")
    .action(async (flags: ServeOptions & Printing) => {
      const { serve } = await import("../server/serve.js");
      const { url, models, queued, close } = await serve({ ...flags, tokens: process.env.DISSENSUS_TOKENS });
      const stopped = waitForStopSignal();
      const onward = queued
        ? "Runs wait in the queue until a `dissensus worker` plays them."
        : "Ctrl-C stops it; runs go on when it next starts.";
      print(flags, { url, models }, [`Dissensus is at ${url}`, `Models: ${models.join(", ")}. ${onward}`]);
      await stopped;
      await close();
    });

  root
    .command("worker")
    .description("play the runs that servers queue in the database at DISSENSUS_DATABASE_URL")
    .option("--runs <n>", "how many runs it plays at once", decimal, DEFAULT_RUNS)
    .action(async (flags: WorkerOptions) => {
      const stopped = waitForStopSignal();
      await (await import("../app/team/worker.js")).work(flags, stopped);
    });

  withOfferFlags(root.command("mcp"))
    .description("serve the Model Context Protocol on standard input and output")
    .action(async (flags: ServiceOptions) => {
      const { serveMcp } = await import("../server/mcp.js");
      const close = await serveMcp(flags);
      await Promise.race([waitForStopSignal(), once(process.stdin, "end")]);
      await close();
    });
}
