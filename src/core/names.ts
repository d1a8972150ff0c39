const LONGEST_ID = 32;

/** The form in which names are compared: letter case, Unicode form, spacing and kind of quote do not count. */
export function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
}

/** Every object already answers to these names, so they cannot serve as keys. */
export function isReserved(name: string): boolean {
  return name in Object.prototype;
}

/** Makes a readable id from words, and adds it to `taken`, which holds folded ids. */
export function freshId(words: string, taken: Set<string>): string {
  const [first = "item", ...rest] = folded(words).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  let stem = [...first].slice(0, LONGEST_ID).join("");
  for (const word of rest) {
    if (stem.length + word.length >= LONGEST_ID) break;
    stem += `-${word}`;
  }
  let id = stem;
  for (let count = 2; taken.has(id) || isReserved(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}
