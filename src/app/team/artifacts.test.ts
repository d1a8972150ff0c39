import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRun } from "../../engine/create.js";
import { settingsFor } from "../../engine/play.fixture.js";
import { withStore } from "../store.js";
import { removeArtifacts, sendArtifacts } from "./artifacts.js";
import { warn } from "./warn.js";

const objects = vi.hoisted(() => new Set());

vi.mock("./warn.js");
vi.mock("../../store/bucket.js", () => ({
  openBucket: () => ({
    put: () => Promise.reject(Object.assign(new Error("Request aborted"), { name: "AbortError" })),
    removeAll: async () => objects.clear(),
    close() {},
  }),
}));

test("a deletion also removes an upload that timed out, and that a slow bucket finished later", async () => {
  const home = mkdtempSync(join(tmpdir(), "dissensus-artifacts-"));
  vi.stubEnv("DISSENSUS_HOME", home).stubEnv("DISSENSUS_ARTIFACTS", "s3://bucket");
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => {
    vi.useRealTimers().unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  await withStore(async (store) => {
    const id = await createRun(store, {
      protocol: { name: "toy" },
      scenario: {},
      settings: settingsFor({}),
      title: "",
    });
    const files = [{ name: "private/report.html", content: "A secret." }];
    await sendArtifacts(id, files);
    await sendArtifacts(id, files);
    expect(warn.mock.calls.flat().filter((text) => text.includes("did not answer in time"))).toHaveLength(2);
    const removing = removeArtifacts(store, [id]);
    await setTimeout(300);
    objects.add(`${id}/private/report.html`);
    vi.advanceTimersByTime(60_000);
    await removing;
  });
  expect([...objects]).toEqual([]);
});
