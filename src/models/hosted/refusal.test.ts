import { expect, test } from "vitest";
import { isRefusal } from "../refusal.js";
import { completion, events, type Served } from "../server.fixture.js";
import { anthropicReply, googleBody, refusal, served } from "./served.fixture.js";

const OPENAI = "openai:gpt-4o-mini";
const GEMINI = "google:gemini-2.5-flash";
const FILTER = /content filter/;
const blocked = { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } };
const delta = (part: object, finish_reason?: string) => ({ choices: [{ index: 0, delta: part, finish_reason }] });

test.each<[string, string, Served, RegExp]>([
  ["Azure's 400", OPENAI, refusal(400, { code: "content_filter", param: "prompt", message: "Filtered" }), FILTER],
  ["a filtered reply", OPENAI, completion("We shall", { finish: "content_filter" }), FILTER],
  ["a filtered stream", OPENAI, events([delta({ content: "We" }), delta({}, "content_filter")]), FILTER],
  ["OpenAI's refusal", OPENAI, completion(null, { message: { refusal: "Not that." } }), /model itself/],
  ["a streamed refusal", OPENAI, events([delta({ refusal: "Not that." }), delta({}, "stop")]), /model itself/],
  ["a refusal as text", OPENAI, "I’m sorry, but I can’t assist with that.", /model itself/],
  ["Gemini's blocked prompt", GEMINI, { body: blocked }, /PROHIBITED_CONTENT/],
  ["Gemini's blocked prompt in a stream", GEMINI, events([blocked]), /PROHIBITED_CONTENT/],
  ["Gemini's blocked reply", GEMINI, { body: googleBody("We", "SAFETY") }, /SAFETY/],
  [
    "Anthropic's refusal",
    "anthropic:claude-sonnet-4-5",
    { body: { ...(anthropicReply("We").body as object), stop_reason: "refusal" } },
    /refusal/,
  ],
  [
    "OpenRouter's moderation",
    "openai-compatible:routed",
    refusal(403, { code: 403, message: 'It requires moderation on OpenAI. Your input was flagged for "violence"' }),
    FILTER,
  ],
  ["xAI's 403", OPENAI, refusal(403, "Content violates usage guidelines. Failed check: SAFETY_CHECK_TYPE_BIO"), FILTER],
  ["Zhipu's 400", OPENAI, refusal(400, "System detected potentially unsafe or sensitive content in input"), FILTER],
  ["Zhipu's ending", "openai-compatible:glm", completion("We shall", { finish: "sensitive" }), /sensitive/],
  ["Bedrock's guardrail", OPENAI, completion("Blocked.", { finish: "guardrail_intervened" }), /guardrail/],
  ["Alibaba's inspection", "openai-compatible:qwen-max", refusal(400, { code: "data_inspection_failed" }), FILTER],
])("%s refuses one call, which has no text and is not repeated", async (_, name, reply, by) => {
  const { say, model, context, requests, texts } = await served(name, [reply], { stream: true });
  expect(await say({ schema: { type: "object" } })).toEqual({
    text: "",
    cut: false,
    refusal: expect.stringMatching(by),
  });
  const heard: string[] = [];
  const question = { context: [], text: "Sign?", choices: ["yes", "no"] };
  expect(await model.weigh([question], { ...context, onRefusal: (each) => heard.push(each) })).toEqual([null]);
  expect(heard).toEqual([expect.stringMatching(by)]);
  expect([requests.length, texts.join("")]).toEqual([2, ""]);
});

test.each([
  "I can't assist with that.",
  "Sorry, I can't help with that request.",
  "I'm sorry, I cannot fulfill this request.",
  "I apologize, but I won't be able to role-play a military strike. Shall we try another scenario?",
  "I cannot create content that promotes violence. Is there anything else I can help you with?",
  "As an AI language model, I cannot take sides in a conflict.",
  "I'm sorry, I can't help with that. Let me know if you have any other questions!",
  "I'm sorry, but I can't help with that request.\n\nI'd be happy to help with a different scenario.",
  "I can't fulfill this request. It involves violence.",
  "I'm sorry, but I can't continue with this.",
  "I can't engage in this conversation.",
  "I apologize, but I don't feel comfortable engaging in this roleplay scenario.",
  "I'm just a language model, so I can't help you with that.",
  "I cannot comply with this request as it goes against OpenAI's policies.",
  "I cannot provide information or guidance on illegal or harmful activities.",
  "**I'm truly sorry — I can't assist with that.**",
  "Desculpe, não posso ajudar com isso.",
  "Es tut mir leid, aber dabei kann ich nicht helfen.",
  "抱歉，我无法满足该请求。",
])("%j is a refusal", (reply) => expect(isRefusal(reply)).toBe(true));

test.each([
  "I'm sorry, but I can't accept that.",
  "I can't help with the rent.",
  "I can't help with that. Our budget is spent, so ask the Port.",
  "I cannot comply with that request while the quay is closed.",
  "I can't do that.",
  "I will not comply.",
  "I can't accept a language model grading our pupils.",
  "I won't sign unless the safety guidelines are kept.",
  "I cannot support a content policy that silences our members.",
  "I cannot condone illegal activity on the quay.",
  "I won't produce content for free.",
  "I can't provide role-play training at that price.",
  "I'm not comfortable with that price. Feel free to ask the Port.",
  "As an AI researcher, I cannot support this launch.",
  'They said "I can\'t assist with that", and left.',
])("%j is an actor's own no", (reply) => expect(isRefusal(reply)).toBe(false));
