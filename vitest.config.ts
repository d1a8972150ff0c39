import { defineConfig } from "vitest/config";

// Generous, since a timeout is there to catch a hang and not a slow machine.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["{src,scripts,bench}/**/*.test.ts"], ...timeouts } },
      { test: { name: "e2e", include: ["e2e/**/*.test.ts"], globalSetup: "e2e/build.fixture.ts", ...timeouts } },
    ],
  },
});
