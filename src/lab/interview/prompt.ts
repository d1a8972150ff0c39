import { DissensusError } from "../../core/errors.js";
import type { Message } from "../../core/model.js";
import type { Profile } from "../../core/profile.js";
import { estimateTokens } from "../../core/usage.js";
import type { VoiceRequest } from "../../core/voice.js";
import type { Recalled, Recollection } from "./recollection.js";

export interface InterviewExchange {
  readonly question: string;
  /** Empty when the model gave nothing usable. */
  readonly answer: string;
  /** How many of the things that the actor had witnessed or done were left out of its prompt. */
  readonly leftOut: number;
}

/** A small model takes up the words of whoever it read last, so it is given few of other people's. */
const LATITUDES = {
  guided: { heard: 3, own: 4, request: { maxTokens: 140, temperature: 0.3, sentences: 3 } },
  free: { heard: 60, own: 30, request: { maxTokens: 600, temperature: 0.7 } },
};

const TOKENS_A_MESSAGE = 8;

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`] : [];
}

function systemText(mind: Recollection, events: readonly Recalled[]): string {
  const remembered = events.map(({ text }) => text);
  const backed = mind.positions.map(({ question, said }) => `${question} ${said}`);
  return [
    `You are ${mind.name}, at "${mind.title}", with ${mind.others.join(", ")}. ${mind.situation}`,
    `Your stance: ${mind.stance}${mind.style ? `\nYour manner: ${mind.style}` : ""}`,
    ...section("The brief that you came with", mind.brief),
    ...section("What you remember, oldest first", remembered),
    ...section("What you back now", backed),
    ...(mind.ending ? [`It ended in ${mind.ending}.`] : []),
    `An interviewer has taken you aside. Answer as ${mind.name}, in the first person and in ${mind.language}. ` +
      "Use only what is written above. If it does not tell you something, say that you do not know.",
  ].join("\n\n");
}

/** The request for one answer. What does not fit the window is left out: old exchanges, and old speeches before news. */
export function buildRequest(
  mind: Recollection,
  earlier: readonly InterviewExchange[],
  question: string,
  { latitude, window }: Profile,
): { asking: VoiceRequest; leftOut: number } {
  const { request, ...most } = LATITUDES[latitude];
  const cost = (...texts: string[]): number =>
    texts.reduce((sum, text) => sum + estimateTokens(text) + TOKENS_A_MESSAGE, 0);
  let space = window - request.maxTokens - cost(systemText(mind, []), question);
  if (space < 0) {
    const message = `The question and ${mind.name}'s card do not fit the model's window of ${window} tokens.`;
    throw new DissensusError("input.question", message, "Shorten the question, or give --model a larger model.");
  }
  function fits(...texts: string[]): boolean {
    if (cost(...texts) > space) return false;
    space -= cost(...texts);
    return true;
  }

  const latest = (kind: Recalled["kind"], count: number): Recalled[] =>
    mind.events
      .filter((event) => event.kind === kind)
      .reverse()
      .slice(0, count)
      .filter(({ text }) => fits(text));
  const kept = new Set([...latest("news", Infinity), ...latest("own", most.own)]);
  const exchanges = earlier.toReversed().filter((each) => each.answer !== "" && fits(each.question, each.answer));
  for (const event of latest("heard", most.heard)) kept.add(event);

  const events = mind.events.filter((event) => kept.has(event));
  const messages: Message[] = [
    { role: "system", content: systemText(mind, events) },
    ...exchanges.reverse().flatMap((each): Message[] => [
      { role: "user", content: each.question },
      { role: "assistant", content: each.answer },
    ]),
    { role: "user", content: question },
  ];
  return {
    asking: { purpose: "interview", live: true, messages, ...request },
    leftOut: mind.events.length - kept.size,
  };
}
