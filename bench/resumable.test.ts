import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { measure } from "./resumable.js";

test("stored trials come back whole and are not tried again, be they lists or false", async () => {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  onTestFinished(() => {
    vi.restoreAllMocks();
    rmSync(folder, { recursive: true });
  });
  const [model, file] = ["local:HuggingFaceTB/SmolLM2-360M-Instruct", join(folder, "results.json")];
  const stored = [["a", "b"], false, []].map((trial, at) => ({ model, id: `${at}`, trial }));
  writeFileSync(file, JSON.stringify(stored));
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "bench", "--model", model, "--results", file]);
  const trial = vi.fn();
  expect(await measure("any", stored, trial)).toEqual([["a", "b"], false, []]);
  expect(trial).not.toHaveBeenCalled();
});
