import { z } from "zod";
import type { CoachRemarks } from "../../../core/coaching.js";
import type { Protocol, Step } from "../../../core/protocol.js";
import type { Voice, VoiceRequest } from "../../../core/voice.js";
import { givesAway } from "../../../mind/discretion.js";
import { findFigures } from "../../../mind/figures.js";
import { type Finding, getKey } from "./finding.js";
import { rankMistakes } from "./mistakes.js";
import { buildOwnDiscretion, createHeard, listQuestions } from "./questions.js";
import type { Play } from "./turns.js";

type ReadingEvent =
  | { readonly type: "judged"; readonly audience: "all"; readonly answers: CoachRemarks["answers"] }
  | { readonly type: "reworded"; readonly audience: "all"; readonly key: string; readonly words: string };

interface Reading {
  answers?: CoachRemarks["answers"];
  readonly words: Record<string, string>;
}

const COACH = "Coach";

const rewording = z.object({ words: z.string() });

export async function judgeWords(play: Play, voice: Voice): Promise<CoachRemarks["answers"]> {
  const asked = listQuestions(play, voice.profile);
  const answers = await voice.weigh(
    "coach",
    asked.map(({ question }) => question),
  );
  return Object.fromEntries(asked.flatMap(({ key, isYes }, at) => (answers[at] ? [[key, isYes(answers[at])]] : [])));
}

/** The person's own words are left out, since a small model repeats them, secret and all. */
function askRewording({ state }: Play, { words }: Finding): VoiceRequest {
  const { language } = state.room.setting;
  const task = `You coach negotiators. Rewrite the line as a confident, friendly person would say it across the table, in ${language}, in at most three short sentences. Keep every term, figure and question. Add no fact or figure. Reply as JSON: {"words": "…"}`;
  return {
    purpose: "coach",
    messages: [
      { role: "system", content: task },
      { role: "user", content: words },
    ],
    maxTokens: 200,
    temperature: 0.3,
  };
}

/** Empty unless the words have just the figures of code's own, so that they stand for the move that is tested. */
async function reword(play: Play, finding: Finding, voice: Voice): Promise<string> {
  const words = (await voice.sayObject(askRewording(play, finding), rewording))?.words.trim() ?? "";
  const listFigures = (text: string): number[] => findFigures(text).map(({ value }) => value);
  const needed = listFigures(finding.words.replace(/\p{L}+/gu, "x"));
  const [allowed, given] = [listFigures(finding.words), listFigures(words)];
  const isFaithful = needed.every((value) => given.includes(value)) && given.every((value) => allowed.includes(value));
  return isFaithful && !givesAway(words, buildOwnDiscretion(play)) ? words : "";
}

/** The coach's side run: a model answers questions on the person's words, and then words each piece of advice. */
export function createReading(play: Play): Protocol<unknown, Reading, ReadingEvent, Step, CoachRemarks> {
  const listFindings = ({ answers }: Reading): Finding[] => rankMistakes(play, createHeard(answers));
  return {
    name: "coaching",
    initial: () => ({ words: {} }),
    fold(reading, event) {
      if (event.type === "judged") reading.answers = event.answers;
      if (event.type === "reworded") reading.words[event.key] = event.words;
    },
    next(reading) {
      const due = reading.answers ? listFindings(reading).map(getKey) : ["judge"];
      return due.filter((id) => !(id in reading.words)).map((id) => ({ id, actor: COACH }));
    },
    async act({ id }, reading, { voice }) {
      if (!voice) throw new RangeError("The coach's reading needs a model.");
      const finding = listFindings(reading).find((each) => getKey(each) === id);
      if (!finding) return [{ type: "judged", audience: "all", answers: await judgeWords(play, voice) }];
      return [{ type: "reworded", audience: "all", key: id, words: await reword(play, finding, voice) }];
    },
    rule: () => [],
    outcome: ({ answers = {}, words }) => ({ answers, words }),
  };
}
