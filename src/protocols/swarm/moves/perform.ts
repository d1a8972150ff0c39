import { inside, type Snapshot } from "../../../core/sandbox.js";
import { findPaths } from "../rules/protection.js";
import { getBrief } from "../rules/state.js";
import { cutMiddle } from "../rules/test-results.js";
import { toCodeBlock } from "../workbench/code-block.js";
import type { SourceFile } from "../workbench/relevant-files.js";
import type { Workbench } from "../workbench/workbench.js";
import { saysItChanges } from "./command-intent.js";
import { keepEndings } from "./line-endings.js";
import type { ToolAction } from "./reply.js";

/** What a reply's actions did to a snapshot. */
export interface Done {
  readonly snapshot: Snapshot;
  /** What the tools answered. */
  readonly seen: readonly string[];
  /** Why an action could not be carried out. None of the reply's changes then stand. */
  readonly fault?: string;
}

const MOST_ACTIONS = 40;
const MOST_MATCHES = 40;
const LARGEST_SEARCHED = 500_000;

const GRANTED_BY: Partial<Record<ToolAction["tool"], string>> = { run: "shell", keep: "shell", search: "search" };

async function read({ files, sent }: Workbench, snapshot: Snapshot, argument: string, room: number): Promise<string> {
  const [, typed = argument, from = "1", to] = /^(.+?)[\s:]+(\d+)(?:-(\d+))?$/.exec(argument) ?? [];
  const path = inside(typed);
  const text = path === null ? null : await files.read(snapshot, path);
  if (text === null) {
    const prefix = path === null ? "" : `${path}/`;
    const under =
      /^\.\/?$/.test(typed) || path ? (await files.list(snapshot)).filter((each) => each.path.startsWith(prefix)) : [];
    if (under.length === 0) return `${typed} is not in the workspace, is not UTF-8 text, or is kept from you.`;
    return cutMiddle(under.map((each) => each.path).join("\n"), room);
  }
  sent.add(path ?? typed);
  const lines = text.split(/\r?\n/);
  const wanted = lines.slice(Math.max(0, Number(from) - 1), to === undefined ? undefined : Number(to)).join("\n");
  const shown = wanted.slice(0, room);
  const next = Number(from) + shown.split("\n").length - 1;
  const more = shown === wanted ? "" : `\nIt has ${lines.length} lines. For more: READ ${path} ${next}-${lines.length}`;
  return `${path}:\n${toCodeBlock(shown)}${more}`;
}

