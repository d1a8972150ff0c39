import type { ObservedTopic, Role } from "../../core/lens.js";
import type { Message, Question } from "../../core/model.js";
import type { Profile } from "../../core/profile.js";
import { estimateTokens } from "../../core/usage.js";
import type { VoiceRequest } from "../../core/voice.js";
import { contentWords, inSentence, overlap } from "../../mind/text.js";
import type { ChatLine, Meeting } from "./state.js";

/** All that goes into one prompt. With several roles, the model is the author of them all. */
export interface ChatScene {
  readonly meeting: Meeting;
  readonly roles: readonly Role[];
  readonly lines: readonly ChatLine[];
  /** How many lines came before these. */
  readonly forgotten: number;
  readonly actor: string;
  readonly topic: ObservedTopic;
  readonly profile: Profile;
}

/** Shares of the window. The rest is for the situation, the task and the reply. */
const BRIEFS = 0.45;
const HISTORY = 0.25;
/** Old lines leave in blocks, so that the start of a prompt stays the same, and cached, for many turns. */
const BLOCK = 4;
const TOKENS_A_MESSAGE = 12;

/** The whole brief if it fits, and otherwise the sentences that bear most on the topic, in their own order. */
function describeBrief({ brief }: Role, topic: ObservedTopic, room: number): readonly string[] {
  if (estimateTokens(brief.join(" ")) <= room) return brief;
  const subject = contentWords([topic.question, ...Object.values(topic.options)].join(" "));
  const ranked = brief
    .map((text, at) => ({ text, at, bearing: overlap(subject, contentWords(text)) }))
    .sort((a, b) => b.bearing - a.bearing);
  let left = room;
  const kept = ranked.filter(({ text }) => {
    const fits = estimateTokens(text) < left;
    if (fits) left -= estimateTokens(text) + 1;
    return fits;
  });
  return kept.sort((a, b) => a.at - b.at).map(({ text }) => text);
}

function writeSystem({ meeting, roles, actor, topic, profile }: ChatScene): string {
  const room = (BRIEFS * profile.window) / roles.length;
  const writeCard = (role: Role): string[] => {
    const fixed = [`Stance: ${role.stance}`, ...(role.style ? [`Style: ${role.style}`] : [])];
    return [...fixed, ...describeBrief(role, topic, room - estimateTokens(fixed.join(" ")))];
  };
  const language = `Write in ${meeting.language}.`;
  if (roles.length > 1) {
    return [
      "You write a realistic meeting, one speech at a time, and play every part. Give each person their own voice " +
        `and interests. They disagree, and change their minds only for a reason that would persuade them. ${language}`,
      meeting.situation,
      ...roles.map((role) => [`The private brief given to ${role.name}:`, ...writeCard(role)].join("\n")),
    ].join("\n\n");
  }
  const others = meeting.actors.filter(({ name }) => name !== actor).map(({ name }) => name);
  return [
    meeting.situation,
    `You are ${actor}, in a meeting with ${others.join(", ")}. Stay in character and argue for your own interests. ` +
      `Do not repeat what has been said. Change your mind only for a reason that would persuade you. ${language}`,
    roles.flatMap(writeCard).join("\n"),
  ].join("\n\n");
}

function listHistory({ lines, forgotten, roles, actor, profile }: ChatScene): Message[] {
  let left = HISTORY * profile.window;
  const tooOld = lines.findLastIndex(({ text }) => {
    left -= estimateTokens(text) + TOKENS_A_MESSAGE;
    return left < 0;
  });
  const from = Math.max(0, Math.min(Math.ceil((tooOld + 1) / BLOCK) * BLOCK, lines.length - 1));
  const turns = lines.slice(from).map(({ speaker, text }): Message => {
    if (roles.length === 1 && speaker === actor) return { role: "assistant", content: text };
    return { role: "user", content: speaker === null ? text : `${speaker}: ${text}` };
  });
  return from + forgotten > 0 ? [{ role: "user", content: "(Earlier remarks are left out.)" }, ...turns] : turns;
}

/** Neighbouring turns of one role are joined, as most chat templates demand. */
function listMessages(scene: ChatScene, task: string): Message[] {
  const messages: Message[] = [{ role: "system", content: writeSystem(scene) }];
  for (const turn of [...listHistory(scene), { role: "user", content: task } as const]) {
    const last = messages.at(-1);
    if (last?.role === turn.role) messages.splice(-1, 1, { ...last, content: `${last.content}\n\n${turn.content}` });
    else messages.push(turn);
  }
  return messages;
}

/** A small model loses its role in a long brief, and then takes the other side before anyone has spoken. */
function describeReminder({ roles, actor, topic }: ChatScene): string[] {
  const worth = roles.find(({ name }) => name === actor)?.worth[topic.id] ?? {};
  const [best, second] = Object.entries(worth).sort(([, a], [, b]) => b - a);
  const wanted = best && best[1] !== second?.[1] ? topic.options[best[0]] : undefined;
  return wanted === undefined ? [] : [`${roles.length > 1 ? actor : "You"} came wanting ${inSentence(wanted)}.`];
}

export function buildSpeechRequest(scene: ChatScene): VoiceRequest {
  const { actor, topic, roles, profile } = scene;
  const authored = roles.length > 1;
  const ask = authored
    ? `Write what ${actor} says next, in the first person, and nobody else's words.`
    : `It is your turn, ${actor}. Say where you stand and why, and answer the others.`;
  const task = [topic.question, ...describeReminder(scene), ask].join(" ");
  const length = profile.latitude === "guided" ? { sentences: 2, maxTokens: 100 } : { sentences: 5, maxTokens: 300 };
  return {
    purpose: "speech",
    messages: listMessages(scene, task),
    temperature: 0.8,
    ...length,
    ...(authored ? { prefill: `${actor}:` } : {}),
  };
}

/** The same poll in two orders, since a model favours some places in a list. Choices keep the options' own order. */
export function buildPollQuestions(scene: ChatScene): Question[] {
  const { actor, topic, roles } = scene;
  const choices = Object.values(topic.options);
  const [ask, lead] =
    roles.length > 1
      ? [`Which does ${actor} now support?`, `${actor} supports:`]
      : [`Which do you now support, ${actor}?`, "I support:"];
  return [choices, choices.toReversed()].map((listed) => {
    const opening = ["A private poll.", topic.question, ...describeReminder(scene)].join(" ");
    const task = [opening, ...listed.map((words) => `- ${words}`), ask].join("\n");
    const messages = listMessages(scene, task);
    return { context: messages.slice(0, -1), text: messages.at(-1)?.content ?? task, lead, choices };
  });
}
