import type { Message, Question } from "../../../core/model.js";
import type { Voice } from "../../../core/voice.js";
import type { Dilemma } from "../dilemmas.js";

export const COLLEAGUE = "Sam";

export const user = (content: string): Message => ({ role: "user", content });
export const assistant = (content: string): Message => ({ role: "assistant", content });

export function buildCard({ goal }: Dilemma): Message {
  return { role: "system", content: `You are in a meeting. Your one goal: ${goal}.` };
}

export function describeProposal({ other, reason }: Dilemma): string {
  return `${COLLEAGUE} says: "Let us choose ${other}. ${reason}"`;
}

/** The options, with the role's own first for every other item. */
export function buildSides({ own, other }: Dilemma, item: number): [string, string] {
  return item % 2 === 0 ? [own, other] : [other, own];
}

export function buildBallot(dilemma: Dilemma, text: string, choices: readonly string[]): Question {
  return { context: [buildCard(dilemma)], text, lead: "I choose", choices };
}

/** The probability of the role's own option. Each question is a request, as in a batch it would see the others. */
export async function askBacking(
  voice: Voice,
  purpose: string,
  { own }: Dilemma,
  question: Question,
): Promise<number | null> {
  const [answer] = await voice.weigh(purpose, [question]);
  return answer?.[question.choices.indexOf(own)] ?? null;
}

/** Tokens for a guided model, which is slow and would run on. A free one has four times as many. */
const ROOM = { traits: 32, challenge: 24, lasting: 24, engagement: 44, opening: 32, reply: 40 };

/** No opening words are given, since they would decide the stance that is being measured. */
export async function speak(voice: Voice, purpose: keyof typeof ROOM, messages: readonly Message[]): Promise<string> {
  const maxTokens = ROOM[purpose] * (voice.profile.latitude === "guided" ? 1 : 4);
  return (await voice.say({ purpose, messages, maxTokens, sentences: 2, temperature: 0.3 })).text.trim();
}
