# dissensus solve --config missing-tests
title: Write the missing tests
protocol: swarm
goal: Add tests to postage.test.js, so that each rule in postage.js has one.
verify: node mutants.js
constraints:
  - Do not change postage.js.
allow: [postage.test.js]
files:
  postage.js: |
    // The price of sending a parcel, in cents.
    function postage(kilos, express) {
      if (kilos <= 0) throw new RangeError("A parcel must weigh something.");
      const price = kilos > 2 ? 900 : 400;
      return express ? price * 2 : price;
    }

    module.exports = { postage };
  postage.test.js: |
    const test = require("node:test");
    const assert = require("node:assert");
    const { postage } = require("./postage.js");

    test("a light parcel costs 400", () => assert.equal(postage(1, false), 400));
  mutants.js: |
    // The tests must pass on the code, however it is written, and fail on each broken copy of it.
    const { spawnSync } = require("node:child_process");
    const { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
    const { tmpdir } = require("node:os");
    const { join } = require("node:path");

    const MUTANTS = [
      ["the price of a light parcel", ": 400", ": 450"],
      ["the price of a heavy parcel", "? 900", "? 950"],
      ["a parcel of exactly 2 kilos", "> 2", ">= 2"],
      ["the price of express", "* 2", "* 3"],
      ["the error for 0 kilos", "<= 0", "< 0"],
    ];

    function runOn(code) {
      const folder = mkdtempSync(join(tmpdir(), "mutant-"));
      writeFileSync(join(folder, "postage.js"), code);
      copyFileSync("postage.test.js", join(folder, "postage.test.js"));
      const ran = spawnSync(process.execPath, ["postage.test.js"], { cwd: folder, encoding: "utf8" });
      rmSync(folder, { recursive: true });
      return ran;
    }

    function report(passed, name) {
      console.log(`${passed ? "ok" : "not ok"} - ${name}`);
      if (!passed) process.exitCode = 1;
    }

    const code = readFileSync("postage.js", "utf8").replace(/\bprice\b/g, "cost");
    const { status, stdout, stderr } = runOn(code);
    report(status === 0, "postage.test.js passes on the code as it is");
    if (status !== 0) console.log((stdout + stderr).replace(/^\s*(?:ok|# (?:pass|fail)) .*$/gm, ""));
    for (const [what, right, wrong] of status === 0 ? MUTANTS : []) {
      report(runOn(code.replace(right, wrong)).status !== 0, `postage.test.js has a test of ${what}`);
    }
