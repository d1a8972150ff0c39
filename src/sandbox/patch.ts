import { formatPatch, OMIT_HEADERS, structuredPatch } from "diff";
import type { Snapshot } from "../core/sandbox.js";
import { MOST_LINES_CHANGED } from "./merge.js";
import { type Change, type Entry, type Trees, textOf } from "./trees.js";

const MODES = { file: "100644", program: "100755", link: "120000", folder: "040000" };

function named(side: "a" | "b", path: string): string {
  const escaped = (sign: string): string =>
    [...Buffer.from(sign)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const name = `${side}/${path}`;
  return /[\s"\\\p{Cc}]/u.test(name) ? `"${name.replace(/["\\\p{Cc}]/gu, escaped)}"` : name;
}

function hunks(old: string, now: string): string {
  const patch = structuredPatch("", "", old, now, "", "", { context: 3, maxEditLength: MOST_LINES_CHANGED });
  if (patch) return formatPatch(patch, OMIT_HEADERS);
  const side = (text: string, sign: string): [string, string] => {
    const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const end = text === "" || text.endsWith("\n") ? "" : "\n\\ No newline at end of file\n";
    return [`${sign}${Math.min(1, lines.length)},${lines.length}`, lines.map((line) => sign + line).join("") + end];
  };
  const [[from, removed], [to, added]] = [side(old, "-"), side(now, "+")];
  return `@@ ${from} ${to} @@\n${removed}${added}`;
}

function patchOf(trees: Trees, { path, before, after }: Change): string {
  if (before && after && (before.kind === "link") !== (after.kind === "link")) {
    return patchOf(trees, { path, before }) + patchOf(trees, { path, after });
  }
  const content = (entry?: Entry): string | null =>
    !entry ? "" : entry.kind === "link" ? trees.objects.get(entry.hash).toString() : textOf(trees, entry);
  const [old, now] = [content(before), content(after)];
  const [from, to] = [before ? named("a", path) : "/dev/null", after ? named("b", path) : "/dev/null"];
  const head = [
    `diff --git ${named("a", path)} ${named("b", path)}`,
    ...(after && !before ? [`new file mode ${MODES[after.kind]}`] : []),
    ...(before && !after ? [`deleted file mode ${MODES[before.kind]}`] : []),
    ...(before && after && before.kind !== after.kind
      ? [`old mode ${MODES[before.kind]}`, `new mode ${MODES[after.kind]}`]
      : []),
  ].join("\n");
  if (before?.hash === after?.hash || (old === "" && now === "")) return `${head}\n`;
  if (old === null || now === null) return `${head}\nBinary files ${from} and ${to} differ\n`;
  return `${head}\n--- ${from}\n+++ ${to}\n${hunks(old, now)}`;
}

export function patch(trees: Trees, from: Snapshot, to: Snapshot): string {
  return trees
    .changes(from, to)
    .map((change) => patchOf(trees, change))
    .join("");
}
