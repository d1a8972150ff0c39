import { DissensusError } from "../../core/errors.js";
import type { CallContext, Reply, SayRequest } from "../../core/model.js";
import { isRefusal, MODEL_REFUSED } from "../refusal.js";
import { firstSentences } from "../sentences.js";
import { hideKey, readAnswer } from "./answer.js";
import type { ProviderConnection } from "./attempt.js";
import { REASONING_ROOM, willReason } from "./effort.js";
import { addInstructions, dropOlderHalf, promptTokens } from "./prompt.js";
import { isTooLong } from "./remedies.js";
import { type RetriedRequest, sendWithRetries } from "./retry.js";
import type { Incoming } from "./wire.js";

type WantedReply = RetriedRequest & Pick<SayRequest, "prefill" | "sentences">;

export async function say(connection: ProviderConnection, request: SayRequest, context: CallContext): Promise<Reply> {
  let shown = "";
  const { onText } = context;
  const show = (text: string): void => {
    if (text !== shown) onText?.(text);
    shown = text;
  };
  const opening = (connection.takesPrefill && !request.schema && request.prefill?.trim()) || undefined;
  for (let messages = opening ? request.messages : addInstructions(request); ; ) {
    try {
      const reply = await ask(connection, { ...request, messages, opening }, { ...context, onText: onText && show });
      show(reply.text);
      return reply;
    } catch (error) {
      if (opening && error instanceof DissensusError && error.code === "model.rejected") {
        connection.takesPrefill = false;
        return say(connection, request, context);
      }
      const shorter = isTooLong(error) ? dropOlderHalf(messages) : undefined;
      if (!shorter) throw error;
      connection.note("found a prompt too long; leaving out its oldest turns");
      messages = shorter;
    }
  }
}

/** Asks once more when the reply is empty or cut. A cut reply is never an answer, and nothing is repaired. */
export async function ask(connection: ProviderConnection, asked: WantedReply, context: CallContext): Promise<Reply> {
  const { effort = "low" } = context;
  const room = (): number =>
    Math.max(connection.reasoningRoom, willReason(connection.reasoner, effort) ? REASONING_ROOM[effort] : 0);
  const firstRoom = room();
  const opening = await sendWithin(connection, asked, asked.maxTokens + firstRoom, context);
  const first = readReply(connection, asked, opening, context);
  if (first.text !== "" || first.refusal) return first;

  context.onText?.("");
  const { endpoint, style } = connection;
  // Reasoning that has no opener and is cut before its closer looks just like an answer that ran long.
  const mayHaveReasoned = first.cut && style !== "plain";
  const hidesReasoning = mayHaveReasoned || (!first.cut && asked.schema !== undefined);
  if (endpoint.kind === "ollama" && hidesReasoning) noteReasoning(connection);
  const more = Math.min(REASONING_ROOM.high, Math.max(REASONING_ROOM.low, firstRoom * 2));
  if (first.cut && (opening.text.trim() === "" || hasReasoned(opening))) {
    connection.reasoningRoom = Math.max(connection.reasoningRoom, more);
  }
  const maxTokens = asked.maxTokens * (first.cut ? 2 : 1) + Math.max(room(), mayHaveReasoned ? more : 0);
  // The same seed would bring the same empty reply.
  const again = await sendWithin(connection, { ...asked, seed: asked.seed + (first.cut ? 0 : 1) }, maxTokens, context);
  const second = readReply(connection, asked, again, context);
  if (!connection.hasSpoken && !second.cut && !second.refusal && again.reasoning.trim() !== "") {
    throw new DissensusError(
      "model.reasoning",
      `${endpoint.kind}:${endpoint.id} sends its whole reply as reasoning, and no answer.`,
      "Correct or turn off the server's reasoning parser, or choose another --model.",
    );
  }
  return second;
}

/**
 * Shrinks the room for reasoning until the request fits the window, which an overflow may show to be smaller than
 * assumed.
 */
async function sendWithin(
  connection: ProviderConnection,
  asked: RetriedRequest,
  most: number,
  context: CallContext,
): Promise<Incoming> {
  const fitting = (): number =>
    Math.min(most, Math.max(asked.maxTokens, connection.window - promptTokens(asked.messages)));
  const maxTokens = fitting();
  return sendWithRetries(connection, { ...asked, maxTokens }, context).catch((error: unknown) => {
    if (!isTooLong(error) || maxTokens === asked.maxTokens) throw error;
    return sendWithRetries(
      connection,
      { ...asked, maxTokens: fitting() < maxTokens ? fitting() : asked.maxTokens },
      context,
    );
  });
}

function hasReasoned({ reasoned, reasoning, text }: Incoming): boolean {
  return reasoned || reasoning !== "" || readAnswer(text, false).reasoning !== "none";
}

/** From now on the model has room to reason, and Ollama is told to expect it, or it would not set the reasoning apart. */
function noteReasoning(connection: ProviderConnection): void {
  if (connection.reasoner === "unknown" || connection.reasoner === "switch") connection.reasoner = "always";
}

/** Reads one reply, and learns from it how the model reasons. */
function readReply(
  connection: ProviderConnection,
  asked: WantedReply,
  incoming: Incoming,
  { effort }: CallContext,
): Reply {
  const { answer, reasoning } = readAnswer(incoming.text, asked.schema !== undefined);
  const refusal = incoming.refusal ?? (isRefusal(answer) ? MODEL_REFUSED : undefined);
  if (refusal) return { text: "", cut: false, refusal };

  const prefill = asked.prefill?.trim();
  const followsPrefill = !!prefill && answer.startsWith(prefill);
  if (reasoning !== "none" || incoming.reasoned || incoming.reasoning !== "") {
    if (effort !== "high") noteReasoning(connection);
    if (reasoning === "unmarked") connection.style = "unmarked";
    else if (connection.style !== "unmarked" || incoming.reasoning !== "") connection.style = "apart";
  } else if (connection.style === "unknown" && !asked.schema && answer !== "" && (!incoming.cut || followsPrefill)) {
    connection.style = "plain";
  }

  // A small model runs on past the sentences that were asked for, and those are whole.
  const isAnswer = followsPrefill || connection.style === "plain";
  const wanted = isAnswer && asked.sentences ? firstSentences(answer, asked.sentences) : undefined;
  const whole = incoming.cut ? wanted : (asked.opening && wanted) || answer;
  connection.hasSpoken ||= !!whole;
  return { text: hideKey(whole || "", connection.endpoint.key), cut: incoming.cut && !whole };
}
