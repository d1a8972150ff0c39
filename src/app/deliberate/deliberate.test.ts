import { expect, it } from "vitest";
import { type DeliberateOptions, deliberate } from "./deliberate.js";

it.each([{ documents: "lease.pdf" }, { documents: [{ name: "a.md", text: "Rent." }] }, { documents: [null] }])(
  "refuses %j as bad input",
  async (options) => {
    await expect(deliberate("Sign?", options as unknown as DeliberateOptions)).rejects.toMatchObject({
      code: "input.usage",
      message: expect.stringContaining("documents must be a list"),
    });
  },
);
