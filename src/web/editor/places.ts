// A place names a control by its part of the form and its label, so it still finds it after it was removed and put back.

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement | HTMLButtonElement;

const CONTROLS = ".editing :is(input, textarea, select, button)";

function describeControl(control: Control): string {
  const label = control.ariaLabel ?? control.labels?.[0]?.textContent ?? control.textContent;
  return `${control.closest("[data-part]")?.getAttribute("data-part")} ${label}`;
}

function listControls(description: string): Control[] {
  return [...document.querySelectorAll<Control>(CONTROLS)].filter((each) => describeControl(each) === description);
}

export function isTextField(element: unknown): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLElement && element.matches("textarea, input:not([type=checkbox], [type=file])");
}

/** Where the focus is, if that is in the scenario's forms or text. */
export function findPlace(): string | undefined {
  const control = document.activeElement as Control | null;
  if (!control?.matches(CONTROLS)) return undefined;
  const description = describeControl(control);
  return `${listControls(description).indexOf(control)} ${description}`;
}

export function findControl(place = ""): Control | undefined {
  const [, number, description = ""] = /^(\d+) (.*)$/s.exec(place) ?? [];
  return listControls(description)[Number(number)];
}

/** A browser puts the caret at the end of a text that is replaced. This puts it after what has changed. */
export function moveCaret(field: HTMLInputElement | HTMLTextAreaElement, before: string): void {
  if (field.selectionStart === null) return;
  const after = field.value;
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start += 1;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  field.setSelectionRange(after.length - end, after.length - end);
}
