import type { RunResult } from "../app/result.js";
import type { StudyResult } from "../app/study/result.js";
import type { Watcher } from "../core/watcher.js";
import type { Printing } from "./flags.js";
import { EXIT, printResult } from "./print.js";
import { openQuestions } from "./questions.js";
import { plainLines } from "./text.js";

/** Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MILLISECONDS = 300;
const EXITS = { finished: EXIT.done, failed: EXIT.failed, paused: EXIT.paused, running: EXIT.paused };

/** Shows a run or a study live, pauses it on Ctrl-C or SIGTERM, prints its result and sets the exit status. */
export function playAndPrint<Result extends RunResult | StudyResult>(
  flags: Printing,
  play: (signal: AbortSignal, watcher: Watcher) => Promise<Result>,
): Promise<Result> {
  return playLive(flags, play, printResult);
}

/** The same for any work that is stored as a run, and prints its result in its own way. */
export async function playLive<Result extends Pick<RunResult, "status" | "pause" | "failure">>(
  flags: Printing,
  play: (signal: AbortSignal, watcher: Watcher) => Promise<Result>,
  show: (result: Result, flags: Printing) => void,
): Promise<Result> {
  // Imported here, so that help and usage errors come at once.
  const [{ openDisplay }, { openSeat }] = await Promise.all([import("./display.js"), import("./seat.js")]);
  const display = openDisplay(process.stderr);
  const controller = new AbortController();
  let interruptedAt: number | undefined;

  function interrupt(): void {
    if (interruptedAt === undefined) {
      interruptedAt = Date.now();
      display.event([{ kind: "note", text: "Pausing. Press Ctrl-C again to quit at once." }], "Pausing");
      controller.abort();
    } else if (Date.now() - interruptedAt > ECHO_MILLISECONDS) {
      display.close();
      process.exit(EXIT.quit);
    }
  }

  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const seat = openSeat(process.stdin, process.stderr, controller.signal);
  const questions = openQuestions(process.stdin, process.stderr, controller.signal);
  const watcher: Watcher = {
    ...display,
    question: (...asked) => display.aside(() => questions.ask(...asked)),
    ask: (turn) => display.aside(() => seat.ask(turn)),
  };
  const result = await play(controller.signal, watcher)
    .finally(display.close)
    .finally(seat.close)
    .finally(questions.close);
  process.stderr.write("\n");
  const stop = result.failure ?? (flags.json ? result.pause : undefined);
  if (stop) process.stderr.write(plainLines([...stop.reason.split("\n"), stop.remedy]));
  show(result, flags);
  process.exitCode = EXITS[result.status];
  // A task that ends unverified has failed, whichever command played it.
  if ((result as { outcome?: { verified?: unknown } }).outcome?.verified === false) process.exitCode = EXIT.failed;
  return result;
}
