// Times the opening of a long run in Chromium, and the frames while it is scrolled. The run is played with no model.
// Usage: npm run build && npx tsx bench/web.ts [--turns 2000] [--home DIR]
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch } from "../e2e/web/browser.fixture.js";
import type { Run } from "../src/app/result.js";
import { buildMeeting } from "./frameworks/scenario.js";
import { serve } from "./web/server.js";

const OPENINGS = 5;
const FRAMES = 300;
/** Pixels a frame: a hard flick of a trackpad. */
const SPEED = 100;

const { values } = parseArgs({
  options: {
    turns: { type: "string", default: "2000" },
    home: { type: "string", default: join(tmpdir(), "dissensus-bench-web") },
  },
});
const turns = Number(values.turns);
const url = await serve(values.home, "none");
const ask = async <Result>(path: string, init?: RequestInit): Promise<Result> =>
  (await fetch(url + path, init)).json() as Promise<Result>;

const body = JSON.stringify({ scenario: buildMeeting(turns) });
const headers = { "idempotency-key": `meeting-${turns}` };
const { id } = await ask<Run>("/runs", { method: "POST", body, headers });
while ((await ask<Run>(`/runs/${id}`)).status === "running") await setTimeout(1000);
const played = await ask<{ turn: string }[]>(`/runs/${id}/turns`);
console.log(`Run ${id}: ${played.length} turns`);

const VIEWS = [
  { name: "Table", path: "", ready: ".turn", scroller: "html" },
  { name: "Timeline", path: "/timeline", ready: ".move", scroller: ".timeline" },
  { name: "Report", path: "/report", ready: ".embedded .answer", scroller: "html" },
];

/** The milliseconds between frames, while scrolling through a part that has not been in sight. */
const scrolling = (scroller: string): string => `(async () => {
  const box = document.querySelector("${scroller}");
  const frame = () => new Promise(requestAnimationFrame);
  box.scrollTop = box.scrollHeight / 3;
  await frame();
  const gaps = [];
  for (let last = await frame(); gaps.length < ${FRAMES}; ) {
    box.scrollTop += ${SPEED};
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  return gaps;
})()`;

const sorted = (all: readonly number[]): number[] => all.map(Math.round).sort((a, b) => a - b);
const browser = await launch();
for (const { name, path, ready, scroller } of VIEWS) {
  const [openings, gaps]: [number[], number[]] = [[], []];
  for (let count = 0; count < OPENINGS; count += 1) {
    // Each page has an empty cache.
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${url}/app/runs/${id}${path}`, { waitUntil: "commit" });
    const painted = `(async () => {
      const [outer, inner] = "${ready}".split(" ");
      const found = () => inner ? document.querySelector(outer)?.shadowRoot?.querySelector(inner) : document.querySelector(outer);
      while (!found()) await new Promise(requestAnimationFrame);
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      return performance.now();
    })()`;
    openings.push(await page.evaluate<number>(painted));
    if (count === 0) gaps.push(...(await page.evaluate<number[]>(scrolling(scroller))));
    await page.close();
  }
  const [opened, frames] = [sorted(openings), sorted(gaps)];
  console.log(
    `${name}: opens in ${opened[OPENINGS >> 1]} ms (${opened[0]} to ${opened.at(-1)}); ` +
      `frames of ${frames[FRAMES >> 1]} ms, ${frames.filter((gap) => gap > 34).length} of ${FRAMES} over 34 ms, ` +
      `the longest ${frames.at(-1)} ms`,
  );
}
await browser.close();
