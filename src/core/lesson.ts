import type { Message, Reply } from "./model.js";
import type { Voice } from "./voice.js";

export const ONE_PASS_TOKENS = 1500;

/** Asks for a whole debate in one reply, in use and in a student's test alike. */
export function askInOnePass(voice: Voice, messages: readonly Message[]): Promise<Reply> {
  const maxTokens = Math.min(ONE_PASS_TOKENS, Math.floor(voice.profile.window / 2));
  return voice.say({ purpose: "one-pass", messages, maxTokens, temperature: 0.2, live: true });
}

/** A finished debate, as one model can be taught to write it. */
export interface Lesson {
  /** Lessons are split between training and test by this. */
  readonly question: string;
  readonly prompt: readonly Message[];
  /** The perspectives, challenges, corrections and answer. */
  readonly reply: string;
  /** The same debate without its corrections, ending in a view from before the challenges. */
  readonly uncorrected?: string;
  /** The team's answer. A student is tested on whether it finds the flaw that this turns on. */
  readonly conclusion?: string;
  /** The run's own record bears it out: nothing went wrong, and the gravest objection was met. */
  readonly settled: boolean;
  /** Texts that only one actor was given, which no example may give away. */
  readonly private: readonly string[];
}

/** Why a finished debate makes no lesson: it rests on documents, or was itself written in one pass. */
export type NoLesson = "documents" | "one-pass";
