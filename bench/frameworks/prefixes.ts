const KEY = 64;
const KEPT = 16;
const BLOCK = 4096;

function sharedLength(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  while (at + BLOCK <= most && a.slice(at, at + BLOCK) === b.slice(at, at + BLOCK)) at += BLOCK;
  while (at < most && a[at] === b[at]) at++;
  return at;
}

/** An ideal provider's cache: gives how much of a prompt begins as one of the last few that opened alike. */
export function prefixCache(): (prompt: string) => number {
  const recent = new Map<string, string[]>();
  return (prompt) => {
    const key = prompt.slice(0, KEY);
    const earlier = recent.get(key) ?? [];
    recent.set(key, [prompt, ...earlier].slice(0, KEPT));
    return Math.max(0, ...earlier.map((each) => sharedLength(each, prompt)));
  };
}
