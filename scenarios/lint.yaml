# dissensus solve --config lint
title: Clear the lint warnings
protocol: swarm
goal: Clear every lint warning, and keep what the code does.
verify: node --test
lint: node lint.js
constraints:
  - Keep every exported name.
files:
  src/basket.js: |
    // The price of a basket, in cents.
    function total(items) {
      var sum = 0;
      for (const item of items) {
        sum += item.cents * item.count;
      }
      console.log(sum);
      return sum;
    }

    module.exports = { total };
  src/shelf.js: |
    // The product with this number. A form sends the number as text.
    function find(products, id) {
      return products.find((product) => product.id == id);
    }

    module.exports = { find };
  src/label.js: |
    const separator = ": ";

    function label(product) {
      let name = product.name.trim();
      return name.toUpperCase();
    }

    module.exports = { label };
  shop.test.js: |
    const test = require("node:test");
    const { equal } = require("node:assert/strict");
    const { total } = require("./src/basket.js");
    const { find } = require("./src/shelf.js");
    const { label } = require("./src/label.js");
    const { RULES, FILES, warningsOf } = require("./lint.js");

    const tea = { id: 7, name: " Tea ", cents: 250, count: 2 };

    test("a basket adds up", () => equal(total([tea, { cents: 100, count: 3 }]), 800));
    test("a product is found by its number", () => equal(find([tea], 7), tea));
    test("a product is found by its number as text", () => equal(find([tea], "7"), tea));
    test("another number finds nothing", () => equal(find([tea], 8), undefined));
    test("a label is in capitals", () => equal(label(tea), "TEA"));

    for (const file of FILES) {
      for (const rule of Object.keys(RULES)) {
        test(`${file} keeps to ${rule}`, () => {
          const [warning] = warningsOf(file, rule);
          if (warning) throw warning;
        });
      }
    }
  lint.js: |
    const { readdirSync, readFileSync } = require("node:fs");

    const FILES = readdirSync("src").map((name) => `src/${name}`);
    const times = (code, pattern) => code.match(new RegExp(pattern, "g"))?.length ?? 0;

    // Each gives its advice for a line of code, or nothing.
    const RULES = {
      "no-var": (line) => /\bvar\s/.test(line) && "Use let or const in place of var.",
      "no-console": (line) => /\bconsole\b/.test(line) && "Remove this use of console.",
      "strict-equals": (line) => /[^=!<>][=!]=(?!=)/.test(line) && "Compare with === or !==.",
      "no-unused"(line, code) {
        const name = /\b(?:const|let|var)\s+(\w+)/.exec(line)?.[1];
        return name && times(code, `\\b${name}\\b`) === 1 && `Remove ${name}, which is never used.`;
      },
      "prefer-const"(line, code) {
        const name = /\blet\s+(\w+)\s*=/.exec(line)?.[1];
        const writes = name && times(code, `\\b${name}\\s*(?:[-+*/]?=(?!=)|\\+\\+|--)`);
        return writes === 1 && `Declare ${name} with const, since it never changes.`;
      },
    };

    function warningsOf(file, rule) {
      const code = readFileSync(file, "utf8").replace(/\/\/.*/g, "");
      return code.split("\n").flatMap((line, at) => {
        const advice = RULES[rule](line, code);
        return advice ? [`${file}:${at + 1}: ${advice}`] : [];
      });
    }

    module.exports = { RULES, FILES, warningsOf };

    if (require.main === module) {
      const warnings = FILES.flatMap((file) => Object.keys(RULES).flatMap((rule) => warningsOf(file, rule)));
      for (const warning of warnings) console.log(warning);
      process.exitCode = warnings.length > 0 ? 1 : 0;
    }
variants:
  team:
    swarm:
      roles: [{ name: planner }, { name: executor, concurrency: 3 }, { name: reviewer }]
