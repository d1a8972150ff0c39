import { formatPatch, OMIT_HEADERS, structuredPatch } from "diff";
import { writeBinaryPatch } from "./binary-patch.js";
import { addSingleLines, isCredentialFile } from "./credentials.js";
import type { Masks } from "./masks.js";
import { MOST_LINES_CHANGED } from "./merge.js";
import { type FileChange, getText, type TreeEntry, type Trees } from "./trees.js";

const MODES = { file: "100644", program: "100755", link: "120000", folder: "040000" };

function quote(name: string): string {
  const escaped = (sign: string): string =>
    [...Buffer.from(sign)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return /[\s"\\\p{Cc}]/u.test(name) ? `"${name.replace(/["\\\p{Cc}]/gu, escaped)}"` : name;
}

function writeHunks(old: string, now: string): string {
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

/** One file's part of a patch. It is a rename where the paths differ. */
interface PatchSection extends FileChange {
  readonly oldPath: string;
}

/**
 * A deleted file and a new one are a rename if they are equal or share a credential. The patch then need not spell out
 * what moved.
 */
export function pairRenames(masks: Masks, changes: readonly FileChange[]): PatchSection[] {
  const gone = new Set(changes.filter(({ before, after }) => !after && before?.kind !== "link"));
  const renamed = new Set<FileChange>();
  const sections = changes.map((change): PatchSection => {
    const { path, before, after } = change;
    const candidates = before || !after?.bytes || after.kind === "link" ? [] : [...gone];
    const shares = (entry?: TreeEntry): boolean =>
      masks.listCredentials(after).some((value) => masks.listCredentials(entry).includes(value));
    const source =
      candidates.find((each) => each.before?.hash === after?.hash) ?? candidates.find((each) => shares(each.before));
    if (!source) return { ...change, oldPath: path };
    gone.delete(source);
    renamed.add(source);
    return { path, oldPath: source.path, before: source.before, after };
  });
  return sections.filter((_, at) => !renamed.has(changes[at] as FileChange));
}

/** Git takes a change between a link and a file as a deletion and a new file. */
function splitLinks(section: PatchSection): PatchSection[] {
  const { before, after, ...paths } = section;
  const isRetyped = before && after && (before.kind === "link") !== (after.kind === "link");
  return isRetyped
    ? [
        { ...paths, before },
        { ...paths, after },
      ]
    : [section];
}

function writeHeader({ path, oldPath, before, after }: PatchSection, prefix: string): string {
  return [
    `diff --git ${quote(`a/${prefix}${oldPath}`)} ${quote(`b/${prefix}${path}`)}\n`,
    after && !before && `new file mode ${MODES[after.kind]}\n`,
    before && !after && `deleted file mode ${MODES[before.kind]}\n`,
    before && after && before.kind !== after.kind && `old mode ${MODES[before.kind]}\nnew mode ${MODES[after.kind]}\n`,
    oldPath !== path && `rename from ${quote(prefix + oldPath)}\nrename to ${quote(prefix + path)}\n`,
  ]
    .filter(Boolean)
    .join("");
}

/** The changed lines, with each side as `read` gives it. Null if either is not text. */
function writeBody(trees: Trees, section: PatchSection, prefix: string, read: Masks["show"]): string | null {
  const { path, oldPath, before, after } = section;
  if (before?.hash === after?.hash || !(before?.bytes || after?.bytes)) return "";
  const content = (name: string, entry?: TreeEntry): string | null =>
    !entry ? "" : entry.kind === "link" ? trees.objects.get(entry.hash).toString() : read(name, entry);
  const [old, now] = [content(oldPath, before), content(path, after)];
  if (old === null || now === null) return null;
  const [from, to] = [
    before ? quote(`a/${prefix}${oldPath}`) : "/dev/null",
    after ? quote(`b/${prefix}${path}`) : "/dev/null",
  ];
  return `--- ${from}\n+++ ${to}\n${writeHunks(old, now)}`;
}

export function diff(masks: Masks, trees: Trees, changes: readonly FileChange[]): string {
  return pairRenames(masks, changes)
    .flatMap(splitLinks)
    .map((section) => writeHeader(section, "") + (writeBody(trees, section, "", masks.show) ?? "It cannot be shown.\n"))
    .join("");
}

/** Where the lines of a text patch would hold a credential, they are a masked comment above a binary patch. */
export function patch(masks: Masks, trees: Trees, changes: readonly FileChange[], prefix: string): string {
  function write(section: PatchSection): string {
    const { path, before, after } = section;
    const credentials = masks.listCredentials(before);
    const lines =
      isCredentialFile(path) && before ? null : writeBody(trees, section, prefix, (_, entry) => getText(trees, entry));
    if (lines !== null && !addSingleLines(credentials).some((value) => lines.includes(value)))
      return writeHeader(section, prefix) + lines;
    const masked = writeBody(trees, section, prefix, masks.show);
    const comment = masked ? `${path} holds a credential, so its change is in binary form. It is:\n${masked}` : "";
    const [old, now] = [before, after].map((entry) => entry && trees.objects.get(entry.hash));
    const commented = comment.replace(/[^\n]*\n/g, "# $&");
    return commented + writeHeader(section, prefix) + writeBinaryPatch(old, now, credentials);
  }
  return pairRenames(masks, changes).flatMap(splitLinks).map(write).join("");
}
