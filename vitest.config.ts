import { defineConfig } from "vitest/config";

// Generous, since a timeout is there to catch a hang and not a slow machine.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

/** These replace modules, clocks or the environment. */
const ISOLATED = ["src/{app,cli,models,sandbox}/**/*.test.ts", "src/protocols/conference/moves/index.test.ts"];

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      // These share their modules, which are slow to load afresh for each file.
      {
        test: {
          name: "unit",
          include: ["{src,scripts,bench}/**/*.test.ts"],
          exclude: ISOLATED,
          isolate: false,
          ...timeouts,
        },
      },
      { test: { name: "isolated", include: ISOLATED, ...timeouts } },
      { test: { name: "e2e", include: ["e2e/**/*.test.ts"], globalSetup: "e2e/build.fixture.ts", ...timeouts } },
    ],
  },
});
