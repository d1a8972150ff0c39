import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import type { CoachOptions } from "../app/coach/session.js";
import type { RunResult } from "../app/result.js";
import type { StudyResult } from "../app/study/result.js";
import type { Coaching } from "../core/coaching.js";
import type { Watcher } from "../core/watcher.js";
import { type Printing, withAskingFlags, withOut } from "./flags.js";
import { playAndPrint } from "./playing.js";

/** Undefined when the person has had enough. */
async function askTurn({ mistakes, turns }: Coaching): Promise<string | undefined> {
  const noted = [...new Set(mistakes.flatMap(({ leads, turn }) => (leads ? [turn] : [])))];
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => reader.once("close", () => resolve("")));
  try {
    for (let choices = noted.length > 0 ? noted : turns; ; choices = [...turns]) {
      const question = `\nTry again from turn ${choices.join(" or ")}? Type its number, or Enter to stop> `;
      const typed = (await Promise.race([reader.question(question).catch(() => ""), closed])).trim();
      if (typed === "" || turns.includes(typed)) return typed || undefined;
    }
  } finally {
    reader.close();
  }
}

/** Plays and prints. A person at a terminal may then go from their debrief straight into another try. */
export async function playAndRetry(
  flags: Printing,
  play: (signal: AbortSignal, watcher: Watcher) => Promise<RunResult | StudyResult>,
): Promise<void> {
  const result = await playAndPrint(flags, play);
  const [only, ...more] = ("debriefs" in result && result.debriefs) || [];
  const isAsked = process.stdin.isTTY && process.stdout.isTTY && !flags.json && more.length === 0;
  const turn = isAsked && only?.coaching?.turns.length ? await askTurn(only.coaching) : undefined;
  if (turn === undefined) return;
  const { retry } = await import("../app/coach/retry.js");
  await playAndRetry(flags, (signal, watcher) => retry(result.id, { turn, signal }, watcher));
}

export function addCoach(root: Command): void {
  withOut(withAskingFlags(root.command("coach")))
    .description("have the coach go through a finished run that you played; at most 100 requests by default")
    .argument("<id>", "the id of a run, or its first characters")
    .option("--test", "test the better words in forks, on a free model too")
    .action(async (id: string, flags: CoachOptions & Printing) => {
      const { coach } = await import("../app/coach/coach.js");
      await playAndRetry(flags, (signal, watcher) => coach(id, { ...flags, signal }, watcher));
    });
}
