import { createReadStream } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { OnProgress } from "../../core/model.js";
import { type Metadata, real, type Tensor, text, weightCount, whole, writeGguf } from "./gguf.js";
import { BLOCK, type Encoding, encode, encodedSize } from "./quantize.js";
import { readJson, unreadable, unsupported } from "./refusals.js";
import { CONVERTED, listTensors, readWeights, replaceShard, type StoredTensor } from "./safetensors.js";
import { readTokenizer } from "./tokenizer.js";

const Rope = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().optional(),
});

const size = z.int().positive();

const Architecture = z.object({
  model_type: z.string(),
  no_rope_layer_interval: size.default(4),
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.nullish(),
  max_position_embeddings: size,
  hidden_act: z.string().default("silu"),
  rms_norm_eps: z.number().default(1e-6),
  rope_theta: z.number().default(10_000),
  rope_scaling: Rope.nullish(),
  rope_parameters: Rope.nullish(),
  tie_word_embeddings: z.boolean().default(false),
});
type Architecture = z.output<typeof Architecture>;

/** Above this many parameters, speed is worth more than the precision that four bits lose. */
const FOUR_BITS_ABOVE = 1e9;
const WEIGHTS_AT_ONCE = 2 ** 20;

const LAYER = [
  ["input_layernorm", "attn_norm"],
  ["self_attn.q_proj", "attn_q"],
  ["self_attn.k_proj", "attn_k"],
  ["self_attn.v_proj", "attn_v"],
  ["self_attn.o_proj", "attn_output"],
  ["post_attention_layernorm", "ffn_norm"],
  ["mlp.gate_proj", "ffn_gate"],
  ["mlp.up_proj", "ffn_up"],
  ["mlp.down_proj", "ffn_down"],
] as const;

/** SmolLM3 is a Llama that leaves positions out of every fourth layer, which llama.cpp knows from the name. */
const ARCHITECTURES = ["llama", "smollm3"];

/** Refuses, by name, whatever is not a plain Llama or SmolLM3. */
export async function readArchitecture(folder: string): Promise<Architecture> {
  const path = join(folder, "config.json");
  const { model_type } = await readJson(path, z.object({ model_type: z.string() }));
  if (!ARCHITECTURES.includes(model_type)) throw unsupported(`the ${model_type} architecture`);
  const config = await readJson(path, Architecture);
  const rope = config.rope_scaling ?? config.rope_parameters;
  const scaling = rope?.rope_type ?? rope?.type ?? "default";
  if (scaling !== "default") throw unsupported(`${scaling} rope scaling`);
  if (config.no_rope_layer_interval !== 4) throw unsupported("an unusual interval of layers without positions");
  if (config.hidden_act !== "silu") throw unsupported(`the ${config.hidden_act} activation`);
  return config;
}

/** Writes a folder of Llama safetensors as one quantized GGUF file. */
export async function convert(folder: string, target: string, onProgress?: OnProgress): Promise<void> {
  const config = await readArchitecture(folder);
  const tokenizer = await readTokenizer(folder, config.vocab_size);
  const names = mapTensorNames(config);
  const stored = await listKnownTensors(folder, names);
  const found = [...names].map(([from, name]) => {
    const source = stored.get(from);
    if (!source) throw unreadable(join(folder, "model*.safetensors"), new Error(`${from} was not found.`));
    return { name, source };
  });
  const total = found.reduce((sum, { source }) => sum + weightCount(source.shape), 0);
  const { layers } = planEncoding(config);
  const tensors = found.map(({ name, source }) => toTensor(name, source, layers, getHeadSize(config)));
  const task = `Converting the model to ${layers}`;
  await writeGguf(target, { ...describe(config), ...tokenizer }, tensors, (done) =>
    onProgress?.({ task, done, total }),
  );
}

/** Converts one downloaded shard where it lies, to make room for the next. `convert` then only copies its tensors. */
export async function shrinkShard(folder: string, shard: string): Promise<void> {
  const config = await readArchitecture(folder);
  const [path, names, { layers }] = [join(folder, shard), mapTensorNames(config), planEncoding(config)];
  const tensors = new Map<string, Tensor>();
  for (const [from, source] of await listKnownTensors(folder, names)) {
    const name = names.get(from);
    if (name && source.path === path) tensors.set(from, toTensor(name, source, layers, getHeadSize(config)));
  }
  await replaceShard(path, tensors);
}

