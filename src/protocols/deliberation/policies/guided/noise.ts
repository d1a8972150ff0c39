import { findFaults } from "../../../../mind/check.js";

/** The text, or nothing if the model added no words to the prefill, or only noise. */
export function keepUsable(text: string, prefill = ""): string {
  const added = text.startsWith(prefill) ? text.slice(prefill.length) : text;
  return findFaults(text, added, { about: "", earlier: [], unsayable: [], sayable: text }).length > 0
    ? ""
    : text.trim();
}
