import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gguf } from "@huggingface/gguf";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { explainDisk, obtain } from "./obtain.js";
import { parseSource } from "./source.js";
import { tinyFiles, writeFiles, writeTinyModel } from "./tiny.fixture.js";

vi.setConfig({ testTimeout: 60_000 });

let root: string;
let server: Server;
let hub: {
  files: Record<string, Buffer>;
  /** Requests for weights. */
  asked: { range: string | undefined; token: string | undefined }[];
  /** Weights are served only up to this byte. */
  upTo?: number | undefined;
  corrupt?: boolean;
  ignoresRange?: boolean;
  /** The size that the listing states for weights. */
  stated?: number;
  /** Weights that are not served. */
  withheld?: string | undefined;
};

const get = (source: string) => obtain(parseSource(source), join(root, "models"));
const kept = () => readdir(join(root, "models"));
const reference = async () => readFile(await writeTinyModel(root));

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), "dissensus-obtain-"));
  hub = { files: tinyFiles(), asked: [] };
  server = createServer(({ url = "", headers }, response) => {
    if (url.includes("nobody")) return void response.writeHead(401).end();
    if (url.startsWith("/api/")) {
      const listing = Object.entries(hub.files).map(([path, bytes]) => {
        const oid = createHash("sha256").update(bytes).digest("hex");
        const described = { type: "file", path, size: bytes.length };
        return path.endsWith(".json") ? described : { ...described, size: hub.stated ?? bytes.length, lfs: { oid } };
      });
      return void response.end(JSON.stringify(listing));
    }
    const bytes = Buffer.from(hub.files[url.split("/resolve/main/")[1] ?? ""] ?? "");
    if (url.endsWith(".json")) return void response.end(bytes);
    hub.asked.push({ range: headers.range, token: headers.authorization });
    if (hub.withheld && url.endsWith(hub.withheld)) return void response.writeHead(500).end();
    if (hub.corrupt) bytes.fill(7, 9000, 9001);
    const from = hub.ignoresRange ? 0 : Number(/\d+/.exec(headers.range ?? "0"));
    response.writeHead(from > 0 ? 206 : 200, { "content-length": bytes.length - from });
    if (hub.upTo === undefined) return void response.end(bytes.subarray(from));
    response.write(bytes.subarray(from, hub.upTo), () => setTimeout(() => response.destroy(), 100));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  vi.stubEnv("HF_TOKEN", "test-token");
});

afterEach(async () => {
  vi.unstubAllEnvs();
  server.closeAllConnections();
  server.close();
  await rm(root, { recursive: true });
});

