import type { Snapshot } from "../../../core/sandbox.js";
import { cutMiddle } from "../rules/test-results.js";
import type { Workbench } from "../workbench/workbench.js";
import type { SwarmMove } from "./move.js";

const MOST_MATCHES = 40;
const LARGEST_SEARCHED = 500_000;

async function searchFiles({ files, sent }: Workbench, snapshot: Snapshot, typed: string): Promise<string> {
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

export const searchMove: SwarmMove = {
  usage: "SEARCH exact text to find in every file",
  argument: "text",
  needs: "search",
  adds: "answers",
  async apply({ bench, snapshot, answers, longestAnswer }, { argument }) {
    answers.push(cutMiddle(await searchFiles(bench, snapshot, argument), longestAnswer));
  },
};
