import type { Answer, Question } from "../../core/model.js";
import { at, parseJson } from "./failure.js";

export function getLabel(index: number): string {
  return `q${index + 1}`;
}

/** Reads the probabilities that a model stated, in the asked form or a near one. Never guesses at a missing answer. */
export function readStated(text: string, questions: readonly Question[]): Answer[] {
  const parsed = parseJson(text) ?? parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  const answers = at(parsed, "answers") ?? parsed;
  const labelled = byName(answers);
  // An unlabelled list with a gap would give answers to the wrong questions.
  const listed = Array.isArray(answers) && answers.length === questions.length ? answers : [];
  return questions.map(({ choices }, index) => {
    const stated = labelled.get(getLabel(index)) ?? labelled.get(String(index + 1)) ?? listed[index];
    return distribution(stated ?? (questions.length === 1 ? answers : undefined), choices);
  });
}

function plain(name: string): string {
  return name.trim().toLowerCase();
}

function byName(value: unknown): Map<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return new Map();
  return new Map(Object.entries(value).map(([name, inner]) => [plain(name), inner]));
}

function distribution(stated: unknown, choices: readonly string[]): Answer {
  const named = byName(typeof stated === "string" ? { [stated]: 1 } : stated);
  const given: unknown[] = Array.isArray(stated)
    ? stated
    : choices.map((choice) => at(stated, choice) ?? named.get(plain(choice)));
  const weights = given.map((value) => (value === undefined ? undefined : readNumber(value)));
  const known = weights.filter((weight) => weight !== undefined);
  if (given.length !== choices.length || known.length === 0 || known.some((weight) => !(weight >= 0))) return null;
  // Choices left out share what remains, so that a lone {"yes": 0.3} does not become certainty.
  const sum = known.reduce((total, weight) => total + weight, 0);
  const missing = choices.length - known.length;
  const remainder = missing === 0 ? 0 : Math.max(0, (known.some((weight) => weight > 1) ? 100 : 1) - sum);
  const total = sum + remainder;
  return total > 0 && Number.isFinite(total) ? weights.map((weight) => (weight ?? remainder / missing) / total) : null;
}

function readNumber(value: unknown): number {
  if (typeof value === "number") return value;
  const match = typeof value === "string" ? /^\s*([\d.]+)\s*(%)?\s*$/.exec(value) : null;
  return match ? Number(match[1]) / (match[2] ? 100 : 1) : Number.NaN;
}
