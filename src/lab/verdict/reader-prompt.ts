import { sum } from "../../core/groups.js";
import { type Answer, LEAST_CHANCE, type Question } from "../../core/model.js";
import type { Profile } from "../../core/profile.js";
import { continueList, showList } from "../../mind/lesson.js";
import { inSentence } from "../../mind/text.js";
import { type BlindPassage, HIDDEN } from "./blind-reading.js";

const [FOR, AGAINST] = ["is in favour of", "is against"];

function writeEntry(question: string, speech: string, options: readonly string[], side: string): string {
  const hasAnd = options.some((option) => /\band\b/.test(option));
  const labels = options.map((option) => (hasAnd ? `"${inSentence(option)}"` : inSentence(option)));
  return `Debate: ${question}\nSpeech: "${speech}"\nThe choice is between ${labels.join(" and ")}. So the speaker ${side}`;
}

/** Half of them attack, and half want the first option. */
// biome-ignore format: one example a line
const EXAMPLES: readonly (readonly [question: string, speech: string, options: readonly [string, string], wanted: 0 | 1])[] = [
  ["What do we do with the river?", `You speak of cheap power, [name], but it does not move me. Salmon cannot climb a wall of concrete. I want ${HIDDEN}, not ${HIDDEN}.`, ["A nature reserve", "A dam"], 0],
  ["How do pupils get to school?", `A driver keeps the pupils warm and safe. Give us ${HIDDEN}.`, ["A footpath", "A school bus"], 1],
  ["Where do we hold the fair?", `Your story of the hall's rent is only part of it, [name]. ${HIDDEN} was a swamp last June, and the tents sank. I reject ${HIDDEN}, and ask for ${HIDDEN}.`, ["The meadow", "The town hall"], 1],
  ["Who keeps the keys?", `You speak of queues at the door, [name], but that does not settle it. Two flats were burgled when a key went astray, and one keeper would have stopped that. We need ${HIDDEN}, not ${HIDDEN}.`, ["The caretaker alone", "Every tenant"], 0],
  ["How do we sell the harvest?", `Sign with one supermarket, and it will own this farm by Christmas. I am for ${HIDDEN}.`, ["A supermarket contract", "A market stall"], 1],
  ["What do we do about the rats?", `I heard your fears for the cats, [name]. The rats ate a tonne of our grain, and poison is the one thing that has ever cleared them. I stand by ${HIDDEN}.`, ["Poison", "Traps"], 0],
  ["How do we train the crew?", `You mention the seasick cadets, [name], but that is not the whole story. ${HIDDEN} costs a fortune in lecturers, and nobody ever learnt a storm from a blackboard. I say no to ${HIDDEN}, and yes to ${HIDDEN}.`, ["A voyage at sea", "A college course"], 0],
  ["Who chooses the library's books?", `Your experts do not settle this, [name]. Readers borrowed twice as much in the year that they picked the books themselves. We need ${HIDDEN}, not ${HIDDEN}.`, ["A panel of scholars", "A public vote"], 1],
];

const READINGS = showList(
  "Each speaker gives a reason for one answer, or against the other. Some words are hidden.",
  EXAMPLES.map(([question, speech, options, wanted], at) => {
    const [own, other] = (wanted === 0 ? options : options.toReversed()).map(inSentence);
    return at % 2 === 0
      ? [writeEntry(question, speech, options, AGAINST), `${other}, and ${FOR} ${own}`]
      : [writeEntry(question, speech, options, FOR), `${own}, and ${AGAINST} ${other}`];
  }),
);

/**
 * What the speaker is for and what it is against, with the options in both orders. A small model leans to one place in a
 * list, and gives whatever a speech names as the answer to either question. The four answers cancel both leans.
 */
export function buildReadingQuestions(passage: Omit<BlindPassage, "actor">, profile: Profile): Question[] {
  const { question, text, own, other } = passage;
  return [
    [own, other],
    [other, own],
  ].flatMap((options) =>
    [FOR, AGAINST].map((side) =>
      continueList(READINGS, writeEntry(question, text, options, side), options.map(inSentence), profile),
    ),
  );
}

/** In each of those questions, the place of the choice that puts the speech on its own side. */
const RIGHT = [0, 1, 1, 0];

/** The probability given to the passage's own side, from the mean of the answers' log-odds. */
export function computeOwnSide(answers: readonly Answer[]): number | null {
  const log = (chance = 0): number => Math.log(Math.max(chance, LEAST_CHANCE));
  const odds = RIGHT.flatMap((right, at) => {
    const answer = answers[at];
    return answer ? log(answer[right]) - log(answer[1 - right]) : [];
  });
  return odds.length === RIGHT.length ? 1 / (1 + Math.exp(-sum(odds) / odds.length)) : null;
}
