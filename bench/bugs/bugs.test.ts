import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { BUGS, type Bug, PRACTICE } from "./bugs.js";

function passes(code: string, { cases }: Bug): boolean {
  try {
    return Object.entries(cases).every(([call, wanted]) =>
      isDeepStrictEqual(new Function(`${code}\nreturn ${call};`)(), wanted),
    );
  } catch {
    return false;
  }
}

test("each of the 20 bugs fails a case, and passes them all after its fix", () => {
  expect(new Set(BUGS.map(({ id }) => id)).size).toBe(20);
  for (const bug of [...BUGS, ...PRACTICE]) {
    expect([passes(bug.code, bug), passes(bug.code.replace(...bug.fix), bug)], bug.id).toEqual([false, true]);
  }
});
