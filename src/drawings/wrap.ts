import { eastAsianWidth } from "get-east-asian-width";

export interface TextBox {
  readonly width: number;
  readonly fontSize: number;
  readonly lines: number;
}

export interface Wrapped {
  readonly lines: readonly string[];
  /** The text did not fit, and its last line ends in an ellipsis. */
  readonly cut: boolean;
}

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
/** A line may end after a space or a hyphen, or between the characters of Chinese and Japanese. */
const BREAK = /(?<=[ -])|(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;

/** SVG cannot measure text, so widths are estimated in ems, on the wide side for common serif faces. */
function estimateEms(character: string): number {
  if (eastAsianWidth(character.codePointAt(0) ?? 0) === 2) return 1.02;
  if (/\p{M}/u.test(character)) return 0;
  if (/[ ijlft.,:;!'’()-]/.test(character)) return 0.31;
  if (/[mwMW@%—]/.test(character)) return 0.92;
  if (/\p{Lu}/u.test(character)) return 0.72;
  return /[a-z]/.test(character) ? 0.52 : 0.6;
}

export function measureWidth(text: string, fontSize: number): number {
  return [...text].reduce((sum, character) => sum + estimateEms(character), 0) * fontSize;
}

function splitCharacters(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** As many whole sentences as fit; only a first sentence that is too long by itself is cut. */
export function wrapSentences(text: string, box: TextBox): Wrapped {
  let kept: Wrapped | undefined;
  for (const { index, segment } of sentences.segment(text)) {
    const longer = wrap(text.slice(0, index + segment.length), box);
    // One line may be only a title or a preamble, such as "Dr." or "Listen."
    if (longer.cut) return kept && kept.lines.length > 1 ? kept : longer;
    kept = longer;
  }
  return kept ?? wrap(text, box);
}

export function wrap(text: string, box: TextBox): Wrapped {
  const fits = (line: string): boolean => measureWidth(line.trimEnd(), box.fontSize) <= box.width;
  const lines: string[] = [];
  let line = "";
  for (const word of text.replace(/\s+/gu, " ").trim().split(BREAK)) {
    for (const piece of fits(word) ? [word] : splitCharacters(word)) {
      if (line === "" || fits(line + piece)) {
        line += piece;
      } else if (lines.length + 1 < box.lines) {
        lines.push(line.trimEnd());
        line = piece.trimStart();
      } else {
        const kept = splitCharacters(line.replace(/[\s,;:.]+$/u, ""));
        while (kept.length > 1 && !fits(`${kept.join("")}…`)) kept.pop();
        return { lines: [...lines, `${kept.join("")}…`], cut: true };
      }
    }
  }
  return { lines: line === "" ? lines : [...lines, line], cut: false };
}
