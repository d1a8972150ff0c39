import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getSubject } from "../../app/descriptors.js";
import { buildBudget } from "../../app/options.js";
import { planStudy, type StudyOptions } from "../../app/study/plan.js";
import type { Model } from "../../core/model.js";
import { seeded } from "../../core/random.js";
import type { Budget } from "../../core/usage.js";
import { createRun } from "../../engine/create.js";
import { type ScriptedModel, scriptedModel } from "../../models/scripted.fixture.js";
import { newHome } from "../../store/home.fixture.js";
import { openMemoryStore } from "../../store/open.js";
import { playStudy } from "./play.js";
import { STUDY } from "./record.js";
import { readStudy } from "./state.js";

/** Every reply depends only on what was asked, and differs from question to question. */
export function variedModel(): ScriptedModel {
  return scriptedModel({
    say({ messages, prefill = "", seed }) {
      const random = seeded(seed, JSON.stringify(messages));
      return `${prefill} ${Array.from({ length: 12 }, () => `w${Math.floor(random() * 1e6)}`).join(" ")}.`.trim();
    },
    weigh(question) {
      const random = seeded(1, JSON.stringify(question));
      const weights = question.choices.map(() => random() ** 3);
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      return weights.map((weight) => weight / total);
    },
  });
}

export function scenarioFile(text: string): string {
  const path = join(newHome(), "scenario.yaml");
  writeFileSync(path, text);
  return path;
}

/** Plays a study in an in-memory store. `script` stands in for every model, which is guided unless `model` says. */
export async function studyInMemory(file: string, options: StudyOptions & { script?: Model; width?: number }) {
  const { script, width = 1 } = options;
  const { title, plan } = await planStudy(file, { model: script ? "ollama:scripted:1b" : "none", ...options });
  const store = await openMemoryStore();
  const { settings } = plan.arms[0];
  const id = await createRun(store, { protocol: { name: STUDY }, scenario: plan, settings, title });

  async function models(): Promise<Model> {
    if (!script) throw new Error("The test has no model.");
    return script;
  }
  async function resume(budget?: Budget, signal?: AbortSignal) {
    await playStudy({ store, id, budget, signal, width, models, subject: getSubject, report() {} });
    return { ...(await readStudy(store, id)), store, parts: await store.parts(id), resume };
  }
  return resume(buildBudget(options), options.signal);
}
