import { diffArrays } from "diff";

/** Past so many changed lines, comparing is slow, and the file counts as written anew. */
const MOST_COMPARED = 4000;

function toLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/**
 * Models write plain newlines and no byte order mark. A file keeps its mark, each unchanged line its own ending, and
 * a new line takes the ending of the one that it replaces or follows.
 */
export function keepEndings(old: string | null, text: string): string {
  const whole = text === "" || text.endsWith("\n") || (old && !old.endsWith("\n")) ? text : `${text}\n`;
  const marked = old?.startsWith("\uFEFF") && !whole.startsWith("\uFEFF") ? `\uFEFF${whole}` : whole;
  if (!old?.includes("\r\n")) return marked;

  const [before, after] = [toLines(old), toLines(marked)];
  const endings = before.flatMap((line) => /\r?\n$/.exec(line) ?? []);
  const plain = before.map((line) => line.replace(/\r\n$/, "\n"));
  const parts = diffArrays(plain, after, { maxEditLength: MOST_COMPARED }) ?? [
    { added: true, removed: false, value: after },
  ];
  let [passed, replaced] = [0, 0];
  const lines = parts.flatMap(({ added, removed, value }) => {
    const first = added ? passed - Math.max(1, replaced) : passed;
    if (!added) passed += value.length;
    replaced = removed ? value.length : 0;
    const endingAt = (at: number): string =>
      endings[Math.max(0, Math.min(first + at, passed - 1, endings.length - 1))] ?? "\n";
    return removed ? [] : value.map((line, at) => line.replace(/\n$/, endingAt(at)));
  });
  return lines.join("");
}
