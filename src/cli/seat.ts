import { createInterface } from "node:readline";
import wrapAnsi from "wrap-ansi";
import { DissensusError } from "../core/errors.js";
import {
  formatCueLine,
  formatRoom,
  MEANS,
  PLAN_PARTS,
  type PlanPart,
  type Reading,
  type SeatTurn,
  splitEntry,
} from "../core/person.js";
import type { Screen } from "./display.js";
import { plain } from "./text.js";

export interface TerminalSeat {
  ask(turn: SeatTurn): Promise<Reading | null>;
  close(): void;
}

const WIDEST = 100;
/** How long a reading must have been in view before a key confirms it. */
const MILLISECONDS_TO_SEE = 500;
const HELP_LINES_SHOWN = 3;
const PLANNING =
  "Before your first move, you may write down a plan: /target, /limit and /opening, each with its terms.";

function listCommands({ hint }: SeatTurn): string {
  return `/room shows how things stand, /brief your card, /help what to type${hint ? ", /hint advice" : ""}; /leave pauses.`;
}

async function writePlan({ plan }: SeatTurn, part: PlanPart, text: string): Promise<string[]> {
  if (!plan) return ["No plan can be written now."];
  if (text === "") return [PLANNING];
  return plan({ [part]: text }).catch((error: unknown) => {
    if (error instanceof DissensusError) return [`${error.message} ${error.remedy}`];
    throw error;
  });
}

async function answerCommand(turn: SeatTurn, typed: string): Promise<readonly string[]> {
  const [, name = "", text = ""] = /^\/(\w*):?\s*(.*)$/s.exec(typed) ?? [];
  const command = name.toLowerCase();
  const part = PLAN_PARTS.find((each) => each === command);
  if (part) return writePlan(turn, part, text);
  if (command === "hint" && turn.hint) return [await turn.hint()];
  if (command === "room") return formatRoom(turn);
  if (command === "brief") return turn.brief;
  return [...(command === "help" ? turn.help : []), listCommands(turn)];
}

function formatReadings(readings: readonly Reading[]): string[] {
  const [first] = readings;
  const lettered = readings.map(({ words }, at) => `${String.fromCharCode(97 + at)}) ${words}`);
  if (first?.guessed) return ["Which do you mean?", ...lettered];
  return first?.harmless || readings.length === 1 ? [`Read as: ${first?.words}`] : ["Read as:", ...lettered];
}

function describeChoice(readings: readonly Reading[]): string {
  if (readings[0]?.guessed) return "Type a letter to choose, or type it again";
  return `Enter to confirm${readings.length > 1 ? " a), another letter to choose" : ""}, or type it again`;
}

function shortenHelp({ help }: SeatTurn): readonly string[] {
  return help.length > HELP_LINES_SHOWN + 1 ? [...help.slice(0, HELP_LINES_SHOWN), "/help lists the rest."] : help;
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

  async function ask(turn: SeatTurn): Promise<Reading | null> {
    const { actor } = turn;
    // The first cue shows everything. Later ones show only the menu, since the talk is already on the screen.
    const first = [...turn.brief, "", ...formatRoom(turn), "", listCommands(turn), ...(turn.plan ? [PLANNING] : [])];
    show(
      "",
      ...(seated === actor ? turn.menu.map(formatCueLine) : first),
      "",
      turn.question,
      ...(seated ? [] : shortenHelp(turn)),
    );
    seated = actor;

    let readings: readonly Reading[] = [];
    let kept = "";
    for (;;) {
      const [reading] = readings;
      const shownAt = Date.now();
      const typed = await next(`${reading ? describeChoice(readings) : plain(actor)}> `);
      const command = typed?.toLowerCase() ?? "/leave";
      if (typed === null || ["/leave", "/quit"].includes(command)) return null;
      const confirms = /^y?$/.test(command);
      const picked = confirms ? reading : /^[a-z]$/.test(command) && readings[command.charCodeAt(0) - 97];
      if (picked && confirms && picked.guessed) show("Nothing is chosen yet.");
      // A key that was pressed twice, held down or typed ahead cannot be an answer to what has only just appeared.
      else if (picked && input.isTTY && Date.now() - shownAt < MILLISECONDS_TO_SEE)
        show("\nNot confirmed yet: read it first.");
      else if (picked) return picked;
      else if (command.startsWith("/")) show(...(await answerCommand(turn, typed)));
      else if (command === "" || (reading && command === "n")) {
        readings = [];
        show(
          ...shortenHelp(turn),
          ...(kept ? [`To keep “${kept}” as your words, type ${MEANS} and the move that you mean.`] : []),
        );
      } else {
        const isCorrection = typed.startsWith(MEANS);
        if (!isCorrection) kept = splitEntry(typed).speech;
        const read = await turn.read(isCorrection ? `${kept} ${typed}` : typed);
        readings = typeof read === "string" ? [] : read;
        show(...(typeof read === "string" ? [read] : formatReadings(read)));
        if (readings[0]?.harmless) return readings[0];
      }
    }
  }

  return { ask, close: () => reader?.close() };
}
