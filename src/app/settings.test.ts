import { expect, onTestFinished, test, vi } from "vitest";
import { identifyWeighing } from "../engine/answers.js";
import { changedSettings, newSettings } from "./settings.js";

test("a seat that changes to another provider does not inherit the address of the last", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-test");
  onTestFinished(() => void vi.unstubAllEnvs());
  const baseUrl = "http://127.0.0.1:1";
  const stored = await newSettings([{ actor: "Port", model: "ollama:one" }], { model: "none", baseUrl });
  const seated = (model: string) => changedSettings(stored, {}, [{ actor: "Port", model }]);
  expect((await seated("ollama:two")).baseUrl).toBe(baseUrl);
  expect((await seated("openai:gpt-4o-mini")).baseUrl).toBeUndefined();
});

test("a run keeps the model that `local` meant when it began, and shares no answers with today's", async () => {
  const model = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct";
  const profile = { latitude: "guided", challenge: 3, weighing: "tokens", window: 4096 } as const;
  // As 0.1.0 stored `--model local`. Resuming, forking and interviewing all go on from such settings.
  const stored = { seed: 1, model, seats: [{ actor: "Port", model }], profiles: { [model]: profile } };
  expect(await changedSettings(stored, {})).toEqual(stored);
  const today = await newSettings([], {});
  expect(today.model).toMatch(/^local:.*(SmolLM3-3B|Qwen3-4B)/);
  expect(Object.keys(today.profiles)).toEqual([today.model]);
  expect(identifyWeighing(today.model, today)).not.toBe(identifyWeighing(model, stored));
});
