import fc from "fast-check";
import { expect, it } from "vitest";
import { measureWidth, wrap, wrapSentences } from "./wrap.js";

const box = { width: 120, fontSize: 10, lines: 3 };

it("never overflows, and loses nothing without saying so", () => {
  const words = fc.constantFrom("a ", "Wide ", "Featherstonehaugh", "-", "人工智能", "。", "é", "\n");
  fc.assert(
    fc.property(fc.array(words, { maxLength: 20 }), (parts) => {
      const { lines, cut } = wrap(parts.join(""), box);
      expect(lines.length).toBeLessThanOrEqual(box.lines);
      for (const line of lines) expect(measureWidth(line, box.fontSize)).toBeLessThanOrEqual(box.width);
      if (cut) expect(lines.at(-1)).toMatch(/…$/);
      else expect(lines.join("").replace(/\s/g, "")).toBe(parts.join("").replace(/\s/g, ""));
    }),
    { seed: 1 },
  );
});

it("gives a Chinese character a whole em", () => {
  expect(wrap("字".repeat(15), box).lines).toEqual(["字".repeat(11), "字".repeat(4)]);
});

it("stops at the end of a sentence when it can", () => {
  const long = "Nobody else will lend us the money that the repairs are going to need.";
  expect(wrapSentences(`The quay must be rebuilt before winter. ${long}`, box).lines.at(-1)).toMatch(/winter\.$/);
  expect(wrapSentences(`Listen. Alas, nobody will help, and ${long}`, box).lines.at(-1)).toMatch(/…$/);
});
