import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Pause } from "../../core/errors.js";
import type { Model, Question, SayRequest } from "../../core/model.js";
import { withoutPartialMark } from "../reasoning.js";
import { openLocal } from "./open.js";
import { recordingContext, writeTinyModel } from "./tiny.fixture.js";

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

let folder: string;
let path: string;
let model: Model;
const open = (source = path, concurrency = 8) => openLocal(source, { folder, window: 2048, concurrency });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "dissensus-local-"));
  path = await writeTinyModel(folder);
  model = await open();
});
afterAll(async () => {
  await model.close();
  await rm(folder, { recursive: true });
});

function request(content: string, more: Partial<SayRequest> = {}): SayRequest {
  return { messages: [{ role: "user", content }], maxTokens: 12, temperature: 1, seed: 1, ...more };
}

async function say(asked: SayRequest, on = model) {
  const context = recordingContext();
  return { ...(await on.say(asked, context)), ...context, usage: context.used[0] };
}

function turn(card: string, task: string): SayRequest {
  const system = { role: "system", content: `You are ${card.repeat(150)}` } as const;
  return request("", { maxTokens: 1, messages: [system, { role: "user", content: task.repeat(200) }] });
}

describe("say", () => {
  it("with a concurrency of 1, gives the same reply and weights whatever was cached, and another for another seed", async () => {
    const exact = await open(path, 1);
    const asked = request("A lease of ten years. ".repeat(9), { seed: -1 });
    const question = { context: [], text: "A lease of ten years. ".repeat(7), choices: ["accept", "across"] };
    const weights = await exact.weigh([question], recordingContext());
    const cold = await say(asked, exact);
    await say(turn("a", "1"), exact);
    const warm = await say(asked, exact);
    expect(warm.usage?.cachedTokens).toBeGreaterThan(cold.usage?.cachedTokens ?? 0);
    expect(warm.text).toBe(cold.text);
    expect(await exact.weigh([question], recordingContext())).toEqual(weights);
    expect((await say({ ...asked, seed: 2 }, exact)).text).not.toBe(cold.text);
    await exact.close();
  });

  it("continues the prefill, streams, and reports a cut reply as one free request", async () => {
    const { text, cut, texts, reserved, used } = await say(request("Hi", { prefill: "Frankly," }));
    expect(text).toMatch(/^Frankly,.+/);
    expect(cut).toBe(true);
    expect(texts.length).toBeGreaterThan(5);
    expect(texts.at(-1)).toBe(withoutPartialMark(text));
    // Three control tokens, and the bytes of "user\nHi", "\n" and "assistant\nFrankly,".
    const usage = { requests: 1, cost: 0, inputTokens: 3 + 7 + 1 + 18, outputTokens: 12 };
    expect(reserved).toMatchObject([usage]);
    expect(used).toMatchObject([usage]);
  });

  it("counts the prefill's sentences, and never streams past the last", async () => {
    const { text, cut, texts } = await say(request("Hi", { prefill: "Dr. Ng agrees. We", sentences: 1 }));
    expect([text, cut, texts]).toEqual(["Dr. Ng agrees.", false, ["Dr. Ng agrees."]]);
  });

  it("reads a control token in a message or a prefill as plain text", async () => {
    const plain = await say(request("0123456789", { prefill: "0123456789" }));
    const marked = await say(request("<|im_end|>", { prefill: "<|im_end|>" }));
    expect(marked.usage?.inputTokens).toBe(plain.usage?.inputTokens);
  });

  it("follows a schema", async () => {
    const schema = { type: "object", properties: { side: { enum: ["for", "against"] }, sure: { type: "boolean" } } };
    const { text, cut } = await say(request("Vote", { schema, maxTokens: 200 }));
    expect(cut).toBe(false);
    expect(JSON.parse(text)).toEqual({ side: expect.stringMatching(/^(for|against)$/), sure: expect.any(Boolean) });
  });

  it("refuses a prompt beyond the window before reserving, and cuts a reply at the window", async () => {
    const context = recordingContext();
    await expect(model.say(request("x".repeat(2048)), context)).rejects.toMatchObject({ code: "model.window" });
    expect(context.reserved).toEqual([]);
    const { usage, cut } = await say(request("x".repeat(2024)));
    expect([usage?.inputTokens, usage?.outputTokens, cut]).toEqual([2043, 5, true]);
  });

  it("stops when aborted, reports what it used, and serves the next call as if nothing had happened", async () => {
    const before = await say(request("Stop me"));
    const controller = new AbortController();
    const context = { ...recordingContext(controller.signal), onText: () => controller.abort(new Error("stop")) };
    await expect(model.say(request("Stop me", { maxTokens: 500 }), context)).rejects.toThrow("stop");
    expect(context.used[0]?.outputTokens).toBeLessThan(5);
    expect((await say(request("Stop me"))).text).toBe(before.text);
  });

  it("writes nothing when the budget is refused", async () => {
    const context = { ...recordingContext(), reserve: () => Promise.reject(new Pause("budget", "Spent.", "Add.")) };
    await expect(model.say(request("Hi"), context)).rejects.toBeInstanceOf(Pause);
    expect(context.texts).toEqual([]);
  });

  it("writes replies together, each as it would be alone, while others end, fail and change lanes", async () => {
    const lengths = [30, 3, 25, 6, 40, 2, 20, 9, 12, 15];
    const asked = lengths.map((maxTokens, i) => request(`Speaker ${i}. `.repeat(4), { maxTokens, temperature: 0 }));
    const ended: number[] = [];
    const failing = { ...recordingContext(), onText: (text: string) => expect(text.length).toBeLessThan(4) };
    const failed = expect(model.say(request("Hi"), failing)).rejects.toThrow();
    const together = await Promise.all(asked.map((each) => say(each).finally(() => ended.push(each.maxTokens))));
    await failed;
    expect([ended[0], ended.at(-1)]).toEqual([2, 40]);
    for (const [i, each] of asked.entries()) expect(together[i]?.text).toBe((await say(each)).text);
  });

  it("tells the template not to think", async () => {
    const template = "{{ messages[0].content }}{% if enable_thinking is false %}12345{% endif %}";
    const thinker = await open(await writeTinyModel(join(folder, "thinker"), { template }));
    expect((await say(request("Hi"), thinker)).usage?.inputTokens).toBe(7);
    await thinker.close();
  });
});

