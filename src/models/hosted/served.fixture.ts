import { onTestFinished } from "vitest";
import type { CallContext, Effort, SayRequest } from "../../core/model.js";
import type { Usage } from "../../core/usage.js";
import { resolveEndpoint } from "../endpoint.js";
import type { HostedName } from "../name.js";
import { parseName } from "../name.js";
import { events, modelServer, type Raw } from "../server.fixture.js";
import type { Patience } from "./attempt.js";
import { openHosted } from "./open.js";

export const KEY = "planted-key-0123456789";

export const REQUEST: SayRequest = {
  messages: [
    { role: "system", content: "You run the port." },
    { role: "user", content: "State your terms." },
  ],
  maxTokens: 50,
  temperature: 0.7,
  seed: 7,
};

interface Setup {
  readonly window?: number;
  readonly stream?: boolean;
  readonly patience?: Partial<Patience>;
  readonly about?: Parameters<typeof modelServer>[1];
  readonly effort?: Effort;
  readonly beforeReserve?: () => void;
}

/** A hosted model on a loopback server, with short waits, and a record of all that passes through its context. */
export async function served(name: string, script: Parameters<typeof modelServer>[0], setup: Setup = {}) {
  const server = await modelServer(script, setup.about);
  const endpoint = {
    ...resolveEndpoint(parseName(name) as HostedName, { baseUrl: server.url, skipKeyCheck: true }),
    key: KEY,
  };
  const notes: string[] = [];
  const model = await openHosted(endpoint, {
    window: setup.window ?? 32_768,
    patience: { firstWait: 1, ...setup.patience },
    onProgress: ({ task }) => notes.push(task),
  });
  onTestFinished(async () => {
    await model.close();
    await server.close();
  });
  const reserved: Usage[] = [];
  const used: Usage[] = [];
  const texts: string[] = [];
  const controller = new AbortController();
  const context: CallContext = {
    signal: controller.signal,
    effort: setup.effort,
    async reserve(most) {
      setup.beforeReserve?.();
      reserved.push(most);
      return async (usage) => void used.push(usage);
    },
    onText: setup.stream ? (text) => texts.push(text) : undefined,
  };
  const say = (request: Partial<SayRequest> = {}) => model.say({ ...REQUEST, ...request }, context);
  return { say, model, context, controller, endpoint, server, requests: server.requests, reserved, used, texts, notes };
}

export function refusal(status: number, error: object | string, headers?: Raw["headers"]): Raw {
  return { status, headers, body: { error } };
}

export function anthropicError(status: number, type: string, message: string, more = {}): Raw {
  return { status, body: { type: "error", error: { type, message, ...more } } };
}

export function anthropicReply(text: string, usage: object = { input_tokens: 100, output_tokens: 10 }): Raw {
  return {
    body: { type: "message", role: "assistant", content: [{ type: "text", text }], stop_reason: "end_turn", usage },
  };
}

const ANTHROPIC_END = [
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 10 } },
  { type: "message_stop" },
];

export function anthropicStream(pieces: string[], end: readonly { type: string }[] = ANTHROPIC_END): Raw {
  const items = [
    { type: "message_start", message: { id: "m", role: "assistant", usage: { input_tokens: 100 } } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ...pieces.map((text) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } })),
    ...end,
  ];
  return events(items.map((item) => `event: ${item.type}\ndata: ${JSON.stringify(item)}`));
}

export function googleBody(text: string, finishReason?: string): object {
  const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10 };
  return { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }], usageMetadata };
}

export function ollamaLine(content: string, done = true, more = {}): object {
  const counts = done ? { done_reason: "stop", prompt_eval_count: 100, eval_count: 10 } : {};
  return { message: { role: "assistant", content }, done, ...counts, ...more };
}

export function lines(items: readonly object[]): Raw {
  const body = items.map((item) => `${JSON.stringify(item)}\n`).join("");
  return { headers: { "content-type": "application/x-ndjson" }, body };
}
