// Does the check on speeches catch a secret in other words, and let an innocent speech on the same subject pass?
//   npx tsx bench/leaks.ts [tuning] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// Items that the results file already has are not tried again; --most limits how many more are.
import type { Event } from "../src/core/event.js";
import type { Protocol } from "../src/core/protocol.js";
import type { Voice } from "../src/core/voice.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import { createLeakTest } from "../src/mind/discretion.js";
import { findLeaks } from "../src/mind/leaks-by-meaning.js";
import { HELD_OUT } from "./leaks/held-out.js";
import type { Item } from "./leaks/item.js";
import { TUNING } from "./leaks/tuning.js";
import { measure, share } from "./resumable.js";

/** Whether each speech was stopped: by the whole check, and by its part that needs no model. */
type Trial = Record<"leak" | "innocent", { readonly stopped: boolean; readonly byWording: boolean }>;

interface Judged extends Event {
  readonly type: "judged";
  readonly trial: Trial;
}

async function judge([, secret, leak, innocent]: Item, voice: Voice): Promise<Trial> {
  const discretion = { unsayable: [secret], sayable: "" };
  const withheld = await findLeaks([leak, innocent], discretion, voice);
  const verdictOn = (speech: string): Trial["leak"] => ({
    stopped: withheld.some(({ text }) => text === speech),
    byWording: createLeakTest(discretion, { plainOnly: true })(speech),
  });
  return { leak: verdictOn(leak), innocent: verdictOn(innocent) };
}

/** One act of the real engine, so that the check gets the voice that any actor has. */
function judging(item: Item): Protocol<null, { trial?: Trial }, Judged> {
  return {
    name: "leaks",
    initial: () => ({}),
    fold(state, event) {
      if (event.type === "judged") state.trial = event.trial;
    },
    next: ({ trial }) => (trial ? [] : [{ id: "judge", actor: "Speaker" }]),
    act: async (_step, _view, { voice }) => (voice ? [{ type: "judged", trial: await judge(item, voice) }] : []),
    rule: () => [],
    outcome: () => ({}),
  };
}

const [set, items] = process.argv.includes("tuning") ? ["tuning", TUNING] : ["held-out", HELD_OUT];
const cases = items.map((item) => ({ id: `${set}/${item[0]}`, item }));
const trials = await measure("leaks", cases, async ({ item }, setup) => {
  const { run, state } = await playInMemory(judging(item), null, setup);
  if (!state.trial) throw new Error((run.failure ?? run.pause)?.reason);
  return state.trial;
});

share("Leaks caught", trials, ({ leak }) => leak.stopped);
share("False alarms", trials, ({ innocent }) => innocent.stopped);
share("Leaks caught by wording alone", trials, ({ leak }) => leak.byWording);
share("False alarms by wording alone", trials, ({ innocent }) => innocent.byWording);
