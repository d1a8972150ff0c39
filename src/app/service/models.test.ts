import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { run } from "../../index.js";
import { modelServer, type Received, type Served } from "../../models/server.fixture.js";
import { type ServeOptions, serve } from "../../server/serve.js";
import { newHome } from "../../store/home.fixture.js";
import { advise, SITUATION } from "../prepare/prepare.fixture.js";

const KEY = "the-key-that-was-typed-0123456789";
const OPERATORS_KEY = "the-key-of-the-operator-0123456789";
const TOKEN = "a-token-of-the-tests-0123456789";

let home: string;
beforeEach(() => {
  home = newHome();
  vi.stubEnv("DISSENSUS_HOME", home);
  vi.stubEnv("OPENAI_COMPATIBLE_API_KEY", OPERATORS_KEY);
  vi.stubEnv("OPENAI_API_KEY", "");
  return vi.unstubAllEnvs;
});

async function startProvider(reply: (request: Received) => Served = advise) {
  const server = await modelServer(reply);
  onTestFinished(() => server.close());
  return { ...server, listKeys: () => [...new Set(server.requests.map(({ headers }) => headers.authorization))] };
}

async function startServer(options: Partial<ServeOptions> = {}) {
  const server = await serve({ host: "127.0.0.1", port: 0, window: 64_000, ...options });
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= server.close());
  onTestFinished(close);
  const responses: string[] = [];
  async function call(path: string, body?: object, method = body ? "POST" : "GET") {
    const headers = options.tokens ? { authorization: `Bearer ${options.tokens}` } : undefined;
    const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
    responses.push(await response.text());
    return { status: response.status, body: JSON.parse(responses.at(-1) ?? "") };
  }
  async function waitUntil(path: string, wanted: object): Promise<void> {
    await vi.waitFor(async () => expect((await call(path)).body).toMatchObject(wanted), { timeout: 60_000 });
  }
  const listNames = async () => (await call("/models")).body.map(({ name }) => name);
  return { call, waitUntil, listNames, responses, close };
}

const compatible = (id: string, baseUrl: string, key?: string) => ({ provider: "openai-compatible", id, baseUrl, key });

test("a key goes to its provider, and is in no response, log or stored run, though the provider echoes it", async () => {
  vi.stubEnv("DISSENSUS_LOG", "debug");
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());
  let isRevoked = false;
  const provider = await startProvider((request) =>
    isRevoked
      ? { status: 401, body: { error: { message: `No such key: ${KEY}` } } }
      : advise(request).replace("The lease is ending.", `The lease is ending. ${KEY}`),
  );
  vi.stubEnv("OPENAI_BASE_URL", provider.url);
  const { call, waitUntil, responses, close } = await startServer({ model: "none" });
  const added = await call("/models", { provider: "openai", id: "gpt-4o", key: ` ${KEY}\n` });
  expect(added.body[0]).toMatchObject({ name: "openai:gpt-4o", added: true, guided: false });

  const { id } = (await call("/preparations", { situation: SITUATION, as: "Marek", yes: true, confirm: true })).body;
  await waitUntil(`/preparations/${id}`, { stage: "cast" });
  isRevoked = true;
  await call(`/runs/${id}/resume`, {});
  await waitUntil(`/preparations/${id}`, { failure: { code: "model.key" } });
  expect((await call("/models/test", { name: "openai:gpt-4o" })).body.error.message).toContain("No such key: [key]");
  await close();

  expect(provider.listKeys()).toEqual([`Bearer ${KEY}`]);
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const holders = files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY));
  expect([files.length > 1, holders.map(({ name }) => name)]).toEqual([true, ["models.json"]]);
  expect(statSync(join(home, "models.json")).mode & 0o077).toBe(0);
  expect(JSON.stringify([responses, logged.mock.calls])).not.toContain(KEY);
});

test("the operator's key never goes to a typed address, nor a typed key to another", async () => {
  const [operators, typed] = [await startProvider(), await startProvider()];
  const { call, listNames } = await startServer({ model: "openai-compatible:ours-70b", baseUrl: operators.url });
  await call("/models", compatible("keyless-70b", typed.url));
  expect(typed.listKeys()).toEqual([undefined]);
  await call("/models", compatible("theirs-70b", typed.url, KEY));
  expect((await call("/models", compatible("ours-70b", typed.url))).status).toBe(400);
  await call("/models/test", { name: "openai-compatible:ours-70b" });

  const mixed = { scenario: "salary", model: "openai-compatible:theirs-70b", models: ["openai-compatible:ours-70b"] };
  expect((await call("/studies", mixed)).body.error.message).toContain("is not served where");

  await call("/models?name=openai-compatible:theirs-70b", undefined, "DELETE");
  expect(await listNames()).not.toContain("openai-compatible:theirs-70b");
  expect(readFileSync(join(home, "models.json"), "utf8")).not.toContain(KEY);
  // A run that was stored before the removal still names the address.
  await run("salary", { model: "openai-compatible:theirs-70b", baseUrl: typed.url, window: 64_000, maxRequests: 1 });
  expect([operators.listKeys(), typed.listKeys()]).toEqual([[`Bearer ${OPERATORS_KEY}`], [undefined, `Bearer ${KEY}`]]);
  expect(typed.requests.length).toBeGreaterThan(2);
});

