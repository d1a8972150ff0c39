import { createInterface } from "node:readline";
import type { Watcher } from "../core/watcher.js";
import type { Screen } from "./display.js";
import { plainLines } from "./text.js";

interface TerminalQuestions {
  readonly ask: NonNullable<Watcher["question"]>;
  close(): void;
}

/** Asks at a terminal, or reads a line for each answer from a pipe. An empty line or the end of the input gives null. */
export function openQuestions(input: NodeJS.ReadableStream, screen: Screen, signal: AbortSignal): TerminalQuestions {
  let reader: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    async ask({ text, assumption }, number, total) {
      reader ??= createInterface({ input, terminal: false, signal });
      lines ??= reader[Symbol.asyncIterator]();
      screen.write(`${plainLines(["", `${number} of ${total}. ${text}`, `Enter alone assumes: ${assumption}`])}> `);
      const { value, done } = await lines.next();
      if (done || !screen.isTTY) screen.write("\n");
      return done ? null : value.trim() || null;
    },
    close: () => reader?.close(),
  };
}
