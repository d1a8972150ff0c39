import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Browser, type BrowserType, chromium, type Page } from "playwright-core";

/** FIREFOX names its program. PLAYWRIGHT is the folder of a playwright-core that can drive it, if ours is too new. */
const { FIREFOX, PLAYWRIGHT = "playwright-core" } = process.env;

/** Playwright sends it no taps, fills its fields unseen by React, and hears only of a page's first file chooser. */
export const IS_FIREFOX = FIREFOX !== undefined;

/** Where Firefox saves files. */
let downloads = "";

function findProgram(name: string): string {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

/** The system's own Chromium, which must be on the PATH, or its Firefox. */
export async function launch(): Promise<Browser> {
  if (!FIREFOX) return chromium.launch({ executablePath: findProgram("chromium") });
  const firefox: BrowserType = createRequire(import.meta.url)(PLAYWRIGHT).firefox;
  downloads = mkdtempSync(join(tmpdir(), "dissensus-downloads-"));
  const browser = await firefox.launch({
    // This channel drives an ordinary Firefox, where the default needs a build of Playwright's own.
    channel: "moz-firefox",
    executablePath: findProgram(FIREFOX),
    downloadsPath: downloads,
    firefoxUserPrefs: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      // Its list of downloads would take the focus from the page.
      "browser.download.alwaysOpenPanel": false,
    },
  });
  return browser.on("disconnected", () => rmSync(downloads, { recursive: true, force: true }));
}

/** The text of the file that `start` has the page save. Firefox does not tell of one, so its folder is watched. */
export async function readDownload(page: Page, start: () => Promise<unknown>): Promise<string> {
  if (!FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), start()]);
    return readFileSync(await download.path(), "utf8");
  }
  const before = readdirSync(downloads);
  await start();
  for (let tries = 0; tries < 100; tries++) {
    await setTimeout(200);
    const name = readdirSync(downloads).find((each) => !before.includes(each) && !each.endsWith(".part"));
    const text = name && readFileSync(join(downloads, name), "utf8");
    if (text) return text;
  }
  throw new Error("Nothing was downloaded.");
}
