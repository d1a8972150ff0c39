import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Profile } from "../../core/profile.js";
import { hashPrompts } from "../../lab/qualify/prompts-hash.js";
import shipped from "../../models/shipped.json" with { type: "json" };
import { changedSettings, newSettings } from "../settings.js";
import { saveProfile } from "./profiles.js";

/** A model on disk with a saved profile. Nothing here loads it. */
async function savedModel() {
  const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
  vi.stubEnv("DISSENSUS_HOME", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const path = join(folder, "tuned.gguf");
  writeFileSync(path, "first weights");
  const model = `local:${path}`;
  const usual = await newSettings([], { model });
  const profile = {
    ...usual.profiles[model],
    challenge: 5,
    unfit: ["moves", "wargames"],
    prompts: await hashPrompts(),
  } as Profile;
  await saveProfile({ name: model }, profile, "test");
  return { path, model, usual, profile };
}

test("a new run takes the saved profile and warns of what it uses the model for; a run under way keeps its own", async () => {
  const { model, usual, profile } = await savedModel();
  const settings = await newSettings([], { model });
  expect(settings.profiles[model]).toEqual(profile);
  expect(settings.warnings).toEqual([`${model} is unfit for wargames, by its qualification.`]);
  expect(await changedSettings(settings, {})).toEqual(settings);
  expect(await changedSettings(usual, {})).toEqual(usual);
});

test("a replaced file loses its profile, in a new run and on resumption, which warns once", async () => {
  const { path, model, profile } = await savedModel();
  const before = await newSettings([], { model });
  writeFileSync(path, "weights that were trained again");

  const fresh = await newSettings([], { model });
  expect(fresh.profiles[model]?.challenge).toBe(3);
  expect(fresh.warnings).toEqual([expect.stringContaining("The model has changed since")]);
  const resumed = await changedSettings(before, {});
  expect(resumed.profiles).toEqual(fresh.profiles);
  expect(resumed.profiles[model]?.weights).not.toBe(profile.weights);
  expect(resumed.warnings).toEqual([expect.stringContaining("has changed since this began")]);
  expect((await changedSettings(resumed, {})).warnings).toBeUndefined();
});

test("a run that began under other prompts is warned, and takes the current profile", async () => {
  const { model, usual, profile } = await savedModel();
  const resumed = await changedSettings(
    { ...usual, profiles: { [model]: { ...profile, challenge: 1, prompts: "older" } } },
    {},
  );
  expect(resumed.profiles[model]).toEqual(profile);
  expect(resumed.warnings?.[0]).toContain("The prompts have changed since this began");
});

test("a prompt that runs share with the probes is part of the hash", async () => {
  const before = await hashPrompts();
  vi.resetModules();
  onTestFinished(() => void vi.resetModules());
  (await import("../../mind/engagement.js")).FRAMINGS[5] += " Be fierce.";
  expect(await (await import("../../lab/qualify/prompts-hash.js")).hashPrompts()).not.toBe(before);
});

test("every shipped profile is current and in use; docs/qualify.md says how to make them again", async () => {
  const { model: saved } = await savedModel();
  const seats = Object.keys(shipped).map((model) => ({ actor: model, model }));
  const { [saved]: _own, ...profiles } = (await newSettings(seats, { model: saved })).profiles;
  expect(profiles).toMatchObject(shipped);
  expect(profiles["local:huggingfacetb/smollm3-3b"].sharp).toBe(true);
});