/** How the layers are encoded, and about how many bytes the converted model takes. */
export function planEncoding(config: Architecture): { layers: Encoding; bytes: number } {
  const { hidden_size: width, num_attention_heads: heads } = config;
  const attention = 2 * getHeadSize(config) * (heads + (config.num_key_value_heads ?? heads));
  const inLayers = config.num_hidden_layers * width * (attention + 3 * config.intermediate_size);
  const inVocabulary = config.vocab_size * width * (config.tie_word_embeddings ? 1 : 2);
  const layers = inLayers + inVocabulary > FOUR_BITS_ABOVE ? "Q4_0" : "Q8_0";
  return { layers, bytes: encodedSize(inLayers, layers) + encodedSize(inVocabulary, "Q8_0") };
}

async function listKnownTensors(folder: string, names: Map<string, string>): Promise<Map<string, StoredTensor>> {
  const stored = await listTensors(folder);
  for (const name of stored.keys()) {
    const redundant = name === "lm_head.weight" || name.endsWith("rotary_emb.inv_freq");
    if (!names.has(name) && !redundant) throw unsupported(`the tensor ${name}`);
  }
  return stored;
}

/** From the name in safetensors to the name in GGUF. */
function mapTensorNames(config: Architecture): Map<string, string> {
  const names = new Map([
    ["model.embed_tokens.weight", "token_embd.weight"],
    ["model.norm.weight", "output_norm.weight"],
  ]);
  if (!config.tie_word_embeddings) names.set("lm_head.weight", "output.weight");
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    for (const [from, to] of LAYER) names.set(`model.layers.${layer}.${from}.weight`, `blk.${layer}.${to}.weight`);
  }
  return names;
}

function toTensor(name: string, source: StoredTensor, layers: Encoding, head: number): Tensor {
  const width = source.shape.at(-1) ?? 1;
  const quantized = source.shape.length === 2 && width % BLOCK === 0;
  const matrix = name.startsWith("blk.") ? layers : "Q8_0";
  const encoding = quantized ? matrix : "F32";
  const rotary = /\.attn_[qk]\./.test(name);
  const rows = rotary ? head : Math.ceil(WEIGHTS_AT_ONCE / width);
  return {
    name,
    shape: source.shape,
    encoding,
    async *chunks() {
      const { path, dtype, start, end } = source;
      if (dtype === CONVERTED) return yield* createReadStream(path, { start, end: end - 1, highWaterMark: 2 ** 20 });
      for await (const chunk of readWeights(source, rows * width)) {
        yield encode(rotary ? interleave(chunk, width) : chunk, encoding);
      }
    },
  };
}

/** Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours. */
function interleave(head: Float32Array, width: number): Float32Array {
  const result = new Float32Array(head.length);
  const rows = head.length / width;
  for (let row = 0; row < rows; row++) {
    const from = (row >> 1) + (row % 2) * (rows / 2);
    result.set(head.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}

function getHeadSize(config: Architecture): number {
  return config.head_dim ?? config.hidden_size / config.num_attention_heads;
}

function describe(config: Architecture): Metadata {
  const name = config.model_type;
  return {
    "general.architecture": text(name),
    "general.quantization_version": whole(2),
    [`${name}.vocab_size`]: whole(config.vocab_size),
    [`${name}.context_length`]: whole(config.max_position_embeddings),
    [`${name}.embedding_length`]: whole(config.hidden_size),
    [`${name}.feed_forward_length`]: whole(config.intermediate_size),
    [`${name}.block_count`]: whole(config.num_hidden_layers),
    [`${name}.attention.head_count`]: whole(config.num_attention_heads),
    [`${name}.attention.head_count_kv`]: whole(config.num_key_value_heads ?? config.num_attention_heads),
    [`${name}.attention.key_length`]: whole(getHeadSize(config)),
    [`${name}.attention.value_length`]: whole(getHeadSize(config)),
    [`${name}.attention.layer_norm_rms_epsilon`]: real(config.rms_norm_eps),
    [`${name}.rope.dimension_count`]: whole(getHeadSize(config)),
    [`${name}.rope.freq_base`]: real(config.rope_parameters?.rope_theta ?? config.rope_theta),
  };
}
