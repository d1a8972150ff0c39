import { join } from "node:path";
import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { isForTerminal } from "../../src/web/api/page-words.js";
import { launch } from "./browser.fixture.js";
import { activate, enter, type Way } from "./ways.fixture.js";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 800 };

/** With a folder in PICTURES, every view is saved there at both widths, light and dark, and whole on a phone. */
const { PICTURES } = process.env;

const LOOKS = [
  { viewport: PHONE, colorScheme: "dark", audited: true },
  { viewport: PHONE, colorScheme: "light", audited: false },
  { viewport: DESKTOP, colorScheme: "dark", audited: false },
  { viewport: DESKTOP, colorScheme: "light", audited: true },
] as const;

let browser: Browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser.close());

/** A visitor with a browser profile of their own. Any error in the console, or outside request, fails the test. */
export async function visit(
  address: string,
  { refused = [], by = "mouse" }: { refused?: readonly string[]; by?: Way } = {},
) {
  const device = by === "touch" ? { viewport: PHONE, hasTouch: true } : { viewport: DESKTOP };
  const context = await browser.newContext({ ...device, reducedMotion: "reduce" });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => {
    const { url } = message.location();
    // The browser itself logs each request that is refused, such as the check of a scenario with a fault.
    // The editor always asks the library for a scenario, even for one that has yet to be edited.
    const mayFail = refused.some((path) => url.includes(path)) || /\/library\/\w{16}$/.test(url);
    const isExpected = /^Failed to load/.test(message.text()) && mayFail;
    if (message.type() === "error" && !isExpected) faults.push(`${message.text()} ${url}`);
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(`A request for ${request.url()}`);
  });
  onTestFinished(async ({ task }) => {
    if (PICTURES && task.result?.errors) await page.screenshot({ path: join(PICTURES, `failed ${task.name}.png`) });
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return {
    page,
    press: (name: string | RegExp) => activate(page.getByRole("button", { name, exact: true }).first(), by),
    follow: (name: string | RegExp) => activate(page.getByRole("link", { name, exact: true }).first(), by),
    fill: (label: string, text: string) => enter(page.getByLabel(label, { exact: true }).first(), text, by),
    unfold: (summary: string | RegExp) => activate(page.locator("summary", { hasText: summary }).first(), by),
    see: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    audit: (name: string) => audit(page, name),
  };
}

/** Controls that are too small for a fingertip, or that have only an icon in a row of tabs. Those within a sentence are exempt. */
const AWKWARD = `[...document.querySelectorAll("a, button, summary, select, input, textarea")].flatMap((control) => {
  const target = control.closest("label") ?? control;
  const { width, height } = target.getBoundingClientRect();
  if (!target.checkVisibility() || getComputedStyle(target).display === "inline" || target.matches(".citation")) return [];
  const isWordless = control.closest("nav") && control.innerText.trim() === "";
  return isWordless || Math.min(width, height) < 43.5 ? Math.round(width) + "×" + Math.round(height) + " " + target.outerHTML.slice(0, 120) : [];
})`;

/**
 * The view has no serious fault for axe, fits its window and advises no terminal: on a phone in the dark, and on a
 * desktop in the light.
 */
async function audit(page: Page, name: string): Promise<void> {
  await page.locator(".loading").first().waitFor({ state: "detached" });
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  for (const { viewport, colorScheme, audited } of LOOKS.filter(({ audited }) => audited || PICTURES)) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    if (PICTURES) await page.screenshot({ path: join(PICTURES, `${name}-${viewport.width}-${colorScheme}.png`) });
    if (PICTURES && viewport === PHONE && !audited)
      await page.screenshot({ path: join(PICTURES, `${name}-whole.png`), fullPage: true });
    if (!audited) continue;
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
    const where = `${name}, ${viewport.width} wide`;
    expect.soft(serious, where).toEqual([]);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), where).toBeLessThanOrEqual(viewport.width);
    if (viewport === PHONE) expect.soft(await page.evaluate(AWKWARD), where).toEqual([]);
  }
  const lines = (await page.locator("main").innerText()).split("\n");
  expect.soft(lines.filter(isForTerminal), name).toEqual([]);
}
