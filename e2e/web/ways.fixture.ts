import type { Locator } from "playwright-core";
import { IS_FIREFOX } from "./browser.fixture.js";

/** How a visitor works the page. A keyboard has only Tab to get anywhere. */
export type Way = "mouse" | "touch" | "keyboard";

const MOST_TABS = 80;

/** Tabs to a control. It throws if the focus has been dropped, or if the control does not show that it has it. */
async function reach(control: Locator): Promise<void> {
  await control.waitFor();
  for (let tabs = 0; tabs < MOST_TABS; tabs++) {
    const key = await control.evaluate((target) => {
      const { activeElement: held, body, defaultView } = target.ownerDocument;
      const seen = defaultView as unknown as {
        hasTabbed?: boolean;
        getComputedStyle(of: unknown): { outlineStyle: string };
      };
      if (held === body && seen.hasTabbed) throw new Error("The focus was dropped.");
      seen.hasTabbed = true;
      if (held !== target) return held?.compareDocumentPosition(target) === 2 ? "Shift+Tab" : "Tab";
      if (seen.getComputedStyle(target).outlineStyle === "none") throw new Error("The focus does not show.");
      return null;
    });
    if (key === null) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`${MOST_TABS} presses of Tab do not reach ${control}.`);
}

export async function activate(control: Locator, by: Way, key = "Enter"): Promise<void> {
  if (by === "mouse" || (by === "touch" && IS_FIREFOX)) return control.click();
  if (by === "touch") return control.tap();
  // A click waits in the same way for a button that is not ready.
  await control.and(control.page().locator(':not([aria-disabled="true"])')).waitFor();
  await reach(control);
  await control.page().keyboard.press(key);
}

export async function enter(field: Locator, text: string, by: Way): Promise<void> {
  if (by !== "keyboard" && !IS_FIREFOX) return field.fill(text);
  await (by === "keyboard" ? reach(field) : field.click());
  await field.page().keyboard.press("ControlOrMeta+A");
  await field.page().keyboard.type(text);
}

export async function attach(
  input: Locator,
  file: { name: string; mimeType: string; buffer: Buffer },
  by: Way,
): Promise<void> {
  if (IS_FIREFOX) {
    if (by === "keyboard") await reach(input);
    return input.setInputFiles(file);
  }
  const [chooser] = await Promise.all([input.page().waitForEvent("filechooser"), activate(input, by, "Space")]);
  await chooser.setFiles(file);
}