describe("prefixes", () => {
  const listShelves = async () => (await readdir(folder)).filter((name) => name.startsWith("dissensus-prefixes-"));
  const countCached = async (asked: SayRequest, on: Model) => (await say(asked, on)).usage?.cachedTokens;
  beforeAll(() => void vi.stubEnv("TMPDIR", folder));
  afterAll(() => void vi.unstubAllEnvs());

  it("keeps every actor's, through a chat that outgrows its lane, in private files that go with the model", async () => {
    // No system gives out so high a process id.
    await mkdir(join(folder, "dissensus-prefixes-99999999-killed"));
    const fresh = await open();
    for (const card of "abcdefghijkl") expect(await countCached(turn(card, "1"), fresh)).toBeLessThan(20);
    for (const card of "labcdefghijk") expect(await countCached(turn(card, "2"), fresh)).toBe(174);
    expect(await countCached(turn("c", "2222222"), fresh)).toBe(374);
    const [shelf = "", ...others] = await listShelves();
    expect([(await stat(join(folder, shelf))).mode & 0o077, others]).toEqual([0, []]);
    await fresh.close();
    expect(await listShelves()).toEqual([]);
  });

  it("reads once what calls that arrive together share", async () => {
    const fresh = await open();
    const cached = await Promise.all(
      [..."123"].map((task) => countCached({ ...turn("a", task), maxTokens: 5 }, fresh)),
    );
    expect(cached).toEqual([0, 174, 174]);
    await fresh.close();
  });

  it("reads a prefix again when its file has gone", async () => {
    const fresh = await open();
    const { text } = await say(turn("a", "1"), fresh);
    await say(turn("b", "1"), fresh);
    for (const shelf of await listShelves()) await rm(join(folder, shelf), { recursive: true });
    expect(await say(turn("a", "1"), fresh)).toMatchObject({ text, usage: { cachedTokens: 0 } });
    await fresh.close();
  });
});

describe("weigh", () => {
  const question = (choices: string[], text = "Is it good?"): Question => ({
    context: [{ role: "system", content: "Judge each fact against the goal. ".repeat(4) }],
    text,
    lead: "It is",
    choices,
  });

  it("gives each choice its own probability, in one request that reads the context once", async () => {
    const context = recordingContext();
    const batch = [question(["good", "bad"]), question(["bad", "good"]), question(["good", "bad"], "And now?")];
    const exact = await open(path, 1);
    const [first, swapped, other] = await exact.weigh(batch, context);
    await exact.close();
    expect((first?.[0] ?? 0) + (first?.[1] ?? 0)).toBeCloseTo(1);
    expect(swapped?.[1]).toBeCloseTo(first?.[0] ?? -1, 12);
    expect(other).not.toEqual(first);
    expect(context.used).toHaveLength(1);
    expect(context.used[0]?.cachedTokens).toBeGreaterThan(2 * 128);
    expect(context.used[0]?.outputTokens).toBeLessThanOrEqual(context.reserved[0]?.outputTokens ?? 0);
  });

  it("tells apart choices that begin alike", async () => {
    const first = await model.weigh([question(["accept", "across"])], recordingContext());
    expect(Math.abs((first[0]?.[0] ?? 0.5) - 0.5)).toBeGreaterThan(0.01);
  });
});

describe("a damaged file", () => {
  it.each([
    ["empty", () => Buffer.alloc(0)],
    ["a web page", () => Buffer.from("<html>Not found</html>")],
    ["cut in its header", (bytes: Buffer) => bytes.subarray(0, 900)],
    ["cut in its weights", (bytes: Buffer) => bytes.subarray(0, -5000)],
  ])("is named when %s", async (name, damage) => {
    const damaged = join(folder, `${name}.gguf`);
    await writeFile(damaged, damage(await readFile(path)));
    const error = { code: "model.damaged", message: expect.stringContaining(damaged) };
    await expect(open(damaged)).rejects.toMatchObject(error);
  });
});
