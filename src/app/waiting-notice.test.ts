import { expect, onTestFinished, test, vi } from "vitest";
import { REQUEST } from "../models/hosted/served.fixture.js";
import { scriptedModel } from "../models/scripted.fixture.js";
import { withWaitingNotice } from "./waiting-notice.js";

test("tells of a silent model once for all its calls, ever more rarely, and not once it has answered", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const slow = scriptedModel({ say: () => new Promise((resolve) => setTimeout(resolve, 45_000, "Yes.")) });
  const notices: string[] = [];
  const model = withWaitingNotice(slow, "ollama:big", ({ task }) => notices.push(task));
  const context = { signal: new AbortController().signal, reserve: async () => async () => {} };
  const replies = Promise.all([model.say(REQUEST, context), model.say(REQUEST, context)]);
  await vi.advanceTimersByTimeAsync(600_000);
  await replies;
  expect(notices.map((notice) => /waiting for ollama:big.* (\d+) s/.exec(notice)?.[1])).toEqual(["10", "20", "40"]);
});
