import { expect, test } from "vitest";
import { measureProgress, readTestResult, type TestResult } from "./test-results.js";

const read = (output: string, status = 1): TestResult => readTestResult({ status, output, snapshot: "" });

const UNITTEST = `ERROR: test_raises (test_a.T.test_raises)
KeyError: 'x'
FAIL: test_adds (test_a.T.test_adds)
Ran 3 tests in 0.001s
FAILED (failures=1, errors=1)`;

test.each([
  ["unittest", UNITTEST, ["test_raises (test_a.T.test_raises)", "test_adds (test_a.T.test_adds)"], 3],
  [
    "pytest",
    "test_a.py:3: AssertionError\nFAILED test_a.py::test_adds[(1)] - assert 1 == 2\n=== 1 failed, 1 passed in 0.05s ===",
    ["test_a.py::test_adds[(1)]"],
    2,
  ],
  ["Node", "✖ adds (2.86ms)\n✔ keeps (0.31ms)\nℹ pass 1\nℹ fail 1\n✖ failing tests:\n✖ adds (2.86ms)", ["adds"], 2],
  ["Vitest", "   × adds 44ms\n Test Files  1 failed (1)\n      Tests  1 failed | 1 passed (2)", ["adds"], 2],
  ["Cargo", "test keeps ... ok\ntest adds ... FAILED\ntest result: FAILED. 1 passed; 1 failed; 0 ignored", ["adds"], 2],
  ["Go", "--- FAIL: TestAdds (0.00s)\n    m_test.go:3: got 1\n--- PASS: TestKeeps (0.00s)\nFAIL", ["TestAdds"], 0],
])("%s: the failing tests are named, without times or totals", (_, output, failing, total) => {
  expect(read(output)).toMatchObject({ failing, passing: 1, total });
});

test("one test fewer failing is progress, though the runner's last line has changed", () => {
  const before = read(UNITTEST.replace("failures=1", "failures=2").replace("Ran 3", "FAIL: test_more (m)\nRan 4"));
  expect(measureProgress(read(UNITTEST.replace("Ran 3", "Ran 4")), before)).toBe("better");
});

test("a warning that has only moved to another line is the same warning", () => {
  expect(measureProgress(read("a.js:9:1: Remove x."), read("a.js:4:1: Remove x."))).toBe("same");
});

test("a crash that hides the failures, or a pass with tests skipped, is a regression", () => {
  expect(measureProgress(read("SyntaxError: invalid syntax"), read(UNITTEST))).toBe("worse");
  expect(measureProgress(read("Ran 3 tests in 0.001s\nOK (skipped=2)", 0), read(UNITTEST))).toBe("worse");
});

test("a warning fewer is progress when the tests already pass", () => {
  const green = "Ran 3 tests in 0.001s\nOK\na.js:4:1: Remove x.";
  expect(measureProgress(read(green), read(`${green}\nb.js:2:1: Remove y.`))).toBe("better");
});
