import { prettifyError, toJSONSchema, type ZodType } from "zod";
import type { Message, Reply } from "../core/model.js";
import { estimateTokens } from "../core/usage.js";
import type { Voice, VoiceRequest } from "../core/voice.js";
import type { CallLine } from "./calls.js";

/** A reply can be wrong in hundreds of places, and the first few are enough to correct it. */
const LONGEST_COMPLAINT = 500;

/** Most schemas are constants, and describing a large one costs more than the rest of its request. */
const JSON_SCHEMAS = new WeakMap<ZodType, Record<string, unknown>>();

/** Describes what the model must write, which is the schema's input. Strict providers want every object closed. */
function toJsonSchema(schema: ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...jsonSchema } = toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: part }) {
      if (part.type === "object") part.additionalProperties ??= false;
    },
  });
  return jsonSchema;
}

function read<T>(reply: Reply, schema: ZodType<T>): { value: T } | { fault: string } {
  if (reply.cut) return { fault: "It was too long, and was cut off. Be briefer." };
  let json: unknown;
  try {
    json = JSON.parse(reply.text);
  } catch {
    // The parser's own message differs between Node versions, which would change the request's hash.
    return { fault: "It was not valid JSON." };
  }
  const result = schema.safeParse(json);
  return result.success ? { value: result.data } : { fault: prettifyError(result.error).slice(0, LONGEST_COMPLAINT) };
}

/** Shows the model its reply if that is whole and fits the window. User and assistant turns alternate either way. */
function addComplaint({ messages, maxTokens }: VoiceRequest, reply: Reply, fault: string, window: number): Message[] {
  const content = `Your last reply could not be used.\n${fault}\nReply again with only the JSON that was asked for.`;
  const echoed: Message[] = [...messages, { role: "assistant", content: reply.text }, { role: "user", content }];
  const tokens = echoed.reduce((sum, message) => sum + estimateTokens(message.content), maxTokens);
  if (!reply.cut && reply.text.trim() !== "" && tokens <= window) return echoed;
  const last = messages.at(-1);
  return last?.role === "user"
    ? [...messages.slice(0, -1), { role: "user", content: `${last.content}\n\n${content}` }]
    : [...messages, { role: "user", content }];
}

export function createVoice(line: Pick<CallLine, "profile" | "say" | "weigh">): Voice {
  function say(asking: VoiceRequest, schema?: Record<string, unknown>): Promise<Reply> {
    const { purpose, live = false, mayFail, ...request } = asking;
    return line.say(purpose, schema ? { ...request, schema } : request, live, mayFail);
  }

  return {
    profile: line.profile,
    say: (asking) => say(asking),
    weigh: async (purpose, questions) => (questions.length === 0 ? [] : line.weigh(purpose, questions)),
    async sayObject(asking, schema) {
      const jsonSchema = JSON_SCHEMAS.get(schema) ?? toJsonSchema(schema);
      JSON_SCHEMAS.set(schema, jsonSchema);
      const reply = await say(asking, jsonSchema);
      const first = read(reply, schema);
      if ("value" in first) return first.value;
      if (reply.refusal) return null;
      const messages = addComplaint(asking, reply, first.fault, line.profile.window);
      const second = read(await say({ ...asking, messages }, jsonSchema), schema);
      return "value" in second ? second.value : null;
    },
  };
}
