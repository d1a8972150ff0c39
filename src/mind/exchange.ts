import { type ZodType, z } from "zod";
import type { Message } from "../core/model.js";
import type { ActContext } from "../core/protocol.js";
import type { Voice } from "../core/voice.js";
import { type Chat, type ChatEntry, compactReply, sendBack, shortenChat, writeMessages } from "./chat.js";
import type { Noted, Overridden, Summarised } from "./events.js";
import { type Shelf, searchShelf } from "./shelf.js";

const LONGEST_REPLY = 2000;

/** With memory switched off, an actor hears only so many of the latest lines, and none of its notes. */
const LINES_WITHOUT_MEMORY = 4;

const NO_REPLY = "Its model gave no usable reply.";

/** A part of a reply that the rules do not allow. */
export interface ReplyFault {
  readonly what: string;
  readonly reason: string;
  /** The speech may well announce it, and so cannot stand without it. */
  readonly spoilsSpeech?: true;
}

/** What a seat has heard of its meeting. */
export interface Hearing {
  readonly entries: readonly ChatEntry[];
  /** The `seq` of the latest event. */
  readonly heard: number;
  /** The words by which long documents are searched before the seat acts. */
  readonly about?: string;
}

/** What one seat asks of its model in one act. */
export interface Request<Reply, Judged> {
  readonly actor: string;
  readonly purpose: string;
  /** What several seats are told alike. It goes before the seat's own `system`. */
  readonly shared?: string;
  readonly system: string;
  readonly task: string;
  readonly shelf?: Shelf;
  readonly schema: ZodType<Reply>;
  /** Reads a reply against the rules. */
  judge(reply: Reply): Promise<Judged> | Judged;
}

export interface ChatExchange<Reply, Judged> {
  /** The reply that stands, as it was judged. Missing if the model gave none. */
  readonly last?: Judged & { readonly reply: Reply };
  /** Any summary, what was sent back, and the note that keeps the exchange in the chat. */
  readonly events: (Summarised | Overridden | Noted)[];
}

/** An item that cannot be read is left out, and the rest of the list and of the reply stand. */
export function listSchema<Item extends z.ZodType>(item: Item): z.ZodCatch<z.ZodArray<Item>> {
  return z
    .array(item)
    .catch((failed) =>
      (Array.isArray(failed?.value) ? failed.value : []).flatMap((each) => item.safeParse(each).data ?? []),
    );
}

export function requireVoice(context: ActContext): ActContext & { voice: Voice } {
  if (!context.voice) throw new RangeError("The free policy needs a model.");
  return { ...context, voice: context.voice };
}

export function override(actor: string, { what, reason }: ReplyFault, fate: Overridden["fate"]): Overridden {
  return { type: "overridden", audience: [actor], actor, what, reason, fate };
}

/** One request, unless the model wants to search its documents first, or its reply must be sent back, which happens once. */
export async function exchange<
  Reply extends { notes: string; search?: string; speech?: string },
  Judged extends { objections: readonly ReplyFault[]; holds?: Noted["holds"] },
>(request: Request<Reply, Judged>, hearing: Hearing, context: ActContext): Promise<ChatExchange<Reply, Judged>> {
  const { actor, shared, shelf, schema, judge } = request;
  const system = shared ? `${shared}\n\n${request.system}` : request.system;
  const { voice, off, silent } = requireVoice(context);
  const { profile } = voice;
  const maxTokens = Math.min(LONGEST_REPLY, Math.floor(profile.window / 6));
  const { entries: all, heard, about = "" } = hearing;
  const entries = off?.includes("memory")
    ? all.filter(({ type }) => type === "heard").slice(-LINES_WITHOUT_MEMORY)
    : all;
  const { chat, events: summaries } = await shortenChat(
    { actor, system, sharedLength: shared?.length, entries } satisfies Chat,
    voice,
    2.5 * maxTokens,
    schema,
  );
  const ask = (purpose: string, messages: readonly Message[]): Promise<Reply | null> =>
    voice.sayObject({ purpose, messages, maxTokens, temperature: 0.8 }, schema);

  const task = silent ? `${request.task} Leave \`speech\` empty.` : request.task;
  let asked = [...(shelf ? searchShelf(shelf, about, profile) : []), task].join("\n\n");
  let reply = await ask(request.purpose, writeMessages(chat, asked));
  if (reply?.search && !reply.speech && shelf && !shelf.isShort) {
    const found = [`You searched for: ${reply.search}`, ...searchShelf(shelf, reply.search, profile)];
    asked = [...found, `${task} You cannot search again in this turn.`].join("\n\n");
    reply = await ask(request.purpose, writeMessages(chat, asked));
  }
  if (!reply) return { events: [...summaries, override(actor, { what: "reply", reason: NO_REPLY }, "replaced")] };

  const first = { ...(await judge(reply)), reply };
  const reasons = first.objections.map(({ what, reason }) => `Your ${what}: ${reason}`);
  const again =
    reasons.length > 0 && (await ask(`${request.purpose} again`, sendBack(writeMessages(chat, asked), reply, reasons)));
  const last = again ? { ...(await judge(again)), reply: again } : first;
  const noted: Noted = {
    ...{ type: "noted", audience: [actor], actor, notes: last.reply.notes },
    ...(last.holds && Object.keys(last.holds).length > 0 && { holds: last.holds }),
    ...{ heard, asked, reply: compactReply(last.reply) },
  };
  return { last, events: [...summaries, ...first.objections.map((each) => override(actor, each, "sent back")), noted] };
}
