import { Writable } from "node:stream";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_USAGE } from "../core/usage.js";
import { openDisplay } from "./display.js";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** `visible` obeys the sequences that erase a line and move up, and leaves any other in place. */
function screen(isTTY: boolean) {
  const rows = [""];
  const stream = new Writable({
    write(chunk, _, done) {
      const text = String(chunk).replaceAll("\u001b", "␛");
      for (const piece of text.split(/(␛\[(?:2K|1A|G)|\n)/)) {
        if (piece === "\n") rows.push("");
        else if (piece === "␛[1A") rows.pop();
        else if (piece === "␛[2K") rows[rows.length - 1] = "";
        else if (piece !== "␛[G") rows[rows.length - 1] += piece;
      }
      done();
    },
  });
  return { display: openDisplay(Object.assign(stream, { isTTY, columns: 60 })), visible: () => rows.join("\n") };
}

test("a terminal streams a speech under its speaker's name, and takes it back if the check rejects it", () => {
  const { display, visible } = screen(true);
  display.usage({ ...NO_USAGE, requests: 2, inputTokens: 1200, cost: 0.25 });
  display.text("Ada", `My secret \u001b[31mis ${"very ".repeat(30)}long`);
  expect(visible()).toContain("Ada\n  My secret is very");
  expect(visible()).toContain("2 requests, 1,200 tokens, $0.25");

  display.event([{ kind: "speech", actor: "Ada", text: "I want the cafe.", aside: "template wording" }], "Topic 1");
  vi.advanceTimersByTime(1000);
  expect(visible()).toContain("Topic 1 · 0:01");
  display.close();
  expect(visible().trim()).toBe("Ada (template wording)\n  I want the cafe.");
});

test("a pipe gets only checked speech, on one line, and a download by tenths", () => {
  const { display, visible } = screen(false);
  for (let done = 0; done < 200; done++) display.progress({ task: "Downloading", done, total: 1000 });
  display.text("Ada", "My secret");
  display.event([{ kind: "speech", actor: "Ada", text: "The cafe.\nBo: I agree." }], "Topic 1");
  expect(visible()).toBe("  Downloading: 0%\n  Downloading: 10%\nAda: The cafe. Bo: I agree.\n");
});
