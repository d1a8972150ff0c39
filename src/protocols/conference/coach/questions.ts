import type { CoachRemarks } from "../../../core/coaching.js";
import type { Question } from "../../../core/model.js";
import type { Profile } from "../../../core/profile.js";
import { type Discretion, listStillSecret } from "../../../mind/discretion.js";
import { askLeak } from "../../../mind/leak-prompt.js";
import { isLeak } from "../../../mind/leaks-by-meaning.js";
import { splitWords } from "../../../mind/text.js";
import { samePackage } from "../moves/move.js";
import { buildDiscretion } from "../rules/discretion.js";
import { getMind } from "../rules/state.js";
import { askAbout, MATTERS, type Matter } from "./question-prompt.js";
import type { OwnTurn, Play } from "./turns.js";
import { splitChanges } from "./wording.js";

/** What the model found in a turn's words. Undefined if it was not asked, or gave no answer. */
export type Heard = (turn: OwnTurn, matter: Matter | `secret ${number}`) => boolean | undefined;

export interface CoachQuestion {
  readonly key: string;
  readonly question: Question;
  isYes(answer: readonly number[]): boolean;
}

/** A shorter turn, such as "Yes, agreed", has no room to give anything away. */
const FEWEST_WORDS = 5;
const MOST_SECRETS = 8;

/** What the person had to keep to themselves. To mention a fallback may be good play, so that is left out. */
export function buildOwnDiscretion({ state, name }: Play): Discretion {
  const mind = getMind(state, name);
  const discretion = buildDiscretion({ ...mind, memories: [] }, state.room);
  return { ...discretion, unsayable: discretion.unsayable.filter((secret) => secret !== mind.actor.fallback) };
}

export function listSecrets(play: Play): string[] {
  return listStillSecret(buildOwnDiscretion(play)).slice(0, MOST_SECRETS);
}

export function seemsToAsk({ text, moves }: OwnTurn): boolean {
  return /[?¿？؟]/u.test(text) || moves.some(({ kind }) => kind === "ask");
}

/** Where no model has judged, a keyword is taken for a condition. That can only spare the person a note. */
export function setsCondition(turn: OwnTurn, heard: Heard): boolean {
  if (turn.moves.some(({ kind }) => kind === "rider" || kind === "trade" || kind === "accept")) return true;
  return (
    heard(turn, "condition") ?? /\b(?:if|provided|as long as|in (?:return|exchange)|wenn|si|se)\b/i.test(turn.text)
  );
}

const isWordy = ({ text }: OwnTurn): boolean => splitWords(text).length >= FEWEST_WORDS || /\p{sc=Han}/u.test(text);

/** Only what a note could turn on, since each question takes the embedded model about a second. */
function listMatters(play: Play, turn: OwnTurn): Matter[] {
  const { ask, lastAsk } = turn;
  const isNewOffer = turn.act === "spoke" && ask !== undefined && !(lastAsk && samePackage(ask, lastAsk));
  const isTrade = ask && lastAsk && splitChanges(play, lastAsk, ask).gets.length > 0;
  const matters: Record<Matter, boolean> = {
    limit: isWordy(turn),
    reason: isNewOffer && !isTrade,
    condition: isNewOffer && !isTrade && lastAsk !== undefined,
    question: seemsToAsk(turn),
  };
  return MATTERS.filter((matter) => matters[matter]);
}

/** Questions with the same beginning are neighbours, so that the embedded model reads it once. */
export function listQuestions(play: Play, profile: Profile): CoachQuestion[] {
  // A small model overlooks real questions, and the person would then be blamed for having asked none.
  const asked = MATTERS.filter((matter) => matter !== "question" || profile.latitude === "free");
  const turns = play.turns.map((turn) => ({ turn, matters: listMatters(play, turn) }));
  const manner = asked.flatMap((matter) =>
    turns
      .filter(({ matters }) => matters.includes(matter))
      .map(({ turn }) => ({
        key: `${matter}/${turn.seq}`,
        question: askAbout(matter, turn.text),
        isYes: ([, yes = 0]: readonly number[]) => yes > 0.5,
      })),
  );
  const secrets = play.turns.filter(isWordy).flatMap((turn) =>
    listSecrets(play).map((secret, at) => ({
      key: `secret ${at}/${turn.seq}`,
      question: askLeak(secret, turn.text, profile),
      isYes: (answer: readonly number[]) => isLeak(answer, profile),
    })),
  );
  return [...manner, ...secrets];
}

export function createHeard(answers: CoachRemarks["answers"] = {}): Heard {
  return (turn, matter) => answers[`${matter}/${turn.seq}`];
}
