import { inside, type Snapshot } from "../../../core/sandbox.js";
import { cutMiddle } from "../rules/test-results.js";
import { toCodeBlock } from "../workbench/code-block.js";
import type { Workbench } from "../workbench/workbench.js";
import type { SwarmMove } from "./move.js";

async function readPath(
  { files, sent }: Workbench,
  snapshot: Snapshot,
  argument: string,
  room: number,
): Promise<string> {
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

export const readMove: SwarmMove = {
  usage: "READ path (or READ path 10-60; a folder is listed)",
  argument: "text",
  adds: "answers",
  async apply({ bench, snapshot, answers, longestAnswer }, { argument }) {
    answers.push(await readPath(bench, snapshot, argument, Math.floor(longestAnswer)));
  },
};
