import type { Message } from "../../core/model.js";
import { sample, seeded } from "../../core/random.js";

const TASKS = {
  assess: "think alone",
  message: "you may send a back-channel",
  talk: "you have the floor.",
  orders: "Give your sealed ballot",
};

export type MemberTask = keyof typeof TASKS;

/** Which of a member's acts a prompt asks for. Its earlier tasks are in the prompt too. */
export function findTask(prompt: string): MemberTask {
  const places = Object.entries(TASKS).map(([task, words]) => ({ task, at: prompt.lastIndexOf(words) }));
  return places.sort((a, b) => b.at - a.at)[0]?.task as MemberTask;
}

/** A legal reply by a free member, which depends only on the prompt and says `words`. Undefined for any other request. */
export function writeTeamReply(
  { messages, schema }: { readonly messages: readonly Message[]; readonly schema?: unknown },
  words: string,
): string | undefined {
  if (!JSON.stringify(schema ?? "").includes('"beliefs"')) return undefined;
  const prompt = messages.map(({ content }) => content).join("\n");
  const random = seeded(1, prompt);
  const menu = prompt.slice(prompt.lastIndexOf("Open to your team now:\n")).split("\n\n")[0] ?? "";
  const offers = [...menu.matchAll(/^- (?!.*never back)(\S+)(?: \(needs a target: ([^,;)]+))?/gm)];
  const [, action = "", target = ""] = offers.length > 0 ? sample(random, offers) : [];
  const [, rival = ""] = /.*back-channel message to ([^,.]+)/s.exec(prompt) ?? [];
  const notes = { notes: "It serves my side.", holds: [action] };
  const beliefs = [{ team: rival, aim: "They want to win.", expects: [action], sincere: "no" }];
  const reply = {
    assess: { plan: `Begin with ${action}.` },
    message: { moves: [{ kind: "message", target: rival, text: words, will: [action], bluff: random() < 0.5 }] },
    talk: { moves: [{ kind: "argue", action, side: "for" }], speech: words },
    orders: { moves: [{ kind: "order", action, target }], beliefs },
  }[findTask(prompt)];
  return JSON.stringify({ ...notes, ...reply });
}
