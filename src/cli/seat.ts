import { createInterface } from "node:readline";
import wrapAnsi from "wrap-ansi";
import { formatCueLine, formatRoom, type Reading, type SeatTurn } from "../core/person.js";
import type { Screen } from "./display.js";
import { plain } from "./text.js";

export interface TerminalSeat {
  ask(turn: SeatTurn): Promise<Reading | null>;
  close(): void;
}

const WIDEST = 100;
/** How long a reading must have been in view before a key confirms it. */
const MILLISECONDS_TO_SEE = 500;
const COMMANDS = "/room shows how things stand, /brief your card, /help what to type; /leave pauses.";

function formatReadings(readings: readonly Reading[]): string[] {
  const lettered = readings.map(({ words }, at) => `${String.fromCharCode(97 + at)}) ${words}`);
  if (readings[0]?.guessed) return ["Which do you mean?", ...lettered];
  return [`Read as: ${readings[0]?.words}`, ...lettered.slice(1).map((line) => `or ${line}`)];
}

/** A person at a terminal, or their lines in a pipe. The end of the input, like an interruption, is leaving. */
export function openSeat(
  input: NodeJS.ReadableStream & { isTTY?: boolean },
  screen: Screen,
  signal: AbortSignal,
): TerminalSeat {
  let reader: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string> | undefined;
  let seated: string | undefined;

  function show(...all: readonly string[]): void {
    const width = screen.isTTY ? Math.min(screen.columns || 80, WIDEST) - 1 : Number.POSITIVE_INFINITY;
    screen.write(`${all.map((line) => wrapAnsi(plain(line), width, { hard: true })).join("\n")}\n`);
  }

  async function next(prompt: string): Promise<string | null> {
    if (signal.aborted) return null;
    reader ??= createInterface({ input, terminal: false, signal });
    lines ??= reader[Symbol.asyncIterator]();
    screen.write(prompt);
    const { value, done } = await lines.next();
    if (done || !screen.isTTY) screen.write("\n");
    return done ? null : value.trim();
  }

  async function ask(cue: SeatTurn): Promise<Reading | null> {
    const { actor } = cue;
    const pages = new Map([
      ["/room", formatRoom(cue)],
      ["/brief", cue.brief],
      ["/help", [...cue.help, COMMANDS]],
    ]);
    // The first cue shows everything. Later ones show only the menu, since the talk is already on the screen.
    show(
      "",
      ...(seated === actor ? cue.menu.map(formatCueLine) : [...cue.brief, "", ...formatRoom(cue), "", COMMANDS]),
      "",
      cue.question,
      ...(seated ? [] : cue.help),
    );
    seated = actor;

    let readings: readonly Reading[] = [];
    for (;;) {
      const [first] = readings;
      const confirm = first?.guessed
        ? "Type a letter to choose, or type it again"
        : "Enter to confirm, or type it again";
      const shownAt = Date.now();
      const typed = await next(`${first ? confirm : plain(actor)}> `);
      const command = typed?.toLowerCase() ?? "/leave";
      if (typed === null || ["/leave", "/quit"].includes(command)) return null;
      const confirms = /^y?$/.test(command);
      const picked = confirms ? first : /^[a-z]$/.test(command) && readings[command.charCodeAt(0) - 97];
      if (picked && confirms && picked.guessed) show("Nothing is chosen yet.");
      // A key that was pressed twice, held down or typed ahead cannot be an answer to what has only just appeared.
      else if (picked && input.isTTY && Date.now() - shownAt < MILLISECONDS_TO_SEE)
        show("\nNot confirmed yet: read it first.");
      else if (picked) return picked;
      else if (command.startsWith("/")) show(...(pages.get(command) ?? [COMMANDS]));
      else if (command === "" || (first && command === "n")) {
        readings = [];
        show(...cue.help);
      } else {
        const read = await cue.read(typed);
        readings = typeof read === "string" ? [] : read;
        show(...(typeof read === "string" ? [read] : formatReadings(read)));
        if (readings[0]?.harmless) return readings[0];
      }
    }
  }

  return { ask, close: () => reader?.close() };
}
