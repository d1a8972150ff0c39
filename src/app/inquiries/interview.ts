import { DissensusError } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import { getModel } from "../../core/settings.js";
import { START, turnNumbered } from "../../core/turns.js";
import type { Watcher } from "../../core/watcher.js";
import { getSettings } from "../../engine/journal.js";
import type { RunHistory } from "../../lab/fork/history.js";
import { findActor } from "../../lab/fork/names.js";
import { buildRequest, type InterviewExchange } from "../../lab/interview/prompt.js";
import { createInterview } from "../../lab/interview/protocol.js";
import { buildRecollection, type Recollection } from "../../lab/interview/recollection.js";
import { describeInterview } from "../../lab/interview/report.js";
import { checkNumbers, usage } from "../options.js";
import { changedSettings, getAddress } from "../settings.js";
import { withStore } from "../store.js";
import { getSubject } from "./inquiry.js";
import { type Inquiry, type InquiryOptions, playSideRun } from "./side-run.js";

export interface InterviewOptions extends InquiryOptions {
  /** By default, whoever acted in `turn`. */
  readonly actor?: string;
  /** The actor is questioned just after this turn; by default, at the end of the log. */
  readonly turn?: string | number;
}

export interface Interview extends Inquiry {
  readonly actor: string;
  /** Null at the end of the log. */
  readonly turn: string | null;
  /** From the log, not from the model. */
  readonly positions: Recollection["positions"];
  readonly exchanges: readonly InterviewExchange[];
}

const MOST_QUESTIONS = 20;

/** Puts questions to one actor, in order, with only what it knew at that moment. */
export async function interview(
  id: string,
  questions: readonly string[],
  options: InterviewOptions = {},
  watcher?: Watcher,
): Promise<Interview> {
  checkNumbers(options);
  checkQuestions(questions);
  return withStore(async (store) => {
    const { run, history } = await getSubject(store, id);
    const { log, turn, speaker } = findMoment(history, options.turn);
    const { cast } = history.lens.observe(log);
    const actor = options.actor === undefined ? speaker : findActor(cast, options.actor);
    if (actor === undefined) {
      const example = cast.actors[0] ? `, as in --actor ${JSON.stringify(cast.actors[0].name)}` : "";
      throw usage("No actor was named.", `Say whom to question${example}.`);
    }

    // Only this actor's model is needed, and --model replaces it even where the seat has its own.
    const stored = getSettings(log);
    if (stored.people?.includes(actor)) {
      throw usage(`A person played ${actor}.`, "Ask them, or name another actor.");
    }
    const model = getModel(stored, actor);
    const settings = await changedSettings(
      { ...stored, model, seats: [], baseUrl: getAddress(stored, model) },
      options,
    );
    const profile = settings.profiles[settings.model];
    if (!profile) {
      const remedy = `Add --model local, or another model, to speak for it. \`dissensus explain ${run.id}\` needs none.`;
      throw new DissensusError("input.model", `${actor} has no model to answer with.`, remedy);
    }
    const mind = buildRecollection(history.lens, log, actor);
    for (const question of questions) buildRequest(mind, [], question, profile);

    const asked = { actor, turn, events: log.length, questions };
    const side = { of: run, protocol: createInterview(mind, questions), asked, settings };
    const { inquiry, outcome: exchanges } = await playSideRun(store, side, options, watcher);
    const result = { actor, turn, positions: mind.positions, exchanges };
    return { ...inquiry, ...result, summary: describeInterview(result) };
  });
}

function checkQuestions(questions: readonly string[]): void {
  if (questions.length === 0 || questions.some((question) => question.trim() === "")) {
    throw new DissensusError("input.question", "A question is empty.", 'Ask one in quotes, as in "Why did you move?"');
  }
  if (questions.length > MOST_QUESTIONS) {
    const remedy = `Ask at most ${MOST_QUESTIONS}, and put each in quotes.`;
    throw new DissensusError("input.question", `There are ${questions.length} questions.`, remedy);
  }
}

function findMoment(
  history: RunHistory,
  typed: string | number | undefined,
): { log: readonly Logged[]; turn: string | null; speaker?: string } {
  if (typed === undefined) return { log: history.log, turn: null };
  const turn = turnNumbered(history.turns, typed);
  if (turn) return { log: history.after(turn), turn: turn.number, speaker: turn.actor };
  const [first] = history.turns;
  return { log: first ? history.before(first) : history.log, turn: START };
}