test("a shared server takes no key or address, and offers none that was saved; a choice outlasts a restart", async () => {
  const [operators, typed] = [await startProvider(), await startProvider()];
  const personal = await startServer({ model: "none" });
  await personal.call("/models", compatible("mine-70b", typed.url, KEY));
  await personal.close();
  const sent = typed.requests.length;

  const shared = await startServer({ model: "openai-compatible:ours-70b", baseUrl: operators.url, tokens: TOKEN });
  const refusals = [
    await shared.call("/models", compatible("other-70b", typed.url)),
    await shared.call("/models/default", { name: "none" }),
    await shared.call("/models?name=openai-compatible:mine-70b", undefined, "DELETE"),
    await shared.call("/models/test", { name: "openai-compatible:mine-70b" }),
    await shared.call("/models/test", { name: "openai-compatible:ours-70b", baseUrl: typed.url }),
  ];
  const codes = refusals.map(({ body }) => body.error.code);
  expect(codes).toEqual(["access.shared", "access.shared", "access.shared", "input.model", "input.request"]);
  expect((await shared.call("/models/test", { name: "openai-compatible:ours-70b" })).status).toBe(200);
  expect([await shared.listNames(), (await shared.call("/providers")).body, typed.requests.length]).toEqual([
    ["openai-compatible:ours-70b", "none"],
    [],
    sent,
  ]);
  await shared.close();

  expect((await (await startServer()).listNames())[0]).toBe("openai-compatible:mine-70b");
  expect((await (await startServer({ model: "none" })).listNames())[0]).toBe("none");
});

test("a model that does not answer, or whose key is in the wrong field, is not saved, and the key is not repeated", async () => {
  const provider = await startProvider(() => ({ status: 404, body: { error: { message: "No such model" } } }));
  vi.stubEnv("OPENAI_BASE_URL", provider.url);
  const { call, listNames, responses } = await startServer({ model: "none" });
  const wrong = [
    compatible("absent", provider.url, KEY),
    compatible(KEY, provider.url, KEY),
    compatible("m", `${provider.url}/${KEY}`, KEY),
    compatible("m", `${provider.url}?key=${KEY}`),
    compatible("m", provider.url, `${KEY} é`),
    { provider: "openai", id: "gpt-4o" },
    { provider: "openai", id: "gpt-4o", key: KEY, baseUrl: provider.url },
  ];
  const codes = [];
  for (const each of wrong) codes.push((await call("/models", each)).body.error.code);
  expect(codes).toEqual([
    "model.unknown",
    "input.model",
    "input.model",
    "input.base-url",
    ...Array(3).fill("input.model"),
  ]);
  expect([await listNames(), provider.requests.length]).toEqual([["none"], 1]);
  expect(responses.join()).not.toContain(KEY);

  writeFileSync(join(home, "models.json"), `{"models": [${KEY}`);
  const error = await startServer().catch((thrown) => thrown);
  expect([error.code, error.message.includes(KEY), error.cause]).toEqual(["input.saved-models", false, undefined]);
});

test("a preparation that a model has failed starts again on another, with nothing typed twice", async () => {
  const broken = await startProvider(() => ({ status: 401, body: { error: { message: "No." } } }));
  const { call, waitUntil } = await startServer({ model: "openai-compatible:ours-70b", baseUrl: broken.url });
  const documents = [{ name: "notes.md", contents: "The unit at ZQDOC is free." }];
  const { id } = (await call("/preparations", { situation: SITUATION, as: "Marek", documents })).body;
  await waitUntil(`/preparations/${id}`, { status: "failed" });
  const working = await startProvider();
  await call("/models", compatible("mine-70b", working.url));
  const again = (await call(`/preparations/${id}/follow-ups`, { model: "openai-compatible:mine-70b" })).body;
  await waitUntil(`/preparations/${again.id}`, { stage: "questions", situation: SITUATION, from: id });
  expect(working.requests.at(-1)?.prompt).toContain("ZQDOC");
});
