import { normalizeCaption, type Statement } from "../accounts/measures.js";

const KINDS: readonly (readonly [Statement, RegExp])[] = [
  ["cashflow", /cash[ _-]?flow/i],
  ["balance", /balance(?:[ _-]?sheet|\.|$)|financial position|of (?:\w+ ){0,2}condition|financial condition/i],
  [
    "income",
    /statements? of (?!comprehensive)(?:\w+ )?(?<!comprehensive )\(?(?:operations|income|earnings|loss)|(?<!comprehensive )(?:income|earnings)[ _-]?(?:statement|\.|$)|profit (?:and|or|&) loss|P&L/i,
  ],
];
const NAME = /\b(?:statements? of|balance sheets?|(?:income|earnings|flows?) statements?|profit and loss account)\b/;
/** Words of a sentence that mentions a statement, or of the heading of an extract from one. */
const MENTION = /\b(?:selected|summar\w+|data|analysis|information|average|supplement\w*|our|to|on|in|within|off)\b/;
const LONGEST_TITLE = 240;

/** Which statement a heading or a file's name speaks of, however loosely. */
export function findKind(text: string): Statement | undefined {
  return KINDS.find(([, words]) => words.test(text))?.[0];
}

/** Whether a line is the title of a financial statement, of any kind. */
export function isTitle(line: string): boolean {
  if (line.length > LONGEST_TITLE || !/^[^\p{L}]*\p{Lu}/u.test(line) || /\p{Ll}{4}[.:]\s*$/u.test(line)) return false;
  const words = normalizeCaption(line).replace(/\b(?:in (?:thousands|millions|billions)|except|for the|usd)\b.*/, "");
  return NAME.test(words) && !MENTION.test(words.replace(/(?<=statements? of (?:\w+ )?)changes in/, ""));
}

/** Whether a line is the one that refers the reader of a statement to its notes. */
export function isFooter(line: string): boolean {
  return /^\W*(?:(?:see|refer to)(?: the)?(?: accompanying)? notes\b|(?:the )?(?:accompanying )?notes .{0,80}integral part)/i.test(
    line,
  );
}

export function isNotesHeading(line: string): boolean {
  return /^\W*notes to (?:the )?(?:\w+ ){0,3}(?:financial statements|accounts)\W*$/i.test(line);
}
