import { expect, test } from "vitest";
import { describeTrackRecord } from "./track-record.js";

const OLD = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct";

test("a result is credited only to the model and latitude that earned it", () => {
  const tested = { model: OLD, latitude: "guided" } as const;
  const others = [
    { model: OLD, latitude: "free" },
    { model: "ollama:other", latitude: "guided" },
    { model: "none", latitude: null },
  ] as const;
  expect(describeTrackRecord([tested, tested])).toMatch(/^The model \S+ \(guided\) did badly[^.]*\.$/);
  const untested = `Not tested for deciding as people do: ${OLD} (free) and ollama:other (guided).`;
  expect(describeTrackRecord(others)).toBe(untested);
  expect(describeTrackRecord([...others, tested])).toBe(`${describeTrackRecord([tested])} ${untested}`);
  expect(describeTrackRecord(others.slice(2))).toMatch(/^With no model/);
});
