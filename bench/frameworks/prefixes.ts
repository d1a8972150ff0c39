/** Enough for every seat of one meeting to find its last prompt, and its last but one. */
const KEPT = 32;
const BLOCK = 4096;

function sharedLength(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  while (at + BLOCK <= most && a.slice(at, at + BLOCK) === b.slice(at, at + BLOCK)) at += BLOCK;
  while (at < most && a[at] === b[at]) at++;
  return at;
}

/** An ideal provider's cache: gives how much of a prompt begins as one of the last few. */
export function prefixCache(): (prompt: string) => number {
  const recent: string[] = [];
  return (prompt) => {
    const longest = Math.max(0, ...recent.map((each) => sharedLength(each, prompt)));
    if (recent.push(prompt) > KEPT) recent.shift();
    return longest;
  };
}
