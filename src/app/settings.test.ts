import { expect, onTestFinished, test, vi } from "vitest";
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
