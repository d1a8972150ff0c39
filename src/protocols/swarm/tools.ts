import { inside, type Snapshot } from "../../core/sandbox.js";
import { type Action, fenced } from "./actions.js";
import type { Bench } from "./bench.js";
import { bounded } from "./reading.js";
import { briefOf } from "./state.js";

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

const GRANTED_BY: Partial<Record<Action["tool"], string>> = { run: "shell", search: "search" };

/** Models write plain newlines and no byte order mark. The file keeps its own. */
function inFormOf(old: string | null, text: string): string {
  const whole = text === "" || text.endsWith("\n") || (old && !old.endsWith("\n")) ? text : `${text}\n`;
  const mark = old?.startsWith("\uFEFF") && !whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + (old?.includes("\r\n") ? whole.replaceAll("\n", "\r\n") : whole);
}

async function read({ files }: Bench, snapshot: Snapshot, argument: string, room: number): Promise<string> {
  const [, typed = argument, from = "1", to] = /^(.+?)[\s:]+(\d+)(?:-(\d+))?$/.exec(argument) ?? [];
  const path = inside(typed);
  const text = path === null ? null : await files.read(snapshot, path);
  if (text === null) {
    const prefix = path === null ? "" : `${path}/`;
    const under =
      /^\.\/?$/.test(typed) || path ? (await files.list(snapshot)).filter((each) => each.path.startsWith(prefix)) : [];
    if (under.length === 0) return `There is no text file ${typed} in the workspace.`;
    return bounded(under.map((each) => each.path).join("\n"), room);
  }
  const lines = text.split(/\r?\n/);
  const wanted = lines.slice(Math.max(0, Number(from) - 1), to === undefined ? undefined : Number(to)).join("\n");
  const shown = wanted.slice(0, room);
  const next = Number(from) + shown.split("\n").length - 1;
  const more = shown === wanted ? "" : `\nIt has ${lines.length} lines. For more: READ ${path} ${next}-${lines.length}`;
  return `${path}:\n${fenced(shown)}${more}`;
}

async function search({ files }: Bench, snapshot: Snapshot, typed: string): Promise<string> {
  const words = /^(["'])(.+)\1$/.exec(typed)?.[2] ?? typed;
  const matches: string[] = [];
  for (const { path, bytes } of await files.list(snapshot)) {
    const text = bytes > LARGEST_SEARCHED ? null : await files.read(snapshot, path);
    for (const [at, line] of text?.includes(words) ? text.split("\n").entries() : []) {
      if (line.includes(words)) matches.push(`${path}:${at + 1}: ${line.trim().slice(0, 200)}`);
    }
  }
  const more = matches.length > MOST_MATCHES ? [`… and ${matches.length - MOST_MATCHES} more.`] : [];
  return [`Lines with ${JSON.stringify(words)}: ${matches.length}.`, ...matches.slice(0, MOST_MATCHES), ...more].join(
    "\n",
  );
}

/** The new text of a file, null to delete it, or why the action cannot be carried out. */
function rewritten(action: Action, old: string | null): { text: string | null } | { fault: string } {
  if (action.tool === "write") return { text: inFormOf(old, action.text) };
  if (action.tool !== "edit") return { text: null };
  const parts = old?.replaceAll("\r\n", "\n").split(action.old) ?? [];
  if (parts.length === 2 && action.old !== "") return { text: inFormOf(old, parts.join(action.text)) };
  const count = Math.max(0, parts.length - 1);
  return {
    fault: `The first block of an EDIT must match exactly one place in ${action.path}, and it matches ${count}.`,
  };
}

/** Carries out actions in order. `room` is how many characters all of their answers may take. */
export async function perform(bench: Bench, start: Snapshot, actions: readonly Action[], room: number): Promise<Done> {
  const granted = briefOf(bench.view).team.tools.executor ?? [];
  const share = room / Math.max(1, actions.filter(({ tool }) => ["read", "search", "run"].includes(tool)).length);
  const seen: string[] = [];
  const refused = (fault: string): Done => ({ snapshot: start, seen, fault });
  if (actions.length > MOST_ACTIONS) return refused(`A reply may hold at most ${MOST_ACTIONS} actions.`);
  let snapshot = start;
  for (const action of actions) {
    const { tool } = action;
    const argument = "argument" in action ? action.argument : action.path;
    const needed = GRANTED_BY[tool];
    if (needed && !granted.includes(needed)) return refused(`You do not have the tool ${tool.toUpperCase()}.`);
    if (tool === "read") seen.push(await read(bench, snapshot, argument, Math.floor(share)));
    else if (tool === "search") seen.push(bounded(await search(bench, snapshot, argument), share));
    else if (tool === "run") {
      if (argument.includes("\0") || argument.length > 20_000) return refused("That is not a command that can be run.");
      const ran = await bench.run("shell", argument, snapshot, "changes");
      snapshot = ran.snapshot;
      seen.push(`The command ended with status ${ran.status ?? "none"}.\n${fenced(bounded(ran.output, share))}`);
    } else if (tool !== "ask" && tool !== "plan") {
      const path = inside(argument);
      if (path === null) return refused(`${argument} is outside the workspace.`);
      const change = rewritten(action, await bench.files.read(snapshot, path));
      if ("fault" in change) return refused(change.fault);
      snapshot = await bench.files.write(snapshot, new Map([[path, change.text]]));
    }
  }
  return { snapshot, seen };
}
