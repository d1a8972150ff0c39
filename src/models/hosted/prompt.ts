import type { Message, SayRequest } from "../../core/model.js";
import { estimateTokens } from "../../core/usage.js";
import { describeType } from "./schema-type.js";

/**
 * States in the prompt the limits that the embedded model has enforced. The schema is there for servers that ignore
 * theirs. In a chat it comes first, where a provider's cache keeps it, and where it leaves each turn as the next prompt
 * will repeat it.
 */
export function addInstructions({
  messages,
  prefill,
  sentences,
  schema,
}: Pick<SayRequest, "messages" | "prefill" | "sentences" | "schema">): Message[] {
  const [first] = messages;
  if (schema && first?.opensChat) {
    const form = `Reply with JSON only, of this type:\n${describeType(schema)}\n\n`;
    const shared = first.sharedLength && { sharedLength: form.length + first.sharedLength };
    const opened = messages.with(0, { ...first, content: form + first.content, ...shared });
    return addInstructions({ messages: opened, prefill, sentences });
  }
  const instructions = [
    prefill?.trim() && `Begin your reply with exactly these words, and go on from them: ${prefill.trim()}`,
    sentences && `Write at most ${sentences} ${sentences === 1 ? "sentence" : "sentences"}.`,
    schema && `Reply with JSON only, following this JSON Schema:\n${JSON.stringify(schema)}`,
  ].filter(Boolean);
  if (instructions.length === 0) return [...messages];
  const last = messages.at(-1);
  const task = last?.role === "user" ? [last.content] : [];
  const content = [...task, instructions.join("\n")].join("\n\n");
  return [...messages.slice(0, messages.length - task.length), { role: "user", content }];
}

/**
 * The shape that every chat template accepts: an optional system message, then alternating turns that start and end
 * with the user.
 */
export function alternateTurns(messages: readonly Message[], allowSystem: boolean): Message[] {
  const merged: Message[] = [];
  for (const message of messages.filter(({ content }) => content.trim() !== "")) {
    const last = merged.at(-1);
    const opening = allowSystem && (last === undefined || last.role === "system");
    const role = message.role === "system" && !opening ? "user" : message.role;
    if (role === "assistant" && (last === undefined || last.role === "system")) {
      merged.push({ role: "user", content: "Begin." });
    }
    if (last?.role === role) merged.splice(-1, 1, { role, content: `${last.content}\n\n${message.content}` });
    else merged.push({ role, content: message.content });
  }
  return merged.at(-1)?.role === "user" ? merged : [...merged, { role: "user", content: "Go on." }];
}

/** Drops the older half of the history, keeping system text, the first turn and the task. Undefined when none is left. */
export function dropOlderHalf(messages: readonly Message[]): Message[] | undefined {
  const history = messages.filter(({ role }) => role !== "system").slice(1, -1);
  const dropped = new Set(history.slice(0, Math.ceil(history.length / 2)));
  return dropped.size === 0 ? undefined : messages.filter((message) => !dropped.has(message));
}

/** A chat template spends a few tokens on each turn. */
export function promptTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, { content }) => sum + estimateTokens(content) + 8, 0);
}
