import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openMemoryStore } from "../../../store/open.js";
import { Refusal, UNREACHABLE } from "../../api/request.js";
import { createSession, type Session, type Unsaved } from "./session.js";

const ID = "villagewell";
const ORIGINAL = { text: "a: \nb: \nc: \n", documents: [] };

/** One browser and one server. Time passes only in `settle`, and a page that is closed does nothing more. */
async function openWorld() {
  const { scenarios } = await openMemoryStore();
  const held = new Map<string, Unsaved>();
  const world = { server: "up" as "up" | "down" | "mute", now: 0, pages: 0 };
  const open = new Set<string>();
  const timers: (() => void)[] = [];
  const never = new Promise<never>(() => {});

  function openPage(): Session & { close(): void } {
    const writer = `page${++world.pages}`;
    open.add(writer);
    /** A mute server does the work, but its answer is lost. */
    async function reach<Result>(work: () => Promise<Result>): Promise<Result> {
      if (!open.has(writer)) return never;
      const { server } = world;
      const result = server === "down" ? undefined : await work();
      if (!open.has(writer)) return never;
      if (server !== "up") throw new Refusal(UNREACHABLE, "", "");
      return result as Result;
    }
    const session = createSession({
      writer,
      read: () => reach(() => scenarios.find(ID)),
      save: (save) => reach(async () => ((await scenarios.save(ID, save as never)) ? save.revision + 1 : undefined)),
      hold: (unsaved) => open.has(writer) && (unsaved ? held.set(writer, unsaved) : held.delete(writer)),
      takeLeftover: () => [...held.values()].find((each) => !open.has(each.writer) && held.delete(each.writer)),
      wait: () => new Promise<void>((resolve) => timers.push(resolve)),
      now: () => world.now,
    });
    void session.open(ORIGINAL);
    return { ...session, close: () => open.delete(writer) };
  }

  async function settle(rounds = 16): Promise<void> {
    for (let round = 0; round < rounds; round++) {
      for (const timer of timers.splice(0)) timer();
      await setImmediate();
    }
  }

  async function listVersions(): Promise<string[]> {
    const versions = await scenarios.versions(ID);
    return Promise.all(versions.map(async ({ number }) => (await scenarios.version(ID, number))?.text ?? ""));
  }
  return { world, held, scenarios, openPage, settle, listVersions };
}

function type(page: Session, key: string, words: string): void {
  const append = (text: string) => text.replace(new RegExp(`^${key}: .*`, "m"), (line) => line + words);
  page.edit((content) => ({ ...content, text: append(content.text) }), { place: key, isTyping: true });
}

const readPage = (page: Session) => page.getState().content?.text;

it("whatever is typed in two tabs is saved, through reloads, outages and lost answers", async () => {
  const action = fc.constantFrom("type", "type", "type", "reload", "look", "tick", "tick", "up", "down", "mute");
  const actions = fc.array(fc.tuple(action, fc.nat(1)), { minLength: 10, maxLength: 40 });
  const property = fc.asyncProperty(actions, async (steps) => {
    const { world, held, openPage, settle, listVersions } = await openWorld();
    const tabs = [openPage(), openPage()];
    const [typed, closed] = [["", ""], [] as Session[]];
    await settle();
    for (const [number, [act, at]] of steps.entries()) {
      if (act === "type" && readPage(tabs[at])) {
        type(tabs[at], "ab"[at], `${number},`);
        typed[at] += `${number},`;
      } else if (act === "reload") {
        tabs[at].close();
        closed.push(tabs[at]);
        tabs[at] = openPage();
      } else if (act === "look") void tabs[at].refresh();
      else if (act === "tick") await settle(1);
      else if (act !== "type") world.server = act;
    }
    world.server = "up";
    await settle();
    for (const tab of tabs) void tab.refresh();
    await settle();
    const versions = await listVersions();
    const latest = versions[0] ?? ORIGINAL.text;
    expect(tabs.map(readPage)).toEqual([latest, latest]);
    // A tab may be typed in while the other is still saving what its last page left. Then the user is told.
    const isTold = [...tabs, ...closed].some((tab) => tab.getState().hasClash);
    if (!isTold) expect(latest).toBe(`a: ${typed[0]}\nb: ${typed[1]}\nc: \n`);
    expect(versions.join().match(/\d+/g) ?? []).toEqual(expect.arrayContaining(typed.join().match(/\d+/g) ?? []));
    expect(held.size).toBe(0);
  });
  await fc.assert(property, { seed: 24, numRuns: 60 });
});

it("of two changes to one line, the later is shown and the earlier is kept as a version", async () => {
  const { openPage, settle, listVersions } = await openWorld();
  const [one, other] = [openPage(), openPage()];
  await settle();
  type(one, "a", "mine");
  type(one, "c", "too");
  await settle();
  type(other, "a", "theirs");
  await settle();
  expect(await listVersions()).toEqual(["a: theirs\nb: \nc: too\n", "a: mine\nb: \nc: too\n", ORIGINAL.text]);
  expect([one, other].map((tab) => tab.getState().hasClash)).toEqual([false, true]);
});

it("every step can be undone and done again, and typing is undone from pause to pause", async () => {
  const { world, openPage, settle, listVersions } = await openWorld();
  const page = openPage();
  await settle();
  for (const letter of "one") type(page, "a", letter);
  world.now += 2000;
  type(page, "a", " two");
  await settle();
  page.edit((content) => ({ ...content, text: "c: \n" }), { words: "Removed." });
  type(page, "c", "x");
  const travel = (way: "undo" | "redo", steps: number) =>
    Array.from({ length: steps }, () => page.travel(way) && readPage(page));
  const [long, short] = ["a: one two\nb: \nc: \n", "a: one\nb: \nc: \n"];
  expect(travel("undo", 5)).toEqual(["c: \n", long, short, ORIGINAL.text, undefined]);
  expect(travel("redo", 5)).toEqual([short, long, "c: \n", "c: x\n", undefined]);
  await settle();
  expect(await listVersions()).toEqual(["c: x\n", "c: \n", long, ORIGINAL.text]);
});

it("a scenario that is deleted elsewhere comes back only if it is edited after that", async () => {
  const { scenarios, openPage, settle } = await openWorld();
  const [idle, busy] = [openPage(), openPage()];
  await settle();
  type(busy, "a", "secret");
  await settle();
  await idle.refresh();
  await scenarios.remove(ID);
  await idle.refresh();
  expect([readPage(idle), await scenarios.find(ID)]).toEqual([ORIGINAL.text, undefined]);
  type(busy, "b", "more");
  await settle();
  expect((await scenarios.find(ID))?.text).toBe("a: secret\nb: more\nc: \n");
});
