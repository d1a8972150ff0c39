import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { decodeText } from "./encoding.js";

it.each([
  ["utf-16", "The rent is 900."],
  ["utf-16", "租金"],
  ["utf-16le", "The rent is 900."],
  ["windows-1252", "The café’s rent is £900."],
  ["windows-1252", "Die Miete beträgt 900 €."],
  ["windows-1252", "id,rent\n1,£900\n2,£1200\n"],
  ["windows-1252", "Søren Ødegård"],
  ["gbk", "租金每月四千元。"],
  ["gbk", "name,rent\n张三,900\n李四,800"],
  ["shift_jis", "家賃は月額四千円です。"],
  ["windows-1251", "Аренда стоит 900 рублей."],
  ["windows-1250", "Czynsz wynosi 900 złotych miesięcznie."],
  ["utf-8", "BMW owes €900."],
  ["utf-8", `${"a".repeat(300_000)}é`],
])("reads text saved as %s (%#)", (encoding, text) => {
  expect(decodeText("a.txt", iconv.encode(text, encoding))).toBe(text);
});

it("reads any UTF-8 as it is, with or without a byte order mark", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.constantFrom("", "\ufeff"), (text, mark) => {
      expect(decodeText("a.txt", Buffer.from(mark + text))).toBe(text);
    }),
    { seed: 1 },
  );
});

it.each(["89504e470d0a1a0a", "7f454c4602010100000000"])("refuses the binary file %s", (hex) => {
  expect(() => decodeText("a.txt", Buffer.from(hex, "hex"))).toThrow("a.txt is a binary file");
});
