import type { Command } from "commander";

export interface Printing {
  readonly json?: boolean;
}

/** Anything but plain decimal digits becomes NaN, which the use case refuses with an example. */
export function decimal(text: string): number {
  return /^(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : Number.NaN;
}

/** Takes `a,b`, and the flag given again. */
export function names(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

function limit(text: string): number {
  return text.trim() === "none" ? Infinity : decimal(text);
}

export function withJson(command: Command): Command {
  return command.option("--json", "print the result, or the error, as JSON");
}

export function withOut(command: Command): Command {
  return command.option("--out <dir>", "the folder for the deliverables");
}

function withModelFlags(command: Command): Command {
  const named = command
    .option(
      "--model <name>",
      "local (the default), local:<source>, openai:<id>, anthropic:<id>, google:<id>, ollama:<id>, " +
        "openai-compatible:<id>, or none for a baseline",
    )
    .option("--base-url <url>", "the address of the model's server");
  return withTuningFlags(named);
}

export function withTuningFlags(command: Command): Command {
  return command
    .option("--window <tokens>", "the model's context window, where it cannot be learned or should differ", decimal)
    .option(
      "--effort <level>",
      "how hard a reasoning model thinks: none, low, medium or high (by default, as each task needs)",
    );
}

/** The flags of every command that plays a run, or checks one. */
export function withPlayFlags(command: Command): Command {
  return withAskingFlags(withOut(command));
}

/** The flags of every command that may call a model. */
export function withAskingFlags(command: Command): Command {
  return withJson(withModelFlags(command))
    .option("--seed <n>", "the seed of every random choice (1 for a new run)", decimal)
    .option("--max-requests <n>", "pause before the run's requests pass this total, or none", limit)
    .option("--max-tokens <n>", "pause before the run's tokens pass this total, or none", limit)
    .option("--max-cost <usd>", "pause before the run's cost passes this total, or none", limit);
}

export function withEscalation(command: Command, policies = "review (pause, the default), flag or replace"): Command {
  return command.option("--escalation <policy>", `for needlessly severe orders and moves: ${policies}`);
}

/** The flag may be given again. Commas do not separate, since names and cards hold them. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
