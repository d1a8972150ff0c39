import type { Complain, Path } from "../../../core/format.js";
import { folded, freshId } from "../../../core/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import { uniqueNames } from "../../../scenario/file/references.js";
import type { ConferenceScenario } from "../schema.js";
import type { AuthoredConference } from "./authored.js";
import { buildOptions } from "./range.js";

const MOST_OPTIONS = 20;

/** Gives every topic and option an id. */
export function resolveTopics(
  authored: AuthoredConference["topics"],
  complain: Complain,
): ConferenceScenario["topics"] {
  const topics = authored.map(
    (topic): Exclude<typeof topic, string> => (typeof topic === "string" ? { question: topic } : topic),
  );
  const taken = new Set(topics.flatMap(({ id }) => (id === undefined ? [] : folded(id))));
  const checkId = uniqueNames("topics", complain);
  const questions = new Set<string>();

  return topics.map(({ id, question, options = {}, ...rest }, index) => {
    const path = ["topics", index];
    if (id !== undefined) checkId(id, [...path, "id"]);
    else if (questions.has(folded(question))) complain(path, `${quoted(question)} is asked twice.`, "Remove one.");
    questions.add(folded(question));
    const named = { id: id ?? freshId(question, taken), question };
    const { range } = rest;
    if (!range) return { ...named, options: resolveOptions(options, [...path, "options"], complain), ...rest };
    if (Object.keys(options).length > 0) {
      complain([...path, "range"], 'This topic has both "options" and a "range".', "Keep one.");
    }
    const ambiguous = topics.some((other, at) => at !== index && (!range.unit || other.range?.unit === range.unit));
    const label = ambiguous ? named.id : undefined;
    return { ...named, options: buildOptions(range, label, [...path, "range"], complain), ...rest };
  });
}

/** Gives each option of a plain list an id made from its words. */
export function nameOptions(list: readonly string[]): Record<string, string> {
  const taken = new Set<string>();
  return Object.fromEntries(list.map((words) => [freshId(words, taken), words]));
}

function resolveOptions(
  authored: string[] | Record<string, string | null>,
  path: Path,
  complain: Complain,
): Record<string, string> {
  const listed = Array.isArray(authored);
  const all = Object.entries(authored);
  if (all.length > MOST_OPTIONS) {
    complain(path, `This topic has ${all.length} options.`, `Keep at most ${MOST_OPTIONS}.`);
  } else if (all.length === 1) {
    complain(path, "This topic has only one option, so there is nothing to decide.", "List two or more, as [A, B].");
  }

  const entries = all.slice(0, MOST_OPTIONS + 1).map(([key, words]) => [key, words ?? key] as const);
  const checkId = uniqueNames("options", complain);
  const seen = new Set<string>();
  for (const [key, words] of entries) {
    const at = [...path, listed ? Number(key) : key];
    if (!listed) checkId(key, at);
    if (seen.has(folded(words))) complain(at, `Two options say ${quoted(words)}.`, "Reword or remove one.");
    else if (listed && /^0\d\d\b/.test(words)) {
      complain(at, `${quoted(words)} looks like the end of a number cut at a comma.`, 'Quote it, as in ["80,000"].');
    }
    seen.add(folded(words));
  }
  return listed ? nameOptions(entries.map(([, words]) => words)) : Object.fromEntries(entries);
}
