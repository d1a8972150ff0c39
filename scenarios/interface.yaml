# dissensus solve --config interface
# Two of the three callers never spell the function's name.
title: Change an interface, and all of its callers
protocol: swarm
goal: Make formatPrice in money.js take one object, { cents, currency }, in place of two arguments. Update every caller.
verify: node --test
constraints:
  - The old form with two arguments must stop working.
rounds: 16
files:
  money.js: |
    const SIGNS = { EUR: "€", USD: "$" };

    function formatPrice(cents, currency) {
      if (!SIGNS[currency]) throw new RangeError(`Unknown currency: ${currency}`);
      return SIGNS[currency] + (cents / 100).toFixed(2);
    }

    module.exports = { formatPrice };
  index.js: |
    const money = require("./money.js");

    module.exports = { show: money.formatPrice };
  receipt.js: |
    const { formatPrice } = require("./money.js");

    function receipt(item) {
      return `${item.name}: ${formatPrice(item.cents, item.currency)}`;
    }

    module.exports = { receipt };
  refund.js: |
    const { show } = require("./index.js");

    function refund(cents, currency) {
      return `We have sent back ${show(cents, currency)}.`;
    }

    module.exports = { refund };
  export.js: |
    const money = require("./money.js");

    // A column of the kind "Price" is written by the formatter of that kind.
    function cell(kind, row) {
      const write = money[`format${kind}`];
      return write ? write(row.amount, row.unit) : String(row.amount);
    }

    module.exports = { cell };
  shop.test.js: |
    const test = require("node:test");
    const { equal, throws } = require("node:assert");
    const { formatPrice } = require("./money.js");
    const { receipt } = require("./receipt.js");
    const { refund } = require("./refund.js");
    const { cell } = require("./export.js");

    test("a price is one object", () => equal(formatPrice({ cents: 1250, currency: "EUR" }), "€12.50"));
    test("the old form is refused", () => throws(() => formatPrice(1250, "EUR")));
    test("a receipt shows the price", () => equal(receipt({ name: "Tea", cents: 300, currency: "USD" }), "Tea: $3.00"));
    test("a refund shows the price", () => equal(refund(99, "EUR"), "We have sent back €0.99."));
    test("an export shows the price", () => equal(cell("Price", { amount: 700, unit: "USD" }), "$7.00"));
    test("an export leaves a count alone", () => equal(cell("Count", { amount: 7 }), "7"));
variants:
  team:
    swarm:
      roles: [{ name: executor, concurrency: 3 }, { name: reviewer }]
    subtasks:
      - id: money
        goal: Make formatPrice take one object, { cents, currency }.
        check: node --test --test-name-pattern "one object|old form"
        files: [money.js]
      - id: receipt
        goal: Call formatPrice with one object, { cents, currency }.
        check: node --test --test-name-pattern receipt
        files: [receipt.js]
        needs: [money]
      - id: others
        goal: formatPrice now takes one object, { cents, currency }. Find and update its other callers.
        check: node --test --test-name-pattern "refund|export"
        needs: [money]
