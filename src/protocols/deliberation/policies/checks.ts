import { findFaults } from "../../../mind/check.js";
import { findQuotation, listPlacedPassages } from "../../../mind/passages.js";
import { splitWords } from "../../../mind/text.js";
import { type DeliberationEvent, type DeliberationNoted, noteIf } from "../rules/events.js";
import { OBJECTIONS_A_ROLE } from "../rules/rulings.js";
import { listObjections } from "../rules/state.js";
import type { WritingTurn } from "./policy.js";

/** Below this many words, a high share of figures and signs does not show that a text is garbled. */
const TERSE_WORDS = 12;

/** A model's text, or nothing if it is noise. It may be terse, repeat itself for effect, or open with "[page 3]". */
export function keepLegible(text: string): string {
  const bare = text.replace(/^\s*\[[^\]"{]*\]/, "");
  const noise =
    splitWords(bare).length < TERSE_WORDS
      ? !/\p{L}{2}/u.test(bare) || /^\s*[{[]|<\|/.test(bare)
      : findFaults(bare, { earlier: [], unsayable: [], sayable: bare }).includes("garbled");
  return noise ? "" : text.trim();
}

const QUOTED = /["“„«]([^"“”„«»\n]+)["”“»]/gu;

/** Fewer words than this in quotation marks are a label or irony. */
const FEWEST_WORDS = 4;

/** Fixes and responses are left out, since what they quote is often the wording that they propose. */
function listProse(event: DeliberationEvent): string[] {
  if (event.type === "reviewed") return event.findings.slice(0, OBJECTIONS_A_ROLE).map(({ text }) => text);
  if (event.type === "synthesised") return [event.recommendation];
  return event.type === "answered" || event.type === "challenged" ? [event.text] : [];
}

/** A reader takes quotation marks in a model's prose for the documents' words, so those are looked up too. */
export function findMisquotes({ actor, view }: WritingTurn, events: readonly DeliberationEvent[]): DeliberationNoted[] {
  if (view.documents.length === 0) return [];
  const passages = listPlacedPassages(view.documents);
  const heard = [
    view.question,
    ...new Set(passages.map(({ label }) => label)),
    ...(view.gathered?.perspectives ?? []),
    ...listObjections(view).flatMap(({ text, fix = "" }) => [text, fix]),
  ];
  const sources = [...passages, ...heard.map((text) => ({ text, place: "", label: "" }))];
  return events
    .flatMap(listProse)
    .flatMap((text) => [...text.matchAll(QUOTED)])
    .flatMap(([, quoted = ""]) =>
      noteIf(
        splitWords(quoted).length >= FEWEST_WORDS && !findQuotation(quoted, sources),
        `${actor} put words in quotation marks that are not in the documents: “${quoted}”`,
      ),
    );
}
