import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { getTurn, run } from "../index.js";

test("a program plays a seat, and cannot answer a turn twice or set a difficulty for nobody", async () => {
  const home = mkdtempSync(join(tmpdir(), "seat-"));
  vi.stubEnv("DISSENSUS_HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  await expect(run("cartons", { model: "none", difficulty: "firm" })).rejects.toThrow("No person has a seat");

  const { id } = await run("cartons", { model: "none", play: "dairy", difficulty: "firm" });
  const turn = await getTurn(id);
  expect(await turn.plan({ limit: "46 cents" })).toEqual(["Your limit: 46 cents."]);
  const [{ words, harmless }] = await turn.read("41 cents, 24 months, depot");
  expect([words, harmless]).toEqual([expect.stringContaining("You offer 41 cents"), false]);
  expect((await turn.move("41 cents, 24 months, depot", words)).pause.code).toBe("run.person");
  await expect(turn.move("yes")).rejects.toThrow("That turn is over");
  expect(await getTurn(id, "Packer")).toBeNull();
});
