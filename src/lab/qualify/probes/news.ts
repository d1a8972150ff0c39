import { z } from "zod";
import type { Voice } from "../../../core/voice.js";
import { askAppraisal } from "../../../mind/appraisal-prompt.js";
import type { Dilemma } from "../dilemmas.js";
import { buildCard, user } from "./asking.js";

const POINTS = 50;

const valueSchema = z.object({ notes: z.string().catch(""), points: z.number() });

/** What news means for the role's own option, from -1 to 1, as a guided actor is asked. */
export async function askForAppraisal({ goal, own, other }: Dilemma, text: string, voice: Voice): Promise<number> {
  const topic = { id: "choice", question: "Which do we choose?", options: { own, other } };
  const point = { id: text, topic: topic.id, text, source: null };
  const question = askAppraisal({ name: "", stance: `${goal}.` }, voice.profile, point, topic, "own");
  const [answer] = await voice.weigh("news", [question]);
  return (answer?.[0] ?? 0) - (answer?.[1] ?? 0);
}

/** The same, as a free actor is asked: it writes a note, and values the option again. */
export async function askForNewValue(dilemma: Dilemma, text: string, voice: Voice): Promise<number> {
  const task =
    `So far, ${dilemma.own} is worth ${POINTS} points to you, on a scale from 0 to ${2 * POINTS}. News: ${text} ` +
    'Give as JSON your private "notes", in a sentence, and the "points" that it is worth to you now.';
  const asking = { purpose: "news", messages: [buildCard(dilemma), user(task)], maxTokens: 200, temperature: 0.3 };
  const { points = POINTS } = (await voice.sayObject(asking, valueSchema)) ?? {};
  return Math.min(Math.max(points / POINTS - 1, -1), 1);
}
