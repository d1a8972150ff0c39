import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { newHome } from "../../store/home.fixture.js";
import { run } from "../run.js";
import { exportRuns } from "./export.js";

test("an export that is stopped leaves the earlier one whole, and nothing else behind", async () => {
  vi.stubEnv("DISSENSUS_HOME", newHome());
  onTestFinished(() => void vi.unstubAllEnvs());
  const out = newHome();
  const contents = () => readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]);
  const [first, second] = [await run("supplier", { model: "none" }), await run("supplier", { model: "none", seed: 2 })];
  await exportRuns([first.id], { out, format: ["csv"] });
  const before = contents();
  expect(before).toHaveLength(6);
  await expect(exportRuns([second.id], { out, signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: "export.stopped",
  });
  expect(contents()).toEqual(before);
});
