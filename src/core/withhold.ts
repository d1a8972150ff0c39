export const WITHHELD = "[secret withheld]";

const LETTER_OR_GAP = /([\p{L}\p{M}\p{N}])|[^\p{L}\p{M}\p{N}]+/gu;

/** The text in capitals, with one space between words, and where in the text each of its characters came from. */
function flatten(text: string): { flat: string; origins: number[] } {
  let flat = "";
  const origins: number[] = [];
  for (const { 1: letter, index } of text.matchAll(LETTER_OR_GAP)) {
    flat += letter?.toUpperCase() ?? " ";
    while (origins.length < flat.length) origins.push(index);
  }
  return { flat, origins };
}

/** A secret is not found inside a longer Latin word or figure. Other scripts may have no spaces to tell by. */
function findPlaces(secret: string, flat: string): { from: number; to: number }[] {
  const places = [];
  for (let from = flat.indexOf(secret); from >= 0; from = flat.indexOf(secret, from + 1)) {
    const to = from + secret.length;
    if (!/[A-Z0-9]/.test(flat.charAt(from - 1) + flat.charAt(to))) places.push({ from, to });
  }
  return places;
}

/**
 * Makes a function that blanks out each secret wherever its words appear in order, whatever their case and
 * punctuation. It backs up the check on speeches, and covers text that no check reads, such as a model's reasons.
 * A regular expression of the secrets would take seconds to compile for a hundred, and overflow on a long one.
 */
export function withholding(secrets: readonly string[]): (text: string) => string {
  const sought = secrets.map((secret) => flatten(secret).flat.trim()).filter((secret) => secret !== "");
  if (sought.length === 0) return (text) => text;
  return (text) => {
    const { flat, origins } = flatten(text);
    let kept = "";
    let read = 0;
    for (const { from, to } of sought.flatMap((secret) => findPlaces(secret, flat)).sort((a, b) => a.from - b.from)) {
      const start = origins[from] ?? 0;
      if (start >= read) kept += text.slice(read, start) + WITHHELD;
      read = Math.max(read, origins[to] ?? text.length);
    }
    return kept + text.slice(read);
  };
}
