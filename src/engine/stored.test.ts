import { expect, test } from "vitest";
import { asStored } from "./stored.js";

test("a copy is what JSON would give back, and shares nothing", () => {
  const event = {
    numbers: [-0, 0.1 + 0.2, Number.NaN, Infinity, undefined],
    gaps: new Array(2),
    missing: undefined,
    odd: { date: new Date(0), map: new Map([[1, 2]]), bare: Object.create(null), call() {} },
    named: JSON.parse('{"__proto__": {"score": 1}, "constructor": "\\ud800"}'),
  };
  const copy = asStored(event);
  const read = JSON.parse(JSON.stringify(event));
  expect({ ...copy, named: null }).toStrictEqual({ ...read, named: null });
  expect(Object.entries(copy.named)).toEqual(Object.entries(read.named));
  expect(copy.named.score).toBeUndefined();
  expect(copy.numbers).not.toBe(event.numbers);
});