describe("a hub repo", () => {
  it("is fetched once with the token, however many ask, and only its GGUF is kept", async () => {
    const [path] = await Promise.all([get("acme/tiny"), get("acme/tiny")]);
    await get("Acme/Tiny");
    expect(hub.asked).toEqual([{ range: undefined, token: "Bearer test-token" }]);
    expect(await kept()).toEqual(["acme--tiny.gguf"]);
    expect((await readFile(path)).equals(await reference())).toBe(true);
  });

  it.each([false, true])("goes on after an interruption (the hub ignores ranges: %s)", async (ignoresRange) => {
    hub.upTo = 5000;
    await expect(get("acme/tiny")).rejects.toMatchObject({ code: "model.download" });
    hub = { ...hub, upTo: undefined, asked: [], ignoresRange };
    const path = await get("acme/tiny");
    expect(hub.asked.map(({ range }) => range)).toEqual(["bytes=5000-"]);
    expect((await readFile(path)).equals(await reference())).toBe(true);
  });

  it("shrinks each shard before it fetches the next, and goes on from those that it has", async () => {
    const [first, last] = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"];
    hub = { ...hub, files: tinyFiles({ shards: 2 }), withheld: last };
    await expect(get("acme/tiny")).rejects.toMatchObject({ code: "model.download" });
    const { size } = await stat(join(root, "models", "acme--tiny.gguf.partial", first));
    expect(size).toBeLessThan((hub.files[first]?.length ?? 0) / 3);
    hub = { ...hub, withheld: undefined, asked: [] };
    expect((await readFile(await get("acme/tiny"))).equals(await reference())).toBe(true);
    expect(hub.asked).toHaveLength(1);
  });

  it.each([
    ["model.disk-full", "acme/tiny"],
    ["model.memory", "acme/tiny:Q4_0"],
  ])("fails with %s before any weights are fetched", async (code, source) => {
    hub = { ...hub, files: { ...hub.files, "m-Q4_0.gguf": Buffer.from("small") }, stated: 1e15 };
    await expect(get(source)).rejects.toMatchObject({ code, message: expect.stringMatching(/100000\d\.\d GB/) });
    expect(hub.asked).toEqual([]);
  });

  it("is refused when one byte is wrong, and fetched afresh the next time", async () => {
    hub.corrupt = true;
    await expect(get("acme/tiny")).rejects.toMatchObject({ code: "model.checksum" });
    hub.corrupt = false;
    expect((await readFile(await get("acme/tiny"))).equals(await reference())).toBe(true);
  });

  it("is held to its pinned checksum, whatever the hub states", async () => {
    await expect(get("HuggingFaceTB/SmolLM2-135M-Instruct")).rejects.toMatchObject({ code: "model.checksum" });
  });

  it("gives the quant that was named, or lists those that it has", async () => {
    hub.files = { "m-BF16.gguf": Buffer.from("brain"), "m-F16.gguf": Buffer.from("half") };
    expect(await readFile(await get("acme/m:f16"), "utf8")).toBe("half");
    for (const source of ["acme/m:Q4_0", "acme/m"]) {
      await expect(get(source)).rejects.toMatchObject({ remedy: expect.stringContaining("(BF16, F16)") });
    }
  });

  it.each([
    ["HF_TOKEN", () => "hf_made\nup"],
    ["HF_ENDPOINT", () => process.env.HF_ENDPOINT?.replace("//", "//me:hf_made@")],
  ])("is refused for a malformed %s, which the error does not quote", async (variable, value) => {
    vi.stubEnv(variable, value());
    const { message } = await get("acme/tiny").catch((error) => error);
    expect(message).toContain(variable);
    expect(message).not.toContain("hf_made");
  });

  it("is bad input when it does not exist, and leaves nothing behind", async () => {
    await expect(get("nobody/tiny")).rejects.toMatchObject({ code: "input.model-missing" });
    expect(await kept()).toEqual([]);
  });

  it.each([
    ["qwen2 architecture", { config: { model_type: "qwen2" } }],
    ["llama3 rope scaling", { config: { rope_scaling: { rope_type: "llama3" } } }],
    ["Metaspace", { tokenizer: { pre_tokenizer: { type: "Metaspace" } } }],
    ["interval of layers", { config: { model_type: "smollm3", no_rope_layer_interval: 3 } }],
    ["no chat template", { template: "" }],
  ])("is refused for its %s before its weights are fetched", async (name, options) => {
    hub.files = tinyFiles(options);
    const error = { code: "input.model-unsupported", message: expect.stringContaining(name) };
    await expect(get("acme/tiny")).rejects.toMatchObject(error);
    expect(hub.asked).toEqual([]);
    expect(await kept()).toEqual([]);
  });
});

describe("a folder", () => {
  const own = (files: Record<string, Buffer>) => writeFiles(join(root, "own"), files);

  it.each(["BF16", "F16"] as const)("of sharded %s gives the same model as one F32 file", async (dtype) => {
    const files = tinyFiles({ dtype, shards: 3 });
    const folder = await own(files);
    expect((await readFile(await get(folder))).equals(await reference())).toBe(true);
    expect(await readdir(folder)).toHaveLength(Object.keys(files).length);
  });

  it("is converted again when it changes, and has no output matrix when embeddings are tied", async () => {
    const hasOutput = async (path: string) =>
      (await gguf(path, { allowLocalFile: true })).tensorInfos.some(({ name }) => name === "output.weight");
    expect(await hasOutput(await get(await own(tinyFiles())))).toBe(true);
    expect(await hasOutput(await get(await own(tinyFiles({ config: { tie_word_embeddings: true } }))))).toBe(false);
  });

  it("is called damaged when a shard is missing or cut short", async () => {
    const { "model-00002-of-00002.safetensors": last = Buffer.alloc(0), ...files } = tinyFiles({ shards: 2 });
    await expect(get(await own(files))).rejects.toMatchObject({ code: "input.model-damaged" });
    const cut = await own({ "model-00002-of-00002.safetensors": last.subarray(0, -1) });
    await expect(get(cut)).rejects.toThrow("ends early");
  });
});

it("names a models folder that cannot be made, and a full disk", async () => {
  await writeFile(join(root, "models"), "");
  await expect(get("acme/tiny")).rejects.toMatchObject({ code: "model.folder" });
  expect(explainDisk({ code: "ENOSPC", syscall: "write" }, root)).toMatchObject({ code: "model.disk-full" });
});

it.each([
  ["", "input.model-name"],
  ["smollm", "input.model-name"],
  ["a/b/c", "input.model-name"],
  ["a/b:", "input.model-name"],
  ["models/absent.gguf", "input.model-missing"],
  ["./absent", "input.model-missing"],
])("refuses the source %j", (source, code) => {
  expect(() => parseSource(source)).toThrow(expect.objectContaining({ code }));
});
