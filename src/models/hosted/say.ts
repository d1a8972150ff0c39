import { DissensusError } from "../../core/errors.js";
import type { CallContext, Reply, SayRequest } from "../../core/model.js";
import { hideKey, readAnswer } from "./answer.js";
import type { Connection } from "./attempt.js";
import { instructed, promptTokens, shortened } from "./prompt.js";
import { isTooLong } from "./remedies.js";
import { type Asked, persist } from "./retry.js";

const FIRST_REASONING_ROOM = 4096;
const MOST_REASONING_ROOM = 16_384;

export async function say(connection: Connection, request: SayRequest, context: CallContext): Promise<Reply> {
  let shown = "";
  const { onText } = context;
  const show = (text: string): void => {
    if (text !== shown) onText?.(text);
    shown = text;
  };
  const watched = { signal: context.signal, reserve: context.reserve.bind(context), onText: onText && show };
  for (let messages = instructed(request); ; ) {
    try {
      const reply = await ask(connection, { ...request, messages }, watched);
      show(reply.text);
      return reply;
    } catch (error) {
      const shorter = isTooLong(error) ? shortened(messages) : undefined;
      if (!shorter) throw error;
      connection.note("found a prompt too long; leaving out its oldest turns");
      messages = shorter;
    }
  }
}

/** Asks once more when the reply is empty, is unfinished JSON, or lost its room to reasoning. Nothing is repaired. */
export async function ask(connection: Connection, asked: Asked, context: CallContext): Promise<Reply> {
  const { endpoint } = connection;
  const free = Math.max(asked.maxTokens, connection.window - promptTokens(asked.messages));
  let first: Reply | undefined;
  for (;;) {
    const room = connection.reasoningRoom;
    const maxTokens = Math.min(free, asked.maxTokens * (first?.cut ? 2 : 1) + room);
    // The same seed would bring the same empty reply.
    const seed = asked.seed + (first && !first.cut ? 1 : 0);
    const incoming = await persist(connection, { ...asked, maxTokens, seed }, context).catch((error: unknown) => {
      // The window was a guess, and the added room may be all that does not fit.
      if (!isTooLong(error) || maxTokens === asked.maxTokens) throw error;
      return persist(connection, { ...asked, seed }, context);
    });
    const { answer, reasoning } = readAnswer(incoming.text, !!asked.schema);
    const reply = { text: hideKey(answer, endpoint.key), cut: incoming.cut };
    const reasoned = incoming.reasoned || incoming.reasoning !== "" || reasoning !== "none";
    const starved = reply.cut && (reasoned || reply.text === "");
    if (starved) {
      const more = Math.min(MOST_REASONING_ROOM, Math.max(FIRST_REASONING_ROOM, room * 2));
      connection.reasoningRoom = Math.max(connection.reasoningRoom, more);
    }
    connection.hasSpoken ||= reply.text !== "";
    if (first && !connection.hasSpoken && !reply.cut && incoming.reasoning.trim() !== "") {
      throw new DissensusError(
        "model.reasoning",
        `${endpoint.kind}:${endpoint.id} sends its whole reply as reasoning, and no answer.`,
        "Correct or turn off the server's reasoning parser, or choose another --model.",
      );
    }
    if (first || !(reply.text === "" || starved || (reply.cut && asked.schema))) return reply;
    first = reply;
    context.onText?.("");
  }
}
