import type { ChildProcess } from "node:child_process";
import { once } from "node:events";

const CHARACTERS_KEPT = 4000;
const LINES_SHOWN = 8;

/** Waits for a process to end. Gives nothing if it succeeded, and otherwise the end of what it said. */
export async function awaitFailure(child: ChildProcess): Promise<string | undefined> {
  let said = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(-CHARACTERS_KEPT);
  });
  const [status, signal] = await once(child, "close");
  if (status === 0) return undefined;
  if (signal === "SIGKILL") return "It was killed, perhaps for lack of memory.";
  return said.trim().split("\n").slice(-LINES_SHOWN).join("\n") || `It ended with ${signal ?? `status ${status}`}.`;
}
