// Calls in the words of OpenTelemetry's semantic conventions for generative AI.
import type { Attributes } from "@opentelemetry/api";
import type { Message } from "../core/model.js";
import type { SayCall, WeighCall } from "../core/store.js";

export type ModelCall = SayCall | WeighCall;

const PROVIDERS: Readonly<Record<string, string>> = { google: "gcp.gemini" };

/** What spans and metrics share. A failure gives only its code, since a provider's message may quote the prompt. */
export function getIdentity({ model, failure }: ModelCall): Attributes {
  const [kind = "", ...id] = model.split(":");
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": PROVIDERS[kind] ?? kind,
    "gen_ai.request.model": id.join(":"),
    ...(failure && { "error.type": failure.code }),
  };
}

function getFinish({ reply }: ModelCall): string {
  return reply === null ? "error" : "cut" in reply && reply.cut ? "length" : "stop";
}

export function getDetails(call: ModelCall): Attributes {
  const { usage } = call;
  return {
    "gen_ai.agent.name": call.actor,
    "gen_ai.usage.input_tokens": usage.inputTokens,
    "gen_ai.usage.output_tokens": usage.outputTokens,
    "gen_ai.usage.cache_read.input_tokens": usage.cachedTokens,
    "gen_ai.usage.cache_creation.input_tokens": usage.cacheWriteTokens,
    "gen_ai.response.finish_reasons": [getFinish(call)],
    "dissensus.call.kind": call.kind,
    "dissensus.call.purpose": call.purpose,
    "dissensus.call.requests": usage.requests,
    "dissensus.call.cost": usage.cost ?? undefined,
    "dissensus.call.estimated": usage.estimated,
    ...(call.kind === "weigh"
      ? { "dissensus.call.questions": call.request.length, "dissensus.call.hits": call.hits }
      : {
          "gen_ai.request.max_tokens": call.request.maxTokens,
          "gen_ai.request.temperature": call.request.temperature,
          "gen_ai.request.seed": call.request.seed,
          "gen_ai.output.type": call.request.schema ? "json" : "text",
        }),
  };
}

export function getContent(call: ModelCall): Attributes {
  const inParts = ({ role, content }: Message) => ({ role, parts: [{ type: "text", content }] });
  const [asked, content]: [readonly Message[], string] =
    call.kind === "say"
      ? [call.request.messages, call.reply?.text ?? ""]
      : [call.request.map(({ text }) => ({ role: "user", content: text })), JSON.stringify(call.reply)];
  const answer = { ...inParts({ role: "assistant", content }), finish_reason: getFinish(call) };
  return {
    "gen_ai.input.messages": JSON.stringify(asked.map(inParts)),
    "gen_ai.output.messages": JSON.stringify(call.reply === null ? [] : [answer]),
  };
}
