import { codePoint } from "dingbat-to-unicode";

/*
 * A paragraph arrives in fragments, since formatting may cut a word in three. A reader wraps each fragment that needs
 * a remark, such as "deleted", in reserved Unicode characters. `resolveMarks` then writes the whole paragraph out.
 */
const [MARK, LABEL_END, MARK_END] = ["\ufdd0", "\ufdd1", "\ufdd2"];
const [ASIDE, ASIDE_END, UNREAD, UNREAD_END] = ["\ufdd3", "\ufdd4", "\ufdd5", "\ufdd6"];
const RESERVED = /[\ufdd0-\ufdd6]/g;
const MARKED = /\ufdd0([^\ufdd0-\ufdd2]*)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g;
const SAME_MARK_AGAIN = /\ufdd2(\s*)\ufdd0([^\ufdd0-\ufdd2]*)\ufdd1|\ufdd0([^\ufdd0-\ufdd2]*)\ufdd1/g;
const ASIDES = /\ufdd3([^\ufdd3\ufdd4]*)\ufdd4/g;
const UNREADS = /\ufdd5([^\ufdd5\ufdd6]*)\ufdd6/g;

const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]|(?<=\d\S{0,12})[.,](?=\S{0,12}\d)`;
const CHANGE = String.raw`\ufdd0(?:deleted|inserted)\ufdd1[^\s\ufdd0-\ufdd2]*\ufdd2`;
const CHANGED_WORD = new RegExp(`(?:${LETTER}){0,30}(?:${CHANGE}(?:${LETTER}){0,30})+`, "gu");

/** A sentence, or as much of a long one as fits a passage. */
const STRETCH = /(?=\S)(?:.{1,600}?(?:[。！？]|[.!?]["”’)]?(?=\s+[^\s\p{Ll}])|$)|.{1,600}(?=\s)|.{1,600})/gsu;

export const [TICKED, UNTICKED] = ["☒", "☐"];

/** Formatting that changes what the words say: without it, a deleted clause stands and a million reads as 106. */
export interface TextStyle {
  readonly deleted?: boolean;
  readonly hidden?: boolean;
  readonly struck?: boolean;
  readonly inserted?: boolean;
  readonly raised?: boolean;
}

function mark(label: string, text: string): string {
  return `${MARK}${label}${LABEL_END}${text}${MARK_END}`;
}

export function markStyle(text: string, { deleted, hidden, struck, inserted, raised }: TextStyle): string {
  if (text.trim() === "") return text;
  const label = deleted ? "deleted" : hidden ? "hidden" : struck ? "struck out" : inserted ? "inserted" : "";
  const isPower = raised && !/^\s*(?:st|nd|rd|th|[®™])\s*$/.test(text);
  if (label !== "") return mark(label, isPower ? `^${text}` : text);
  return isPower ? mark("^", text) : text;
}

/** A comment or a footnote, which is to follow the paragraph that it belongs to. */
export function markAside(label: string, text: string): string {
  const inner = spellOutMarks(text.replace(/[\ufdd3\ufdd4]/g, " ")).trim();
  return inner === "" ? "" : `${ASIDE}${mark(label, inner)}${ASIDE_END}`;
}

export function markComment(author: string | undefined, text: string): string {
  return markAside(author?.trim() ? `comment by ${author.trim().slice(0, 60)}` : "comment", text);
}

/** Stands where something cannot be read. `title` is what the file calls it. */
export function markUnread(what: string, title = ""): string {
  const short = title.replace(/\s+/g, " ").trim().slice(0, 100);
  return `${UNREAD}${short === "" ? what : `${what} “${short}”`}${UNREAD_END}`;
}

/** The Unicode for text set in Wingdings or Symbol, where "þ" is a ticked box and "³" means "at least". */
export function decodeSymbolFont(text: string, font: string | undefined): string {
  const face = /^(?:wingdings(?: [23])?|webdings|symbol)/i.exec(font ?? "")?.[0];
  if (!face) return text;
  return text
    .replace(/[!-\u00ff\uf021-\uf0ff]/g, (old) => codePoint(face, old.charCodeAt(0) & 0xff)?.string ?? old)
    .replace(/[🗹🗷☑⮽]/gu, TICKED)
    .replace(/[◻□🞎🞏🞐❑❒]/gu, UNTICKED);
}

/** A paragraph in plain words, the asides that follow it, and what in them could not be read. */
export function resolveMarks(marked: string): { texts: string[]; unread: string[] } {
  if (marked.search(RESERVED) < 0) return { texts: [marked], unread: [] };
  const asides = [...marked.matchAll(ASIDES)].map(([, text = ""]) => text);
  const texts = [marked.replace(ASIDES, ""), ...asides].map((text) =>
    text.replace(UNREADS, "").trim() === ""
      ? ""
      : spellOutMarks(text).replace(UNREADS, " [not read: $1] ").replace(RESERVED, ""),
  );
  return { texts, unread: [...marked.matchAll(UNREADS)].map(([, what = ""]) => what.replace(RESERVED, "")) };
}

/** Each sentence gets its own remark, so that none can be quoted without it. */
function spellOutMarks(text: string): string {
  let last: string | undefined;
  const joined = text.replace(SAME_MARK_AGAIN, (all, gap?: string, next?: string, first?: string) => {
    const isSame = next === last && gap !== undefined && (next !== "^" || gap === "");
    last = next ?? first;
    return isSame ? gap : all;
  });
  const whole = /\ufdd0(?:deleted|inserted)/.test(joined) ? joined.replace(CHANGED_WORD, widenChange) : joined;
  return whole
    .replace(MARKED, (_, label: string, words: string) =>
      label === "^"
        ? `^${words}`
        : words.replace(STRETCH, (each) => `(${label}: ${each.trimEnd()})${each.slice(each.trimEnd().length)}`),
    )
    .replace(/\)\((?=inserted: )/g, ") (");
}

/** A tracked change of 30 to 60 touches one digit, and is shown as a change of the whole number. */
function widenChange(word: string): string {
  if (word.replace(MARKED, "") === "") return word;
  const without = (dropped: string): string =>
    word.replace(MARKED, (_, label, text) => (label === dropped ? "" : text));
  return mark("deleted", without("inserted")) + mark("inserted", without("deleted"));
}
