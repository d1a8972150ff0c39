import { expect, test } from "vitest";
import { listScripts, splitCommands } from "./protection.js";

test.each([
  ["CI=1 node check.js && ./lint.sh", ["/check.js", "/lint.sh"]],
  ["npx -y tsx check.ts", ["/check.ts"]],
  ["uv run check.py", ["/check.py"]],
  ["poetry run python check.py", ["/check.py"]],
  ["timeout 60 node check.js", ["/check.js"]],
  ["node --import tsx check.ts", ["/check.ts"]],
  ["node --test src/", []],
  ["npx eslint src/a.js", []],
  ["python -m pytest a.py", []],
])("%s runs %j", (line, scripts) => {
  expect(listScripts(splitCommands(line))).toEqual(scripts);
});
