import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { GGUFValueType } from "@huggingface/gguf";
import { z } from "zod";
import { flag, type Metadata, text, whole } from "./gguf.js";
import { readJson, unsupported } from "./refusals.js";

const Splitter = z.object({
  type: z.string(),
  individual_digits: z.boolean().optional(),
  add_prefix_space: z.boolean().optional(),
  use_regex: z.boolean().optional(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
});

const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.number(), content: z.string(), special: z.boolean() })).default([]),
  normalizer: z.object({ type: z.string() }).nullish(),
  pre_tokenizer: Splitter.extend({ pretokenizers: z.array(Splitter).optional() }).nullish(),
  model: z.object({
    type: z.string().default("BPE"),
    // Not `z.record`, which would drop a token spelled `__proto__`.
    vocab: z.custom<Record<string, number>>((value) => typeof value === "object" && value !== null),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])).default([]),
  }),
});

const TokenName = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);

const Settings = z.object({
  bos_token: TokenName.nullish(),
  eos_token: TokenName,
  chat_template: z.union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))]).nullish(),
});

/** llama.cpp knows each way of splitting text by a name, and a wrong one degrades a model without any error. */
const SPLITTINGS = new Map([
  ["Digits + ByteLevel", "smollm"],
  ["ByteLevel", "gpt-2"],
  ["Llama 3's Split + unsplit ByteLevel", "smaug-bpe"],
]);

/** Llama 3's expression, which SmolLM3 shares. */
export const LLAMA_3_SPLIT = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

const TOKEN_TYPE = { normal: 1, control: 3, added: 4, unused: 5 };

/** A folder's tokenizer and chat template, as GGUF metadata. `size` is the number of rows in the embedding. */
export async function readTokenizer(folder: string, size: number): Promise<Metadata> {
  const tokenizer = await readJson(join(folder, "tokenizer.json"), Tokenizer);
  const settings = await readJson(join(folder, "tokenizer_config.json"), Settings);
  const splitting = nameSplitting(tokenizer);
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPE.unused);
  const put = (id: number, token: string, type: number): void => {
    if (id >= size) throw unsupported("more tokens than its embedding has rows");
    tokens[id] = token;
    types[id] = type;
  };
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) put(id, token, TOKEN_TYPE.normal);
  for (const { id, content, special } of tokenizer.added_tokens) {
    put(id, content, special ? TOKEN_TYPE.control : TOKEN_TYPE.added);
  }
  const findId = (token: string): Metadata[string] => {
    if (!tokens.includes(token)) throw unsupported(`a token ${token} that its vocabulary lacks`);
    return whole(tokens.indexOf(token));
  };
  const { ARRAY, STRING, INT32 } = GGUFValueType;
  return {
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text(splitting),
    "tokenizer.ggml.tokens": { value: tokens, type: ARRAY, subType: STRING },
    "tokenizer.ggml.token_type": { value: types, type: ARRAY, subType: INT32 },
    "tokenizer.ggml.merges": { value: tokenizer.model.merges, type: ARRAY, subType: STRING },
    "tokenizer.ggml.bos_token_id": findId(settings.bos_token ?? settings.eos_token),
    "tokenizer.ggml.eos_token_id": findId(settings.eos_token),
    // A chat template writes the first token itself, where its model needs one.
    "tokenizer.ggml.add_bos_token": flag(false),
    "tokenizer.chat_template": text(await readTemplate(folder, settings)),
  };
}

function nameSplitting({ model, normalizer, pre_tokenizer }: z.output<typeof Tokenizer>): string {
  const steps = (pre_tokenizer?.pretokenizers ?? (pre_tokenizer ? [pre_tokenizer] : [])).map(nameStep);
  const description = [...(normalizer ? [`${normalizer.type} normalizer`] : []), ...steps].join(" + ");
  const name = model.type === "BPE" ? SPLITTINGS.get(description) : undefined;
  if (!name) throw unsupported(`a ${model.type} tokenizer (${description || "no pre-tokenizer"})`);
  return name;
}

function nameStep(step: z.output<typeof Splitter>): string {
  if (step.pattern?.Regex === LLAMA_3_SPLIT) return `Llama 3's ${step.type}`;
  if (step.add_prefix_space || step.individual_digits === false) return `customised ${step.type}`;
  return step.use_regex === false ? `unsplit ${step.type}` : step.type;
}

async function readTemplate(folder: string, { chat_template }: z.output<typeof Settings>): Promise<string> {
  const path = join(folder, "chat_template.jinja");
  if (existsSync(path)) return readFile(path, "utf8");
  const template = Array.isArray(chat_template)
    ? chat_template.find(({ name }) => name === "default")?.template
    : chat_template;
  if (!template) throw unsupported("no chat template (a base model, not an instruct one)");
  return template;
}
