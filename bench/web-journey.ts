// Takes one paragraph to a finished report in the browser, changing nothing, and leaves a picture of each stage.
// Run again with the same --home, it goes on from where it was.
// Usage: npm run build && npx tsx bench/web-journey.ts [--model local] [--home DIR]
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../e2e/web/browser.fixture.js";
import type { Run } from "../src/app/result.js";
import { serve } from "./web/server.js";

const BRIEF = `Our town library must decide whether to keep its fines for overdue books. The head librarian wants to \
abolish them, because families who owe money stop coming. The treasurer wants to keep them, because they bring in \
18,000 pounds a year, which pays for Sunday opening. The readers' association fears longer waits for new books, and \
would end fines for children only.`;

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "local" },
    home: { type: "string", default: join(tmpdir(), "dissensus-journey") },
  },
});
const url = await serve(values.home, values.model);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
page.setDefaultTimeout(0);
const errors: string[] = [];
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
page.on("pageerror", ({ message }) => errors.push(message));

const runs = async (): Promise<Run[]> => (await fetch(`${url}/runs`)).json() as Promise<Run[]>;
const picture = (name: string): Promise<Buffer> => page.screenshot({ path: join(values.home, `${name}.png`) });
const [last] = await runs();

await page.goto(last ? `${url}/app/runs/${last.id}` : url);
// A run that has stopped would otherwise be awaited for ever.
void page
  .locator(".notice.bad, .editor .notice.unsure, .room .notice.unsure")
  .first()
  .innerText()
  .then(
    (words) => {
      console.error(`The journey stopped: ${words}`);
      process.exit(1);
    },
    () => {},
  );
if (!last) {
  console.log(await page.locator(".door", { hasText: "Rehearse" }).locator("small:not(:empty)").innerText());
  await picture("start");
  await page.getByRole("link", { name: "Rehearse a decision" }).click();
  await page.getByLabel("The decision").fill(BRIEF);
  await page.getByRole("button", { name: "Draft the scenario" }).click();
  await page.locator(".steps p").first().waitFor();
  await picture("drafting");
}
if (last?.protocol !== "conference") {
  console.log(`The estimate for the draft: ${await page.locator(".estimate .figure").innerText()}`);
  await picture("draft");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.locator(".transcript:has(.turn) ~ .writing").first().waitFor();
  await picture("live");
}
await page.getByRole("link", { name: "Read the report" }).click();
console.log(await page.locator(".embedded .answer").first().innerText());
await picture("report");

for (const { id, protocol, usage } of (await runs()).toReversed()) {
  console.log(
    `${protocol} ${id}: ${usage.requests} requests, ${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
  );
}
console.log(`Errors in the console: ${errors.length}`, ...errors);
await browser.close();
