import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { openSeat } from "./seat.js";

afterEach(() => vi.useRealTimers());

function seated(isTTY) {
  vi.useFakeTimers({ toFake: ["Date"] });
  const input = Object.assign(new PassThrough(), { isTTY });
  const read = (typed) =>
    typed === "yes"
      ? [{ words: "You accept.", events: [] }]
      : ["You refuse.", "You accept."].map((words) => ({ words, events: [], guessed: true }));
  const seat = openSeat(input, { write() {}, isTTY }, new AbortController().signal);
  const asked = seat.ask({
    actor: "Ferry",
    question: "Do you sign?",
    background: [],
    menu: [],
    brief: [],
    help: [],
    read,
  });
  return async (...bursts) => {
    for (const keys of bursts) {
      input.write(keys);
      await new Promise((resolve) => setTimeout(resolve, 5));
      vi.advanceTimersByTime(2000);
    }
    input.end();
    return (await asked)?.words;
  };
}

test("at a terminal, keys that come before the reading could be seen confirm nothing", async () => {
  expect(await seated(true)("yes\n\n\ny\n")).toBeUndefined();
  expect(await seated(true)("yes\n\n", "\n")).toBe("You accept.");
});

test("a guess is picked by its letter, and never by Enter", async () => {
  expect(await seated(false)("hmm\n\ny\n")).toBeUndefined();
  expect(await seated(false)("hmm\n\nb\n")).toBe("You accept.");
});

test("a harmless reading goes unconfirmed, a rejected one keeps its words, and commands reach the plan and the hint", async () => {
  const [input, asked] = [new PassThrough(), []];
  let shown = "";
  const seat = openSeat(input, { write: (text) => (shown += text) }, new AbortController().signal);
  const turn = {
    ...{ actor: "Ferry", question: "?", background: [], menu: [], brief: [], help: [] },
    read: async (typed) => [{ words: typed, events: [], harmless: typed.includes("=>") }],
    hint: async () => "Ask them why.",
    plan: async (typed) => (asked.push(typed) ? ["Noted."] : []),
  };
  input.end("/limit 46 Cents\n/hint\nOver my dead body\nn\n=> pass\n");
  expect((await seat.ask(turn)).words).toBe("Over my dead body => pass");
  expect(asked).toEqual([{ limit: "46 Cents" }]);
  expect(shown).toContain("Ask them why.");
});

test("several readings each have a letter, and the full list of forms waits for /help", async () => {
  const input = new PassThrough();
  let shown = "";
  const seat = openSeat(input, { write: (text) => (shown += text) }, new AbortController().signal);
  const help = ["one", "two", "three", "four", "five"].map((form) => `Form ${form}.`);
  const read = () => ["You offer 44.", "You say that."].map((words) => ({ words, events: [] }));
  input.end("44 maybe\n/help\nb\n");
  const picked = await seat.ask({ actor: "Ferry", question: "?", background: [], menu: [], brief: [], help, read });
  expect(picked.words).toBe("You say that.");
  expect(shown).toMatch(/a\) You offer 44.\nb\) You say that.*Form five/s);
  expect(shown.match(/Form five/g)).toHaveLength(1);
});
