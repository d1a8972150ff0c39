import { execFileSync } from "node:child_process";
import { type Browser, chromium, firefox } from "playwright-core";

function findProgram(name: string): string {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

/** The system's own Chromium, which must be on the PATH, or the Firefox whose program FIREFOX names. */
export function launch(): Promise<Browser> {
  const { FIREFOX } = process.env;
  // This channel drives an ordinary Firefox, where the default needs a build of Playwright's own.
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: findProgram(FIREFOX) });
  return chromium.launch({ executablePath: findProgram("chromium") });
}
