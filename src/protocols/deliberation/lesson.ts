import type { Lesson, NoLesson } from "../../core/lesson.js";
import { writeDebate, writeOnePassPrompt } from "./rules/one-pass.js";
import { buildOutcome } from "./rules/outcome.js";
import type { DeliberationState } from "./rules/state.js";

/** A response that left its objection open is no correction to learn from. */
export function writeLesson(state: DeliberationState): Lesson | NoLesson {
  if (state.onePass) return "one-pass";
  if (state.documents.length > 0) return "documents";
  const { question, perspectives, ledger, recommendation, reversal, problems } = buildOutcome(state);
  const roles = state.scenario?.roles.slice(0, state.size) ?? [];
  const challenges = ledger.map(({ text, status, response }) => ({
    text,
    correction: status === "open" ? "" : (response ?? ""),
  }));
  const debate = { perspectives, challenges, recommendation, reversal };
  const [gravest] = ledger;
  const early = perspectives.find(({ dissents }) => dissents) ?? perspectives[0];
  const unmet = challenges.map(({ text }) => ({ text, correction: "" }));
  return {
    question,
    prompt: writeOnePassPrompt(
      question,
      roles.map(({ name }) => name),
    ),
    reply: writeDebate(debate),
    ...(early && { uncorrected: writeDebate({ ...debate, challenges: unmet, recommendation: early.text }) }),
    conclusion: recommendation,
    settled: gravest !== undefined && gravest.status !== "open" && problems.length === 0,
    private: roles.flatMap(({ focus }) => focus ?? []),
  };
}
