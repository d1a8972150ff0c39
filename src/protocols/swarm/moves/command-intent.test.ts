import fc from "fast-check";
import { expect, test } from "vitest";
import { toCodeBlock } from "../workbench/code-block.js";
import { saysItChanges } from "./command-intent.js";
import { keepEndings } from "./line-endings.js";
import { readActions } from "./reply.js";

const PATHS = ["sum.js", "shop.db", "uploads/a.txt"];

test.each([
  ["npm test", []],
  ["node reset.js shop.db uploads/a.txt", []],
  ["perl check.pl shop.db", []],
  ["rm -rf uploads/* && cp seed.db shop.db && npm test 2>&1 | tail", []],
  ["npm test > shop.db", []],
  ["cat seed.db > shop.db && npm test", []],
  ['echo "$(npm test)"', []],
  ["find . -name '*.test.js' -exec node {} +", []],
  ["ls test/* | xargs node", []],
  [`node -e 'require("./app").reset("shop.db")'`, []],
  ["sed -i 's/a - b/a + b/' ./sum.js && npm test", ["sum.js"]],
  ["perl -pi -e 's/-/+/' *.js; make check", ["sum.js"]],
  ["cat > sum.js <<'EOF'\nrm shop.db\nEOF\nnpm test", ["sum.js"]],
  [`node -e 'fs.writeFileSync("sum.js", "1")'`, ["sum.js"]],
  [`python3 - <<EOF\nopen("sum.js", "w").write("1")\nEOF`, ["sum.js"]],
  ["cd uploads && mv a.txt b.txt", PATHS],
  ["grep -rl total . | xargs sed -i s/total/sum/", PATHS],
])("%j means to change %j", (line, meant) => {
  expect(PATHS.filter(saysItChanges(line))).toEqual(meant);
});

test.each([
  "rm shop.db",
  "find . -name '*.db' -delete",
  "mv shop.db /tmp/aside",
  "cat seed.db > shop.db",
  ": > shop.db",
])("%j is tidying if the same reply runs the tests, and is meant if it stands alone", (line) => {
  expect([[line, "npm test"], [line]].map((reply) => saysItChanges(line, reply)("shop.db"))).toEqual([false, true]);
});

test.each(["mv a.js b.js", "cat > a.js <<EOF\n1\nEOF"])("%j is meant though the same reply runs the tests", (line) => {
  expect(saysItChanges(line, [line, "npm test"])("a.js")).toBe(true);
});

test("changing one line changes no line's ending", () => {
  const endings = fc.array(fc.constantFrom("\n", "\r\n"), { minLength: 1, maxLength: 8 });
  const property = fc.property(endings, fc.nat(), fc.constantFrom("", "last"), (ends, pick, last) => {
    const file = (word: string): string =>
      ends.map((end, at) => `${at === pick % ends.length ? word : at}${end}`).join("") + last;
    expect(keepEndings(file("old"), file("new").replaceAll("\r", ""))).toBe(file("new"));
  });
  fc.assert(property, { seed: 1 });
});

test("a new line ends as the line before it does", () => {
  expect(keepEndings("a\r\nb\n", "0\na\n1\nb\n2\n")).toBe("0\r\na\r\n1\r\nb\n2\n");
});

test("a block inside a file, in fences of the same length, does not cut the file short", () => {
  const readme = "Run:\n```sh\nnpm test\n```\nThen read on.";
  expect(
    readActions(`WRITE README.md\n\`\`\`md\n${readme}\n\`\`\`\nWRITE a.js\n${toCodeBlock("1", "js")}`, false),
  ).toEqual([
    { tool: "write", argument: "README.md", blocks: [readme] },
    { tool: "write", argument: "a.js", blocks: ["1"] },
  ]);
});