async function search({ files, sent }: Workbench, snapshot: Snapshot, typed: string): Promise<string> {
  const words = /^(["'])(.+)\1$/.exec(typed)?.[2] ?? typed;
  const matches: string[] = [];
  for (const { path, bytes } of await files.list(snapshot)) {
    const text = bytes > LARGEST_SEARCHED ? null : await files.read(snapshot, path);
    for (const [at, line] of text?.includes(words) ? text.split("\n").entries() : []) {
      if (!line.includes(words)) continue;
      if (matches.push(`${path}:${at + 1}: ${line.trim().slice(0, 200)}`) <= MOST_MATCHES) sent.add(path);
    }
  }
  const more = matches.length > MOST_MATCHES ? [`… and ${matches.length - MOST_MATCHES} more.`] : [];
  return [`Lines with ${JSON.stringify(words)}: ${matches.length}.`, ...matches.slice(0, MOST_MATCHES), ...more].join(
    "\n",
  );
}

/** The new text of a file, or why the action cannot be carried out. `isSeen` says that the model could see all of it. */
function rewritten(
  action: Extract<ToolAction, { path: string }>,
  old: string | null,
  isSeen: boolean,
): { text: string } | { fault: string } {
  if (action.tool === "write") {
    if (!isSeen)
      return { fault: `${action.path} is too long to be shown to you whole, so it cannot be overwritten. Use EDIT.` };
    // A block's last newline is its fence's, which matters where the file ends in a blank line.
    const endsBlank = action.text.endsWith("\n") && /\n\r?\n$/.test(old ?? "");
    return { text: keepEndings(old, endsBlank ? `${action.text}\n` : action.text) };
  }
  if (old === null) return { fault: `${action.path} is not in the workspace, or is not UTF-8 text.` };
  const parts = old.replaceAll("\r\n", "\n").split(action.old);
  if (parts.length === 2 && action.old !== "") return { text: keepEndings(old, parts.join(action.text)) };
  const count = Math.max(0, parts.length - 1);
  return {
    fault: `The first block of an EDIT must match exactly one place in ${action.path}, and it matches ${count}.`,
  };
}

/** What a command left: the files with the changes that its line asked for, and the files with all that it wrote. */
async function runCommand(
  bench: Workbench,
  before: Snapshot,
  line: string,
  isMeant: (path: string) => boolean,
  room: number,
): Promise<{ meant: Snapshot; written: Snapshot; answer: string }> {
  const { files, sent } = bench;
  const { status, output, snapshot: written } = await bench.run("shell", line, before, "changes");
  const changed = await files.changed(before, written);
  const dropped = changed.filter((path) => !isMeant(path));
  for (const path of output === "" ? [] : findPaths(line))
    if ((await files.read(before, path)) !== null) sent.add(path);
  const note = `\nIt also changed ${cutMiddle(dropped.join(", "), 300)}. That is thrown away, unless KEEP path follows the RUN in one reply.`;
  return {
    meant: await files.take(before, written, changed.filter(isMeant)),
    written,
    answer: `The command ended with status ${status ?? "none"}.\n${toCodeBlock(cutMiddle(output, room))}${dropped.length > 0 ? note : ""}`,
  };
}

/** Carries out actions in order. `room` is how many characters all of their answers may take. */
export async function perform(
  bench: Workbench,
  start: Snapshot,
  actions: readonly ToolAction[],
  shown: readonly SourceFile[],
  room: number,
): Promise<Done> {
  const { files } = bench;
  const granted = getBrief(bench.view).team.tools.executor ?? [];
  const share = room / Math.max(1, actions.filter(({ tool }) => ["read", "search", "run"].includes(tool)).length);
  const seen: string[] = [];
  const refused = (fault: string): Done => ({ snapshot: start, seen, fault });
  if (actions.length > MOST_ACTIONS) return refused(`A reply may hold at most ${MOST_ACTIONS} actions.`);
  const lines = actions.flatMap((action) => (action.tool === "run" ? action.argument : []));
  let snapshot = start;
  let lastRun: { before: Snapshot; written: Snapshot } | undefined;
  // Edits in a row are stored together, so that each mask means what it did when the model read the file.
  const edits = new Map<string, string | null>();

  async function storeEdits(): Promise<string | undefined> {
    if (edits.size === 0) return undefined;
    const edited = await files.write(snapshot, edits);
    const lost = (await files.changed(snapshot, edited)).find((path) => !edits.has(path));
    snapshot = edited;
    edits.clear();
    return lost && `A file and a folder cannot have one name, and ${lost} is in the way.`;
  }

  for (const action of actions) {
    const { tool } = action;
    const argument = "argument" in action ? action.argument : action.path;
    const needed = GRANTED_BY[tool];
    if (needed && !granted.includes(needed)) return refused(`You do not have the tool ${tool.toUpperCase()}.`);
    const clash = "path" in action || tool === "delete" ? undefined : await storeEdits();
    if (clash) return refused(clash);
    if (tool === "read") seen.push(await read(bench, snapshot, argument, Math.floor(share)));
    else if (tool === "search") seen.push(cutMiddle(await search(bench, snapshot, argument), share));
    else if (tool === "run") {
      if (argument.includes("\0") || argument.length > 20_000) return refused("That is not a command that can be run.");
      const { meant, written, answer } = await runCommand(
        bench,
        snapshot,
        argument,
        saysItChanges(argument, lines),
        share,
      );
      lastRun = { before: snapshot, written };
      snapshot = meant;
      seen.push(answer);
    } else if (tool !== "ask" && tool !== "plan") {
      const path = inside(argument);
      if (path === null) return refused(`${argument} is outside the workspace.`);
      if ("path" in action) {
        const stored = await files.read(snapshot, path);
        const isSeen = (stored?.length ?? 0) <= room || shown.some((source) => source.path === path);
        const change = rewritten(action, edits.get(path) ?? stored, isSeen);
        if ("fault" in change) return refused(change.fault);
        edits.set(path, change.text);
      } else if (tool === "delete") edits.set(path, null);
      else if (!lastRun) return refused("KEEP must follow a RUN in the same reply.");
      else {
        const changed = await files.changed(lastRun.before, lastRun.written);
        const kept = changed.filter((each) => each === path || each.startsWith(`${path}/`));
        snapshot = await files.take(snapshot, lastRun.written, kept);
      }
    }
  }
  const clash = await storeEdits();
  return clash ? refused(clash) : { snapshot, seen };
}
