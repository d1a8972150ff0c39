import { expect, test, vi } from "vitest";
import { scenarioFile } from "../../lab/study/study.fixture.js";
import { planStudy } from "./plan.js";

test("--base-url goes only to the model that is served there", async () => {
  vi.stubEnv("OPENAI_API_KEY", "unused");
  const baseUrl = "http://127.0.0.1:9/v1";
  const { plan } = await planStudy("supplier", { models: ["openai:gpt-4o-mini", "openai-compatible:own"], baseUrl });
  vi.unstubAllEnvs();
  expect(plan.arms.map(({ model, settings }) => [model, settings.baseUrl])).toEqual([
    ["openai:gpt-4o-mini", undefined],
    ["openai-compatible:own", baseUrl],
  ]);
});

test("in a silent study a chat, which cannot be silent, has only as many runs as are spoken", async () => {
  const { plan } = await planStudy("supplier", {
    model: "ollama:a:1b",
    runs: 50,
    silent: true,
    controls: ["plain", "alone", "none"],
  });
  expect(plan.arms.map(({ planned }) => planned)).toEqual([50, 2, 1, 50]);
});

test.each([
  [{ controls: ["masks"] }, 'A deliberation has no control "masks"'],
  [{ silent: true }, "cannot be silent"],
  [{ sensitivity: true }, "no walk-away values"],
])("a deliberation is refused what would mean nothing: %j", async (options, message) => {
  const file = scenarioFile("protocol: deliberation\ntitle: The lease\nquestion: Should we sign the lease?\n");
  await expect(planStudy(file, { model: "ollama:a:1b", ...options })).rejects.toThrow(message);
});
