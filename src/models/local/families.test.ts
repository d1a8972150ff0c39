import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gguf } from "@huggingface/gguf";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import type { Message } from "../../core/model.js";
import { real, type Tensor, text, weightCount, whole, writeGguf } from "./gguf.js";
import { openLocal } from "./open.js";
import { encode } from "./quantize.js";
import { recordingContext, tinyFiles, writeFiles, writeTinyModel } from "./tiny.fixture.js";
import { LLAMA_3_SPLIT, readTokenizer } from "./tokenizer.js";

vi.setConfig({ testTimeout: 120_000 });

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "dissensus-families-"));
});
afterAll(() => rm(folder, { recursive: true }));

/** Gives the length of the prompt, which is one token a byte or control token, and the reply. */
async function ask(path: string, messages: readonly Message[]) {
  const model = await openLocal(path, { folder, window: 512, concurrency: 1 });
  const context = recordingContext();
  const schema = { type: "object", properties: { sure: { type: "boolean" } } };
  const reply = await model.say({ messages, schema, maxTokens: 20, temperature: 1, seed: 1 }, context);
  await model.close();
  return { length: (context.used[0]?.inputTokens ?? 0) - '{"sure":'.length, reply: JSON.parse(reply.text) };
}

it("converts and runs a SmolLM3, whose template is given the same date every day", async () => {
  const pretokenizers = [
    { type: "Split", pattern: { Regex: LLAMA_3_SPLIT } },
    { type: "ByteLevel", use_regex: false },
  ];
  const path = await writeTinyModel(folder, {
    config: { model_type: "smollm3" },
    tokenizer: { pre_tokenizer: { type: "Sequence", pretokenizers } },
    template: '{% if strftime_now("%d %B %Y") == "01 July 2025" %}{{ messages[0].content }}{% endif %}.',
  });
  expect((await gguf(path, { allowLocalFile: true })).metadata).toMatchObject({
    "general.architecture": "smollm3",
    "smollm3.block_count": 2,
    "tokenizer.ggml.pre": "smaug-bpe",
  });
  expect(await ask(path, [{ role: "user", content: "Hi" }])).toEqual({
    length: 3,
    reply: { sure: expect.any(Boolean) },
  });
});

/** Written for this test, with the constructs that Qwen3's own template uses. */
const LIKE_QWEN3 = String.raw`{%- set ns = namespace(last=0) %}
{%- for m in messages[::-1] %}{%- if m.role == "user" and not m.content.startswith("<tool_response>") and not ns.last %}
{%- set ns.last = messages|length - loop.index0 %}{%- endif %}{%- endfor %}
{%- for m in messages %}{{- "<|im_start|>" + m.role + "\n" + m.content.split("</think>")[-1].lstrip("\n") + "<|im_end|>" }}{%- endfor %}
{%- if enable_thinking is defined and enable_thinking is false %}{{- "<think></think>" }}{%- endif %}`;

it("runs a Qwen3, the family of the default on a GPU, with its reasoning closed", async () => {
  const files = await writeFiles(join(folder, "qwen3"), tinyFiles({ template: LIKE_QWEN3 }));
  const fill = (name: string, shape: number[]): Tensor => ({
    name: `${name}.weight`,
    shape,
    encoding: "F32",
    async *chunks() {
      yield encode(
        Float32Array.from({ length: weightCount(shape) }, (_, index) => Math.sin(index) / 8),
        "F32",
      );
    },
  });
  const norms = ["attn_norm", "attn_q_norm", "attn_k_norm", "ffn_norm"];
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const path = join(folder, "qwen3.gguf");
  const metadata = {
    "general.architecture": text("qwen3"),
    "qwen3.context_length": whole(4096),
    "qwen3.embedding_length": whole(64),
    "qwen3.feed_forward_length": whole(64),
    "qwen3.block_count": whole(1),
    "qwen3.attention.head_count": whole(1),
    "qwen3.attention.layer_norm_rms_epsilon": real(1e-6),
    ...(await readTokenizer(files, 260)),
    "tokenizer.ggml.pre": text("qwen2"),
  };
  await writeGguf(path, metadata, [
    fill("token_embd", [260, 64]),
    fill("output_norm", [64]),
    ...norms.map((name) => fill(`blk.0.${name}`, [64])),
    ...matrices.map((name) => fill(`blk.0.${name}`, [64, 64])),
  ]);
  const messages = [
    { role: "assistant", content: "</think>" },
    { role: "user", content: "Hi" },
  ] as const;
  const length = 4 + "assistant\n</think>user\nHi<think></think>".length;
  expect(await ask(path, messages)).toEqual({ length, reply: { sure: expect.any(Boolean) } });
});
