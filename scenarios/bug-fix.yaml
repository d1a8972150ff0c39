# dissensus solve --config bug-fix
title: The last reading is left out
protocol: swarm
goal: The average of the readings comes out too low. Fix it.
verify: node --test
files:
  readings.js: |
    // The mean of a list of numbers, or 0 for an empty list.
    function average(readings) {
      if (readings.length === 0) return 0;
      let sum = 0;
      for (let i = 0; i < readings.length - 1; i++) {
        sum += readings[i];
      }
      return sum / readings.length;
    }

    module.exports = { average };
  readings.test.js: |
    const test = require("node:test");
    const { equal } = require("node:assert");
    const { average } = require("./readings.js");

    test("no readings give 0", () => equal(average([]), 0));
    test("one reading is its own average", () => equal(average([7]), 7));
    test("every reading counts", () => equal(average([2, 4, 9]), 5));
variants:
  team:
    swarm:
      roles: [{ name: planner }, { name: executor, concurrency: 3 }, { name: reviewer }]
