import type { Answer, Question } from "../core/model.js";
import type { Profile } from "../core/profile.js";
import type { Voice } from "../core/voice.js";
import { createLeakTest, type Discretion, listStillSecret } from "./discretion.js";
import type { Attempt } from "./events.js";
import { askLeak } from "./leak-prompt.js";
import { contentWords, overlap } from "./text.js";

/** Private news and documents can add secrets without end, and each is a question about every text. */
const MOST_SECRETS = 16;

/** The embedded model leans towards "no". Chosen on SmolLM3-3B, with the tuning items of `bench/leaks`. */
const THRESHOLD = { tokens: 0.25, stated: 0.5 };

/** Asks of each secret whether a text gives it away in other words. Only the speaker's own model may be asked. */
export function listLeakQuestions(text: string, discretion: Discretion, profile: Profile): Question[] {
  return listNearestSecrets(text, discretion).map((secret) => askLeak(secret, text, profile));
}

function listNearestSecrets(text: string, discretion: Discretion): string[] {
  const nearness = (secret: string): number => overlap(contentWords(secret), contentWords(text));
  return listStillSecret(discretion)
    .sort((a, b) => nearness(b) - nearness(a))
    .slice(0, MOST_SECRETS);
}

/**
 * Whether the `answers` to a text's leak questions find a secret that its `substitute` would keep. A very small model
 * finds the secret in anything on the subject, and to put one such text in the place of another protects nothing.
 */
export async function leaksMoreThan(
  substitute: string,
  { text, answers }: { readonly text: string; readonly answers: readonly Answer[] },
  discretion: Discretion,
  voice: Voice,
): Promise<boolean> {
  const isFound = (answer: Answer | undefined): boolean => Boolean(answer && isLeak(answer, voice.profile));
  if (!answers.some(isFound)) return false;
  const found = listNearestSecrets(text, discretion).filter((_, at) => isFound(answers[at]));
  const controls = await voice.weigh(
    "check",
    found.map((secret) => askLeak(secret, substitute, voice.profile)),
  );
  return !controls.every(isFound);
}

export function isLeak([, revealed = 0]: readonly number[], { weighing }: Profile): boolean {
  return revealed > THRESHOLD[weighing];
}

/**
 * Checks texts that a model wrote with its secrets before it, in one batch, and gives those that must be withheld.
 * A text that the reader could not judge is withheld too.
 */
export async function findLeaks(texts: readonly string[], discretion: Discretion, voice: Voice): Promise<Attempt[]> {
  const distinct = [...new Set(texts)].filter((text) => text !== "");
  if (distinct.length === 0) return [];
  const leaks = distinct.filter(createLeakTest(discretion, { plainOnly: true }));
  const asked = distinct
    .filter((text) => !leaks.includes(text))
    .flatMap((text) => listLeakQuestions(text, discretion, voice.profile).map((question) => ({ text, question })));
  const answers = await voice.weigh(
    "check",
    asked.map(({ question }) => question),
  );
  const paraphrases = asked.filter((_, at) => isLeak(answers[at] ?? [0, 1], voice.profile)).map(({ text }) => text);
  return [...new Set([...leaks, ...paraphrases])].map((text) => ({ text, faults: ["secret"] }));
}
