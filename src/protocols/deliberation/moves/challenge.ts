import type { Message } from "../../../core/model.js";
import { opposing } from "../../../mind/engagement.js";
import { contentWords, nearlyRepeats, overlap } from "../../../mind/text.js";
import { type DeliberationEvent, noted } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CHALLENGER, CLERK, SYNTHESISER } from "../scenario/schema.js";
import { background, listed, within } from "./background.js";
import { afterStem, assistant, isGuided, user, type WritingTurn, write } from "./write.js";

const FIRST = { task: "Name the single biggest weakness.", stem: "The biggest weakness is that" };
const LATER = {
  task: "Name one weakness that has not been raised yet, on a different subject.",
  stem: "A different problem is that",
};
const AGAIN = {
  task: "That has been said already. Name something else: what has everyone overlooked?",
  stem: "Everyone has overlooked that",
};

/** The share of a challenge's own words that an earlier objection must hold for it to be the same objection. */
const SAME_POINT = 0.6;

export async function challenge(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { view, voice } = turn;
  const round = view.challenges.length + 1;
  const earlier = listObjections(view).map(({ text }) => text);
  const perspectives = within(turn, 1 / 5, view.gathered?.perspectives ?? []);
  // Shown a list of objections, a small model copies one.
  const raised = within(turn, 1 / 8, isGuided(voice) ? [] : (view.gathered?.objections ?? []).map(({ text }) => text));
  const length = isGuided(voice) ? "" : " Say what it is and why it matters, in at most 70 words.";
  const framed = (task: string): string => opposing(voice.profile, `${task}${length}`);

  const history: Message[] = [
    background(turn),
    user(
      listed("What the advisers said", perspectives.texts),
      listed("Already raised", raised.texts),
      framed(FIRST.task),
    ),
    ...view.challenges.flatMap(({ text }, index) =>
      text === ""
        ? []
        : [assistant(spoken(turn, text, index === 0 ? FIRST.stem : LATER.stem)), user(framed(LATER.task))],
    ),
  ];

  async function ask(messages: readonly Message[], stem: string): Promise<string> {
    const limits = isGuided(voice) ? { prefill: stem, sentences: 1, maxTokens: 70 } : { maxTokens: 300 };
    return afterStem(await write(voice, { purpose: "challenge", live: true, messages, ...limits }), stem);
  }

  const stem = round === 1 ? FIRST.stem : LATER.stem;
  const first = await ask(history, stem);
  const retried = first === "" || repeats(first, earlier, view.question);
  const again = first === "" ? history : [...history, assistant(spoken(turn, first, stem)), user(framed(AGAIN.task))];
  const text = retried ? (await ask(again, AGAIN.stem)) || first : first;
  const repeated = text !== "" && repeats(text, earlier, view.question);
  return [
    {
      type: "challenged",
      audience: [CHALLENGER, SYNTHESISER, CLERK],
      round,
      text,
      repeats: repeated,
      ...(retried ? { rejected: first } : {}),
    },
    ...perspectives.notes,
    ...raised.notes,
    ...noted(text === "", `Challenge ${round} gave nothing usable, though it was asked for twice.`),
    ...noted(repeated, `Challenge ${round} repeats an earlier objection, though it was asked for twice.`),
  ];
}

/** A challenge as the model said it, with the stem that the ledger leaves out. */
function spoken({ voice }: WritingTurn, text: string, stem: string): string {
  return isGuided(voice) ? `${stem} ${text.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())}` : text;
}

/** The question's own words do not count, since every objection uses them. */
function repeats(text: string, earlier: readonly string[], question: string): boolean {
  const given = contentWords(question);
  const own = new Set([...contentWords(text)].filter((word) => !given.has(word)));
  return earlier.some((other) => nearlyRepeats(text, other) || overlap(own, contentWords(other)) >= SAME_POINT);
}
