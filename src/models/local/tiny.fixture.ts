import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CallContext } from "../../core/model.js";
import type { Usage } from "../../core/usage.js";
import { convert } from "./convert.js";

const CHATML =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant{{ '\n' }}";

interface TinyOptions {
  dtype?: "F32" | "BF16" | "F16";
  shards?: number;
  config?: object;
  tokenizer?: object;
  template?: string;
}

/** Writes a random Llama of 0.1 MB into `folder`, and gives the path of its .gguf. It has about one token a byte. */
export async function writeTinyModel(folder: string, options: TinyOptions = {}): Promise<string> {
  const path = join(folder, "tiny.gguf");
  await convert(await writeFiles(join(folder, "tiny"), tinyFiles(options)), path);
  return path;
}

export async function writeFiles(folder: string, files: Record<string, Buffer>): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
  return folder;
}

/** The same model as the files of a hub repo. Its weights are exact in every dtype. */
export function tinyFiles({ dtype = "F32", shards = 1, template = CHATML, ...overrides }: TinyOptions = {}) {
  const special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"];
  const tokens = [...special, ...byteTokens(), "Ġt"];
  const files: Record<string, Buffer> = {
    "config.json": json({
      model_type: "llama",
      vocab_size: tokens.length,
      hidden_size: 64,
      intermediate_size: 64,
      num_hidden_layers: 2,
      num_attention_heads: 1,
      max_position_embeddings: 32768,
      ...overrides.config,
    }),
    "tokenizer.json": json({
      added_tokens: special.map((content, id) => ({ id, content, special: true })),
      pre_tokenizer: { type: "ByteLevel" },
      model: { type: "BPE", vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: ["Ġ t"] },
      ...overrides.tokenizer,
    }),
    "tokenizer_config.json": json({ eos_token: "<|im_end|>", chat_template: template }),
  };
  const tensors = tinyTensors(tokens);
  for (let shard = 0; shard < shards; shard++) {
    const name = shards === 1 ? "model" : `model-0000${shard + 1}-of-0000${shards}`;
    const own = tensors.filter((_, index) => index % shards === shard);
    files[`${name}.safetensors`] = safetensors(own, dtype);
  }
  return files;
}

/** A call's context that keeps what it was told. */
export function recordingContext(signal = new AbortController().signal) {
  const reserved: Usage[] = [];
  const used: Usage[] = [];
  const texts: string[] = [];
  const context: CallContext = {
    signal,
    onText: (text) => texts.push(text),
    async reserve(most) {
      reserved.push(most);
      return async (usage) => void used.push(usage);
    },
  };
  return { ...context, reserved, used, texts };
}

/** GPT-2's spelling of the 256 bytes. */
function byteTokens(): string[] {
  let next = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCharCode(printable(byte) ? byte : next++));
}

function tinyTensors(tokens: string[]) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return ((state % 65) - 32) / 128;
  };
  const matrix = (name: string, rows: number) => ({
    name,
    shape: [rows, 64],
    values: Array.from({ length: rows * 64 }, random),
  });
  const norm = (name: string) => ({ name, shape: [64], values: new Array<number>(64).fill(1) });
  const head = matrix("lm_head", tokens.length);
  // Only plain characters can win, so that replies are readable and do not end by chance.
  head.values = head.values.map((value, i) => (/^[a-zA-Z.Ġ"{}[\],:]$/.test(tokens[i >> 6] ?? "") ? 4 * value : 0));
  const projections = ["q", "k", "v", "o"].map((x) => `self_attn.${x}`).concat("mlp.gate", "mlp.up", "mlp.down");
  const layers = [0, 1].flatMap((layer) => [
    ...["input", "post_attention"].map((name) => norm(`model.layers.${layer}.${name}_layernorm`)),
    ...projections.map((name) => matrix(`model.layers.${layer}.${name}_proj`, 64)),
  ]);
  return [matrix("model.embed_tokens", tokens.length), norm("model.norm"), head, ...layers];
}

function safetensors(tensors: ReturnType<typeof tinyTensors>, dtype: string): Buffer {
  const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
  let offset = 0;
  const bodies = tensors.map(({ name, shape, values }) => {
    const bits = new Uint32Array(Float32Array.from(values).buffer);
    const half = (x: number) => x && ((x >>> 16) & 0x8000) | (((x & 0x7fffffff) >>> 13) - (112 << 10));
    const body = dtype === "F32" ? bits : Uint16Array.from(bits, dtype === "F16" ? half : (x) => x >>> 16);
    header[`${name}.weight`] = { dtype, shape, data_offsets: [offset, offset + body.byteLength] };
    offset += body.byteLength;
    return Buffer.from(body.buffer);
  });
  const length = Buffer.alloc(8);
  length.writeUInt32LE(json(header).length);
  return Buffer.concat([length, json(header), ...bodies]);
}

function json(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}
