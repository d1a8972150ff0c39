import type { ZodType } from "zod";
import type { Logged } from "../core/event.js";
import type { Message } from "../core/model.js";
import { estimateTokens } from "../core/usage.js";
import type { Voice } from "../core/voice.js";
import type { Noted, Summarised } from "./events.js";
import { memoise } from "./text.js";

/** One event as it reaches an actor: its own note or summary, or a line that it heard. */
export type ChatEntry =
  Logged<Noted | Summarised> | { readonly type: "heard"; readonly seq: number; readonly line: string };

/** An actor's side of a meeting, from its latest summary on. */
export interface Chat {
  readonly actor: string;
  readonly system: string;
  readonly sharedLength?: Message["sharedLength"];
  /** Oldest first. */
  readonly entries: readonly ChatEntry[];
}

/** Past this many tokens a chat is summarised, even in a larger window, so that a late turn costs what an early one did. */
export const LONGEST_CHAT = 24_000;

/**
 * An ordinary meeting, of 60 turns with the chair's words and the votes, has fewer lines than this. A longer one will be
 * summarised anyway, and every turn pays for the whole chat, so from there on it is kept shorter.
 */
const ORDINARY_LINES = 110;
export const LONGEST_LATE_CHAT = 8000;

/** The share of the limit that stays word for word after a summary. No cache has that part, since it has moved. */
const KEPT_SHARE = 0.15;

const LONGEST_SUMMARY = 900;

const SUMMARY_TASK =
  "The meeting has grown long, and its earlier part will now be replaced by your own summary. Write it for yourself alone, in at most " +
  "350 words of plain text: what each of the others has said, offered, promised and refused, what you have, and the facts that matter. " +
  "Cite turns by their numbers, as [12]. Give it as your `notes`, whose usual limit does not apply. The other fields are ignored.";

/**
 * Reads a history backwards as far as the actor's latest summary, so that the work does not grow with the meeting.
 * `read` gives nothing for an event that the actor need not hear.
 */
export function collectEntries<Item>(
  history: readonly Item[],
  read: (item: Item) => ChatEntry | undefined,
): ChatEntry[] {
  const entries: ChatEntry[] = [];
  let summary: Logged<Summarised> | undefined;
  for (let at = history.length - 1; at >= 0; at--) {
    const entry = read(history[at] as Item);
    if (entry && summary && entry.seq <= summary.through) break;
    if (entry?.type === "summarised") summary ??= entry;
    else if (entry) entries.push(entry);
  }
  return [...(summary ? [summary] : []), ...entries.reverse()];
}

/** Each prompt begins with the whole of the one before it, so a provider's cache pays for all but its end. */
export function writeMessages({ system, sharedLength, entries }: Chat, task: string): Message[] {
  const messages: Message[] = [
    { role: "system", content: system, opensChat: true, ...(sharedLength && { sharedLength }) },
  ];
  let unread: { seq: number; line: string }[] = [];
  function ask(words: string, through: number): void {
    const lines = unread.filter(({ seq }) => seq <= through).map(({ line }) => line);
    messages.push({ role: "user", content: [...lines, words].join("\n\n") });
    // In a vote, the others' answers reach the log before an actor's own, though it had not heard them.
    unread = unread.filter(({ seq }) => seq > through);
  }
  for (const entry of entries) {
    if (entry.type === "heard") unread.push(entry);
    else if (entry.type === "summarised")
      unread.push({ seq: 0, line: `Your summary of the meeting so far:\n${entry.text}` });
    else {
      ask(entry.asked, entry.heard);
      messages.push({ role: "assistant", content: entry.reply });
    }
  }
  ask(task, Number.POSITIVE_INFINITY);
  return messages;
}

function countTokens(entry: ChatEntry): number {
  if (entry.type === "noted") return estimateTokens(entry.asked) + estimateTokens(entry.reply);
  return estimateTokens(entry.type === "heard" ? entry.line : entry.text);
}

/** The latest entries that fit in so many tokens. */
function keepLatest(entries: readonly ChatEntry[], tokens: number): ChatEntry[] {
  let left = tokens;
  const first = entries.findLastIndex((entry) => {
    left -= countTokens(entry);
    return left < 0;
  });
  return entries.slice(first + 1);
}

/**
 * The chat, with its older part replaced by the actor's own summary if it has grown too long. `reserve` is for the task
 * and the reply. The summary is asked for in the chat's usual `schema`, or no provider would find the chat in its cache.
 */
export async function shortenChat(
  chat: Chat,
  voice: Voice,
  reserve: number,
  schema: ZodType<{ notes: string }>,
): Promise<{ chat: Chat; events: Summarised[] }> {
  const { actor, system, entries } = chat;
  const space = voice.profile.window - estimateTokens(system) - reserve;
  const isLate =
    entries[0]?.type === "summarised" || entries.filter(({ type }) => type === "heard").length > ORDINARY_LINES;
  const limit = Math.min(isLate ? LONGEST_LATE_CHAT : LONGEST_CHAT, 0.8 * space);
  if (keepLatest(entries, limit).length === entries.length) return { chat, events: [] };

  const [earlier] = entries.filter((entry) => entry.type === "summarised");
  const rest = entries.filter((entry) => entry !== earlier);
  const maxTokens = Math.floor(Math.min(LONGEST_SUMMARY, Math.max(limit / 3, 100)));
  // An actor who has long been silent may have heard more than its window holds.
  const readable = [...(earlier ? [earlier] : []), ...keepLatest(rest, space - (earlier ? countTokens(earlier) : 0))];
  const messages = writeMessages({ ...chat, entries: readable }, SUMMARY_TASK);
  const reply = await voice.sayObject({ purpose: "summarise", messages, maxTokens, temperature: 0.3 }, schema);
  const text = reply?.notes.trim() || earlier?.text || "You remember nothing of it but your notes.";
  const kept = keepLatest(rest, KEPT_SHARE * limit);
  const through = rest.at(-kept.length - 1)?.seq ?? earlier?.through ?? 0;
  const summary: Summarised = { type: "summarised", audience: [actor], actor, through, text };
  return {
    chat: { ...chat, entries: [{ ...summary, seq: through } as Logged<Summarised>, ...kept] },
    events: [summary],
  };
}

/** A reply as the chat keeps it: JSON without its empty fields. */
export function compactReply(reply: object): string {
  const isEmpty = (value: unknown): boolean => value === "" || (Array.isArray(value) && value.length === 0);
  return JSON.stringify(reply, (_key, value: unknown) => (isEmpty(value) ? undefined : value));
}

/** The messages that send a reply back, with what was wrong with it. */
export function sendBack(messages: readonly Message[], reply: object, reasons: readonly string[]): Message[] {
  const content = [
    "Nobody has heard that, because the rules do not allow all of it:",
    ...reasons.map((reason) => `- ${reason}`),
    "Give your whole reply again with that put right. Keep the rest as it was.",
  ].join("\n");
  return [...messages, { role: "assistant", content: compactReply(reply) }, { role: "user", content }];
}

/** A model's words stay on one line, so that none of them can pass for another speaker's turn or for the record. */
export const quote: (text: string) => string = memoise((text) => JSON.stringify(text.replace(/\s+/g, " ").trim()));
