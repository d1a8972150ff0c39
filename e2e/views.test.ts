import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { getRunDescriptor } from "../src/app/jobs.js";
import type { RunScene } from "../src/app/service/scene.js";
import type { Logged } from "../src/core/event.js";
import type { Store } from "../src/core/store.js";
import { mayKnow } from "../src/core/view.js";
import { batchStarts, getStarted } from "../src/engine/fork.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { FREE, freeModel } from "../src/protocols/conference/free.fixture.js";
import { WHAT_IS_KNOWN } from "../src/protocols/conference/policies/guided/cue.js";
import { PROTOCOLS } from "../src/protocols/index.js";
import { parseScenario } from "../src/protocols/scenario.fixture.js";
import { openMemoryStore } from "../src/store/open.js";
import { disturb, HIDDEN, isProse, listTexts, openApi, storeRun } from "./views.fixture.js";

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");

const RECORDED = readdirSync(new URL("golden", import.meta.url))
  .filter((name) => name.endsWith(".jsonl"))
  .map(
    (name) =>
      [
        name,
        read(`golden/${name}`)
          .trimEnd()
          .split("\n")
          .map((line): Logged => JSON.parse(line)),
      ] as const,
  )
  .filter(([, log]) => PROTOCOLS.has(getStarted(log).protocol));

async function playExample(name: string, setup: Setup): Promise<Logged[]> {
  const scenario = parseScenario(read(`../scenarios/${name}.yaml`), name);
  return (await playInMemory((await getRunDescriptor(scenario.protocol)).protocol, scenario, setup)).log;
}

/** Each gives a log for a seed. The examples have private news, caucuses, held orders and hidden orders. */
const SOURCES: (readonly [string, (seed: number) => Promise<readonly Logged[]>])[] = [
  ...RECORDED.map(([name, log]) => [name, async () => log] as const),
  ["summit", (seed) => playExample("summit", { seed })],
  ["strait, until an order is held", (seed) => playExample("strait", { seed, escalation: "review" })],
  ["strait", (seed) => playExample("strait", { seed, escalation: "replace" })],
  ["supplier, with notes", (seed) => playExample("supplier", { seed, model: freeModel(), profile: FREE })],
];

/** Sentences in a view that its pages need not show. */
const NOT_SHOWN = [
  // Ids and names, which may have spaces in them, and the title, which the run's record has.
  /\.(step|id|point|audience|setting\.title)$/,
  // How the chair is told to speak, which is on the chair's own card.
  /\.chair\.style$/,
  // A document is named on the card, and not copied out.
  /\.passages\./,
  // The claim that a speech puts into its own words, and the wording of a move that was only weighed.
  /\.(move|also)\.(point|claim)\.|^chose\.alternatives\./,
  // The prompt and the reply that a model's chat keeps, whose parts are shown as the lines and the notes.
  /^noted\.(asked|reply)$/,
  // The name of a variable that the team's objective depends on, and that it cannot see.
  /^formed\.variables\.name$/,
];

/** What was said, ordered or noted. It must be told at its own step, even if a card has the same words. */
const HAPPENING = /^[\w-]+\.(text|notes|plan|(point|order|orders)\.text)$/;

function listUntold(known: readonly (Logged & { team?: string })[], { lines, notes }: RunScene): string[] {
  const steps = new Map(known.map(({ seq, step }) => [seq, step]));
  const team = known.find(({ type }) => type === "formed")?.team;
  return known.flatMap((event) => {
    // A team's own orders are told when it gives them.
    if (event.team === team && ["proposed", "observed"].includes(event.type)) return [];
    const told = [...lines, ...notes].flatMap(({ seq, text }) => (steps.get(seq) === event.step ? text : []));
    return listTexts(event, event.type).flatMap(([path, text]) =>
      HAPPENING.test(path) && !told.join().includes(text.trim().replace(/\.$/, "")) ? `${path}: ${text}` : [],
    );
  });
}

let store: Store;
let operations: { path: string; method: string; hasView: boolean }[];
beforeAll(async () => {
  store = await openMemoryStore();
  const { paths } = (await openApi(store)("/openapi.json")).body;
  operations = Object.keys(paths)
    .filter((path) => path.startsWith("/runs/{id}"))
    .flatMap((path) =>
      Object.keys(paths[path]).map((method) => ({
        ...{ path, method: method.toUpperCase() },
        hasView: paths[path][method].parameters.some(({ name }: { name: string }) => name === "actor"),
      })),
    );
});

test("every protocol has a log here", () => {
  expect(new Set(RECORDED.map(([, log]) => getStarted(log).protocol))).toEqual(new Set(PROTOCOLS.keys()));
});

