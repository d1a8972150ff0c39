import type { Locator } from "playwright-core";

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
  if (by === "mouse") return control.click();
  if (by === "touch") return control.tap();
  // A click waits in the same way for a button that is not ready.
  await control.and(control.page().locator(':not([aria-disabled="true"])')).waitFor();
  await reach(control);
  await control.page().keyboard.press(key);
}

export async function enter(field: Locator, text: string, by: Way): Promise<void> {
  if (by !== "keyboard") return field.fill(text);
  await reach(field);
  await field.page().keyboard.press("ControlOrMeta+A");
  await field.page().keyboard.insertText(text);
}
