import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

/** The system's own Chromium, which must be on the PATH. */
export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
}
