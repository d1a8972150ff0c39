import type { Answer, CallContext, Model, Question, SayRequest } from "../core/model.js";
import { estimateTokens, NO_USAGE, type Usage } from "../core/usage.js";

export interface Script {
  /** Whole replies, returned as they are: a request's prefill is not put before them. */
  readonly say?: readonly string[] | ((request: SayRequest) => string | Promise<string>);
  readonly weigh?: (question: Question) => Answer;
}

export interface ScriptedModel extends Model {
  readonly said: SayRequest[];
  readonly weighed: Question[];
}

/** Each `say`, and each batch given to `weigh`, is one free request. Throws when the script has no answer left. */
export function scriptedModel(script: Script = {}): ScriptedModel {
  const said: SayRequest[] = [];
  const weighed: Question[] = [];
  return {
    said,
    weighed,
    async say(request, context) {
      const prompt = request.messages.map((message) => message.content).join("\n");
      const settle = await reserve(context, usage(prompt, request.maxTokens));
      let text: string | undefined;
      try {
        const index = said.push(request) - 1;
        text = typeof script.say === "function" ? await script.say(request) : script.say?.[index];
        if (text === undefined) throw new Error(`The script ran out after ${index} replies.`);
        for (const word of text.matchAll(/\S+\s*/g)) context.onText?.(text.slice(0, word.index + word[0].length));
        return { text, cut: false };
      } finally {
        await settle(usage(prompt, Math.min(request.maxTokens, estimateTokens(text ?? ""))));
      }
    },
    async weigh(questions, context) {
      if (questions.length === 0) return [];
      const used = usage(questions.map(({ text, lead = "" }) => text + lead).join("\n"), questions.length);
      const settle = await reserve(context, used);
      try {
        weighed.push(...questions);
        if (!script.weigh) throw new Error("The script has no answers to weigh.");
        return questions.map((question) => script.weigh?.(question) ?? null);
      } finally {
        await settle(used);
      }
    },
    async close() {},
  };
}

function reserve(context: CallContext, most: Usage): ReturnType<CallContext["reserve"]> {
  context.signal.throwIfAborted();
  return context.reserve(most);
}

function usage(prompt: string, outputTokens: number): Usage {
  return { ...NO_USAGE, requests: 1, inputTokens: estimateTokens(prompt), outputTokens };
}
