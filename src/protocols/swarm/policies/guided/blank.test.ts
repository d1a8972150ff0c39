import { expect, test } from "vitest";
import { blankFunction } from "./blank.js";

const TWO = "def add(a, b):\n    total = a - b\n\n    return total\n\n\ndef half(a):\n    return a / 2\n";

test("only the body of the function that is named is left out", () => {
  expect(blankFunction(TWO, "add is wrong")?.text).toBe(
    "def add(a, b):\n    ...\n\n\ndef half(a):\n    return a / 2\n",
  );
  expect(blankFunction("const f = (a) => {\r\n\treturn a;\r\n};\r\n", "")).toEqual({
    name: "f",
    text: "const f = (a) => {\n\t...\n};\n",
  });
});

test.each([
  ["it is unclear which is meant", TWO, "add and half"],
  ["the file is data", '{\n  "function": "a => b"\n}\n', "function"],
  ["the body is long", `function f() {\n${"  step();\n".repeat(16)}}\n`, "f"],
  ["there is no body apart", "exports.f = (a) => a;\n", "f"],
])("nothing is left out when %s", (_, text, hints) => {
  expect(blankFunction(text, hints)).toBeUndefined();
});
