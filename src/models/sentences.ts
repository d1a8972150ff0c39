/** A stop and its closing marks, once what follows shows that a new sentence has begun. */
const END = /[.!?…؟।]+["'”’»)\]*]*(?=\s*\n|\s+[^\s\p{Ll}])|[。！？]+[」』”）]*(?=[^」』”）。！？])/gu;

/** A title or other short form, dotted letters ("U.S"), or the number of a list item. */
const NOT_AN_END =
  /(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Col|Lt|Capt|Sgt|Sen|Rep|Gov|Rev|Hon|vs|cf|approx)|(?<!\p{L})(?:\p{L}\.)+\p{L}|(?:^|\n|: )\s*\d{1,2})$/u;

/** Short forms that are also words, or can end a sentence, unless a number follows. */
const BEFORE_NUMBER = /\b(?:No|Art|Sec|Fig|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|pp?)$/;

/** The first `count` sentences, or undefined until the text has gone past them. */
export function firstSentences(text: string, count: number): string | undefined {
  let seen = 0;
  for (const { 0: mark, index } of text.matchAll(END)) {
    const before = text.slice(0, index);
    const numbered = BEFORE_NUMBER.test(before) && /^\.\s+\d/.test(text.slice(index));
    if (mark === "." && (NOT_AN_END.test(before) || numbered)) continue;
    if (++seen >= count) return before + mark;
  }
  return undefined;
}
