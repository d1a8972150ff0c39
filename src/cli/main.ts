#!/usr/bin/env node
import { CommanderError } from "commander";
import { DissensusError } from "../core/errors.js";
import { EXIT } from "./print.js";
import { program } from "./program.js";
import { plainLines, toJsonLine } from "./text.js";

const LINGER_MILLISECONDS = 1000;

function explainError(error: unknown): DissensusError {
  if (error instanceof DissensusError) return error;
  if (error instanceof CommanderError) {
    const message = error.code === "commander.help" ? "No command was given." : error.message;
    const sentence = message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
    return new DissensusError("input.usage", sentence, "Add --help to see the commands and their flags.");
  }
  const message = error instanceof Error ? error.message : String(error);
  return new DissensusError("internal", message, "This is a bug: please report it. DISSENSUS_DEBUG=1 shows where.");
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const { code, message, remedy } = explainError(error);
  process.stderr.write(plainLines([...message.split("\n"), remedy]));
  if (process.env.DISSENSUS_DEBUG) console.error(error);
  // Reads the raw arguments, because parsing them may be what failed.
  if (process.argv.includes("--json")) process.stdout.write(toJsonLine({ error: { code, message, remedy } }));
  process.exitCode = code.startsWith("input.") ? EXIT.badInput : EXIT.failed;
}

/**
 * Ending naturally lets SQLite merge its write-ahead log, so an exit is forced only if work such as a download lingers.
 */
async function exit(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write("", done));
  setTimeout(() => process.exit(), LINGER_MILLISECONDS).unref();
}

// A reader that has gone away, such as `head`, is no reason to stop a run or to complain.
process.stderr.on("error", () => {});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || process.exitCode === EXIT.failed) return;
  process.exitCode = EXIT.failed;
  process.stderr.write(plainLines([`The result could not be printed: ${error.message}.`]));
});
process.on("uncaughtException", (error) => {
  fail(error);
  void exit();
});

await program().parseAsync().catch(fail);
await exit();
