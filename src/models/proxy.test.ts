import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { openHosted } from "./hosted/open.js";
import { REQUEST } from "./hosted/served.fixture.js";
import { listFiles } from "./local/hub.js";
import { findProxy } from "./proxy.js";
import { completion } from "./server.fixture.js";

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$|^HF_/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

/** Answers plain requests itself and refuses tunnels, so the hosts in these tests are never looked up. */
async function proxy(variable: string, body: unknown) {
  const seen: string[] = [];
  const server = createServer((request, response) => {
    seen.push(`${request.url} ${request.headers["proxy-authorization"]}`);
    response.end(JSON.stringify(body));
  }).on("connect", (request, socket) => {
    seen.push(`CONNECT ${request.url}`);
    socket.end("HTTP/1.1 407 No\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv(variable, `me:hush@127.0.0.1:${(server.address() as AddressInfo).port}`);
  return seen;
}

async function say(url: string) {
  const endpoint = { kind: "openai-compatible", id: "x", url, key: undefined, keyVariable: "KEY" } as const;
  const model = await openHosted(endpoint, { window: 4096 });
  const context = { signal: new AbortController().signal, reserve: async () => async () => {} };
  return model.say(REQUEST, context).finally(model.close);
}

test("asks a model through HTTP_PROXY, with its login", async () => {
  const seen = await proxy("HTTP_PROXY", completion("Yes.").body);
  expect((await say("http://model.invalid/v1")).text).toBe("Yes.");
  const login = `Basic ${btoa("me:hush")}`;
  expect(seen).toEqual([`http://model.invalid/props ${login}`, `http://model.invalid/v1/chat/completions ${login}`]);
});

test("downloads through the proxy", async () => {
  await proxy("http_proxy", [{ type: "file", path: "a.gguf", size: 3 }]);
  vi.stubEnv("HF_ENDPOINT", "http://hub.invalid");
  expect(await listFiles("some/model")).toMatchObject([{ path: "a.gguf" }]);
});

test("tunnels through HTTPS_PROXY, and names it but not its password when it refuses", async () => {
  const seen = await proxy("HTTPS_PROXY", {});
  vi.stubEnv("HF_ENDPOINT", "https://hub.invalid");
  for (const ask of [() => say("https://model.invalid/v1"), () => listFiles("some/model")]) {
    const { message } = await ask().catch((error) => error);
    expect(message).toContain("through the proxy in HTTPS_PROXY");
    expect(message).not.toContain("hush");
  }
  expect([...new Set(seen)]).toEqual(["CONNECT model.invalid:443", "CONNECT hub.invalid:443"]);
});

test.each([
  ["", "https://api.example.com", true],
  ["", "https://localhost:8000", false],
  ["", "https://127.0.0.1", false],
  ["", "https://[::1]:8000", false],
  ["*", "https://api.example.com", false],
  ["other.org, Example.com", "https://api.example.com", false],
  [".example.com", "https://example.com", false],
  ["example.com", "https://notexample.com", true],
  ["example.com:443", "https://example.com", false],
  ["example.com:8443", "https://example.com", true],
  ["192.0.2.0/24", "https://192.0.2.7", false],
  ["192.0.2.0/24", "https://198.51.100.7", true],
])("with NO_PROXY=%j, %s is proxied: %s", (exempt, url, proxied) => {
  vi.stubEnv("HTTPS_PROXY", "http://proxy.invalid:3128");
  vi.stubEnv("NO_PROXY", exempt);
  expect(findProxy(url) !== undefined).toBe(proxied);
});

test("refuses a proxy that is not HTTP", () => {
  vi.stubEnv("HTTPS_PROXY", "socks5://proxy.invalid");
  expect(() => findProxy("https://example.com")).toThrow("HTTPS_PROXY is not the address of an HTTP proxy");
});
