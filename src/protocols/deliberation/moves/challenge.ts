import type { Message } from "../../../core/model.js";
import { frameToOppose } from "../../../mind/engagement.js";
import { contentWords, nearlyRepeats, overlap } from "../../../mind/text.js";
import type { WritingTurn } from "../policies/policy.js";
import {
  allowTokens,
  askForLanguage,
  assistant,
  fitTexts,
  user,
  write,
  writeBackground,
  writeList,
} from "../policies/prompt.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CHALLENGER, CLERK, SYNTHESISER } from "../scenario.js";

const FIRST = "Name the single biggest weakness.";
const LATER = "Name one weakness that has not been raised yet, on a different subject.";
const AGAIN = "That has been said already. Name something else: what has everyone overlooked?";

/** The share of a challenge's own words that an earlier objection must hold for it to be the same objection. */
const SAME_POINT = 0.6;

/** The challenger names a weakness. It is asked once more if it gives nothing, or repeats an earlier objection. */
export async function challenge(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { view, voice } = turn;
  const { showsObjections, words } = turn.policy;
  const round = view.challenges.length + 1;
  const earlier = listObjections(view).map(({ text }) => text);
  const perspectives = fitTexts(turn, 1 / 5, view.gathered?.perspectives ?? []);
  const raised = fitTexts(
    turn,
    1 / 8,
    showsObjections ? (view.gathered?.objections ?? []).map(({ text }) => text) : [],
  );
  const guidance = `Say what it is and why it matters, in at most ${words.challenge} words. ${askForLanguage(turn)}`;
  const frameTask = (task: string): string => frameToOppose(voice.profile, `${task} ${guidance}`);

  const history: Message[] = [
    writeBackground(turn),
    user(
      writeList("What the advisers said", perspectives.texts),
      writeList("Already raised", raised.texts),
      frameTask(FIRST),
    ),
    ...view.challenges.flatMap(({ text }) => (text === "" ? [] : [assistant(text), user(frameTask(LATER))])),
  ];
  const ask = (messages: readonly Message[]): Promise<string> =>
    write(turn, { purpose: "challenge", live: true, messages, maxTokens: allowTokens(words.challenge) });

  const first = await ask(history);
  const retried = first === "" || repeatsObjection(first, earlier, view.question);
  const again = first === "" ? history : [...history, assistant(first), user(frameTask(AGAIN))];
  const text = retried ? (await ask(again)) || first : first;
  const repeated = text !== "" && repeatsObjection(text, earlier, view.question);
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
    ...noteIf(text === "", `Challenge ${round} gave nothing usable, though it was asked for twice.`),
    ...noteIf(repeated, `Challenge ${round} repeats an earlier objection, though it was asked for twice.`),
  ];
}

/** The question's own words do not count, since every objection uses them. */
function repeatsObjection(text: string, earlier: readonly string[], question: string): boolean {
  const given = contentWords(question);
  const own = new Set([...contentWords(text)].filter((word) => !given.has(word)));
  return earlier.some((other) => nearlyRepeats(text, other) || overlap(own, contentWords(other)) >= SAME_POINT);
}
