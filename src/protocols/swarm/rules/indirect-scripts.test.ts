import { expect, test } from "vitest";
import { findIndirectScripts } from "./indirect-scripts.js";

const scripts = {
  pretest: "sh prepare.sh",
  test: "npm run check",
  check: "node check.js && npm t",
  start: "node app.js",
};
const FILES = {
  "package.json": JSON.stringify({ scripts }),
  "web/package.json": JSON.stringify({ scripts: { test: "node judge.js" } }),
  Makefile: "PY = python3\n.PHONY: all\nall: lint\n\t@$(PY) \\\n  check.py\n\nlint: ; ./lint.sh\nrun:\n\tnode app.js\n",
};

test.each([
  ["npm test", ["/package.json", "/prepare.sh", "/check.js"]],
  ["make", ["/Makefile", "/lint.sh", "/check.py"]],
  ["make -s lint", ["/Makefile", "/lint.sh"]],
  ["cd web && yarn test", ["/web/package.json", "/web/judge.js"]],
  ["npm --prefix web test", ["/web/package.json", "/web/judge.js"]],
  ["pytest", []],
])("%s reaches %j", async (line, reached) => {
  expect(await findIndirectScripts(line, async (path) => FILES[path] ?? null)).toEqual(reached);
});
