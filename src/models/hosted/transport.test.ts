import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { served } from "./served.fixture.js";

test("outlasts the timeout of Node's own fetch, here shortened from 300 s", async () => {
  const original = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(original));
  const timedOut = () => fetch(server.url, { method: "POST", body: "{}" }).catch((error) => error.cause.code);
  let code: unknown;
  // The model's request is answered only once a later one, by plain fetch, has timed out.
  const { say, server, reserved } = await served("openai-compatible:served", async ({ body }) => {
    if (!body.messages) return () => {};
    code = await timedOut();
    return "Yes.";
  });
  expect((await say()).text).toBe("Yes.");
  expect([code, reserved.length]).toEqual(["UND_ERR_HEADERS_TIMEOUT", 1]);
});
