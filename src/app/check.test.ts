import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Profile } from "../core/profile.js";
import { hashPrompts } from "../lab/qualify/prompts-hash.js";
import { check } from "./check.js";
import { saveProfile } from "./qualify/profiles.js";
import { newSettings } from "./settings.js";

test("check says, before anything is spent, that a model was found unfit", async () => {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  vi.stubEnv("DISSENSUS_HOME", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const model = `local:${join(folder, "tuned.gguf")}`;
  writeFileSync(join(folder, "tuned.gguf"), "weights");
  const warning = `${model} is unfit for wargames, by its qualification.`;
  expect((await check("strait", { model })).summary).not.toContain(warning);

  const usual = (await newSettings([], { model })).profiles[model];
  await saveProfile(
    { name: model },
    { ...usual, unfit: ["wargames"], prompts: await hashPrompts() } as Profile,
    "test",
  );
  expect((await check("strait", { model })).summary).toContain(warning);

  await saveProfile({ name: model }, { ...usual, unfit: ["challenge"], prompts: await hashPrompts() }, "test");
  const question = join(folder, "question.yaml");
  writeFileSync(question, "protocol: deliberation\ntitle: The move\nquestion: Should we move?\n");
  expect((await check(question, { model })).summary.join()).toContain("unfit for challenging");
  expect((await check("summit", { model })).summary.join()).not.toContain("unfit");
});
