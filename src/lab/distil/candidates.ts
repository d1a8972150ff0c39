import type { Lens } from "../../core/lens.js";
import { type Lesson, type NoLesson, ONE_PASS_TOKENS } from "../../core/lesson.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { getSettings } from "../../engine/journal.js";
import { createLeakTest } from "../../mind/discretion.js";
import { findFigures } from "../../mind/figures.js";
import { contentWords, splitSentences, splitWords } from "../../mind/text.js";
import type { ExportSource } from "../export/source.js";
import { buildExample, type Omission } from "../export/training.js";
import { measureWork, type Work } from "./work.js";

/** Why a run is not trained on. */
export type Reason =
  Omission | NoLesson | "template" | "private" | "long" | "unproven" | "repeat" | "plenty" | "near-test";

/** A lesson that is safe to write down, with what is known of its run. */
export interface Candidate extends Lesson {
  readonly run: string;
  /** Its verdict, ledger or verifier bears it out. */
  readonly borneOut: boolean;
  /** Its answer is known to be wrong, or its study failed its checks. */
  readonly refuted: boolean;
  readonly settings: Settings;
  readonly work: Work;
}

/** Leaves room for the reply's end in a small model's window. */
const LONGEST_TOKENS = 3500;

/** One word, such as "Liability.", names a subject and tells no secret. */
const FEWEST_TELLING_WORDS = 2;

const FAILED_VERDICTS = ["collapsed", "rigid", "noisy"];

/** The example that `export` writes, which already lacks the speeches that gave a secret away. */
function adaptExample(source: ExportSource): Lesson | Reason {
  const example = buildExample(source);
  if (typeof example === "string") return example;
  // Only a model's speech is checked for a secret in other words.
  if (source.log.some((event) => "settings" in event && getSettings([event]).people?.length)) return "private";
  if (example.source.worded_by_model * 2 < example.source.events.length) return "template";
  const [prompt, reply] = [example.messages.slice(0, -1), example.messages.at(-1)?.content ?? ""];
  return { question: prompt.at(-1)?.content ?? "", prompt, reply, settled: false, private: [] };
}

function givesAwayPrivate({ prompt, reply, private: texts }: Lesson): boolean {
  const sayable = prompt.map(({ content }) => content).join("\n");
  const unsayable = texts
    .flatMap(splitSentences)
    .filter((text) => contentWords(text).size >= FEWEST_TELLING_WORDS || findFigures(text).length > 0);
  const documents = texts.map((text) => ({ name: "", passages: [{ text }] }));
  const leaks = createLeakTest({ unsayable, documents, sayable });
  // That test looks for phrases, and a sentence may be too short to have one.
  const spell = (text: string): string => ` ${splitWords(text).join(" ")} `;
  const copies = (text: string): boolean => spell(reply).includes(spell(text)) && !spell(sayable).includes(spell(text));
  return unsayable.some(copies) || reply.split("\n").some(leaks);
}

/** A known answer outranks a study's verdict, which outranks the run's own record. */
function isBorneOut({ observation, membership }: ExportSource, { settled }: Lesson): boolean {
  const [score, verdict] = [observation?.result?.score, membership?.verdict ?? "unknown"];
  if (score !== undefined) return score === 1;
  return verdict === "sound" || (settled && !FAILED_VERDICTS.includes(verdict));
}

/** `holdsCredential` looks for keys and passwords, which a user may have pasted into a question. */
export function readCandidate(
  source: ExportSource,
  lens: Lens | undefined,
  holdsCredential: (text: string) => boolean,
): Candidate | Reason {
  const { run, log, calls, observation, membership } = source;
  if (!observation) return "unseen";
  if (membership?.control) return "control";
  if (!observation.result || observation.conclusion?.text.trim() === "") return "unfinished";
  const lesson = lens?.lesson?.(log) ?? adaptExample(source);
  if (typeof lesson === "string") return lesson;
  const settings = getSettings(log);
  if (settings.model === NO_MODEL && settings.seats.length === 0) return "template";
  const whole = [...lesson.prompt.map(({ content }) => content), lesson.reply].join("\n");
  if (givesAwayPrivate(lesson) || holdsCredential(whole)) return "private";
  // A student that learned a longer debate would be cut off before its answer.
  const isCut = lesson.conclusion !== undefined && estimateTokens(lesson.reply) > ONE_PASS_TOKENS;
  if (isCut || estimateTokens(whole) > LONGEST_TOKENS) return "long";
  const [borneOut, refuted] = [isBorneOut(source, lesson), !isBorneOut(source, { ...lesson, settled: true })];
  return { ...lesson, run: run.id, borneOut, refuted, settings, work: measureWork(calls) };
}