test("a route of a run answers from an actor's view, or refuses the actor", async () => {
  const [[, log = []] = []] = RECORDED;
  const [ask, id] = [openApi(store), await storeRun(store, log, true)];
  const actor = log.find(({ type }) => type === "briefed")?.audience?.[0] ?? "";
  for (const { path, method } of operations.filter(({ hasView }) => !hasView)) {
    const { body } = await ask(`${path.replace("{id}", id)}?${new URLSearchParams({ actor })}`, method);
    expect(body.error?.code, `${method} ${path}`).toBe("input.view");
  }
  // The property below asks every other route that has a view. These two play, and the browser's tests ask them.
  const playing = operations.filter(
    ({ hasView, method, path }) => hasView && method !== "GET" && !path.endsWith("/pause"),
  );
  expect(playing.map(({ path }) => path)).toEqual(["/runs/{id}/resume", "/runs/{id}/interviews"]);
  for (const path of ["", "/scenes", "/events", "/interviews?unfinished=true"]) {
    expect(JSON.stringify(await ask(`/runs/${id}${path}`)), `the secret that is planted for ${path}`).toContain(HIDDEN);
  }
});

test.each(SOURCES)(
  "as an actor, the server sends that actor's view, all of it and no more: %s",
  async (name, getLog) => {
    const ask = openApi(store);

    async function readAll(log: readonly Logged[], isOver: boolean, actor: string, turns: readonly string[]) {
      const id = await storeRun(store, log, isOver);
      const answers: Record<string, Awaited<ReturnType<typeof ask>>> = {};
      for (const { path, method, hasView } of operations) {
        if (!hasView || (method !== "GET" && !path.endsWith("/pause"))) continue;
        for (const turn of path.includes("{turn}") ? turns : [""]) {
          const asked = path.replace("{turn}", turn);
          const answer = await ask(
            `${asked.replace("{id}", id)}?${new URLSearchParams({ actor, unfinished: "true" })}`,
            method,
          );
          const json = JSON.stringify(answer)
            .replaceAll(id, "ID")
            .replace(/"createdAt":"[^"]*"/g, '"createdAt":""');
          answers[asked.replace("/runs/{id}", "")] = JSON.parse(json);
        }
      }
      return answers;
    }

    async function check({ seed, seat, cut, turn }: { seed: number; seat: number; cut: number | null; turn: number }) {
      const whole = await getLog(seed);
      const descriptor = await getRunDescriptor(getStarted(whole).protocol);
      const ends = batchStarts(descriptor.protocol, whole).slice(1);
      const actors = [...new Set(whole.flatMap(({ audience = [] }) => (audience === "all" ? [] : audience)))];
      const actor = actors[seat % actors.length] ?? "";
      const dealt = whole.findIndex(({ audience }) => audience !== "all" && audience?.includes(actor));
      const cuts = ends.filter((end) => end > dealt);
      const log = cut === null ? whole : whole.slice(0, cuts[cut % cuts.length]);
      const known = log.filter((event) => mayKnow(actor, event));

      const all: { turn: string; actor: string; seq: number; spoken: boolean }[] = (
        await ask(`/runs/${await storeRun(store, log, false)}/turns`)
      ).body;
      const [own, others] = [true, false].map((isOwn) => all.filter((each) => (each.actor === actor) === isOwn));
      const opened = [own, others, others?.toReversed()].flatMap((some = []) => some[turn % some.length]?.turn ?? []);
      const answers = await readAll(log, cut === null, actor, opened);

      // No more: nothing that the actor cannot know changes anything that is sent.
      expect(await readAll(disturb(log, actor), cut === null, actor, opened)).toEqual(answers);
      expect(JSON.stringify(answers)).not.toContain(HIDDEN);

      // All of it: every event, every turn that it took or heard, and every sentence, in what the pages are drawn from.
      const { "/events": stream, ...shown } = answers;
      expect(
        stream?.body.flatMap(({ event, data }: { event: string; data: Logged }) => (event === "event" ? data : [])),
      ).toEqual(known);
      const heard = all.filter(
        (each) => each.actor === actor || (each.spoken && known.some(({ seq }) => seq === each.seq)),
      );
      expect(shown["/turns"]?.body.map((each: { turn: string }) => each.turn)).toEqual(
        expect.arrayContaining(heard.map((each) => each.turn)),
      );
      // Work on files has no "See as", and its events alone are an actor's view.
      if (shown[""]?.body.traits.terminalOnly) return;
      // Until something is public, the cast is still being derived, and there is no meeting to show.
      if (known.every(({ audience }) => audience !== "all")) return;
      expect(listUntold(known, shown["/scenes"]?.body[0].data)).toEqual([]);
      const page = listTexts(shown)
        .map(([, text]) => text.toLowerCase())
        .join("\n");
      const missing = known
        .flatMap((event) => listTexts(event, event.type))
        .filter(([path, text]) => isProse(text) && !NOT_SHOWN.some((pattern) => pattern.test(path)))
        // A guided speech asks this in its own words.
        .filter(([, text]) => text !== WHAT_IS_KNOWN)
        .filter(([, text]) => !page.includes(text.toLowerCase().trim().replace(/\.$/, "")));
      expect(missing).toEqual([]);
    }

    const cases = fc.record({
      seed: fc.nat(1000),
      seat: fc.nat(),
      cut: fc.option(fc.nat(), { freq: 2 }),
      turn: fc.nat(),
    });
    await fc.assert(fc.asyncProperty(cases, check), {
      seed: SOURCES.findIndex(([each]) => each === name),
      numRuns: Number(process.env.VIEW_CASES ?? 3),
      endOnFailure: true,
    });
  },
);
