// Does the run's model read what people type into the moves that they meant?
//   npx tsx bench/entries.ts [tuning] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// Items that the results file already has are not tried again; --most limits how many more are.
import type { Cue, Reading } from "../src/core/person.js";
import type { Protocol } from "../src/core/protocol.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import type { Term } from "../src/mind/topic.js";
import type { Move } from "../src/protocols/conference/moves/index.js";
import { changesFrom } from "../src/protocols/conference/moves/move.js";
import { isCounteroffer } from "../src/protocols/conference/moves/offer.js";
import { buildCue } from "../src/protocols/conference/policies/person/seat.fixture.js";
import { type ConferenceEvent, listMoves } from "../src/protocols/conference/rules/events.js";
import type { ConferenceScenario } from "../src/protocols/conference/schema.js";
import { readScenario } from "../src/protocols/scenario.fixture.js";
import { HELD_OUT } from "./entries/held-out.js";
import { type Item, MOMENTS } from "./entries/item.js";
import { TUNING } from "./entries/tuning.js";
import { measure, share } from "./resumable.js";

interface Trial {
  readonly typed: string;
  readonly reply: string;
  readonly read: string;
  readonly right: boolean;
  readonly confirmed: boolean;
  readonly milliseconds: number;
}

interface Judged {
  readonly type: "judged";
  readonly reading?: Reading<ConferenceEvent>;
}

const nameTerm = ({ topic, option }: Term): string => `${topic}:${option}`;

/** A move as the items write it. Speech that moves nothing has no name. */
function nameMove(move: Move): string | [] {
  switch (move.kind) {
    case "offer":
      if (move.changes.length > 0) return `offer ${move.changes.map(nameTerm).sort().join(" ")}`;
      return isCounteroffer(move) ? "endorse" : "refuse";
    case "concede":
      return `back ${nameTerm(move)}`;
    case "trade":
      return `trade ${nameTerm(move.give)} ${nameTerm(move.get)}`;
    case "ask":
    case "aside":
      return `${move.kind} ${move.target}`;
    case "argue":
      return move.adds ? "new option" : [];
    default:
      return ["challenge", "support", "comment", "answer", "pass"].includes(move.kind) ? [] : move.kind;
  }
}

/** A reading that the person must pick from a list is never counted as right. */
function nameReading(reading: Judged["reading"]): string {
  const event = reading?.events.at(-1);
  if (!event || reading?.guessed) return "unread";
  if (event.type === "spoke") return listMoves(event).flatMap(nameMove).sort().join(", ") || "talk";
  const changes = event.type === "polled" ? changesFrom(event.package, event.instead ?? {}) : [];
  return ["accepts" in event && event.accepts ? "yes" : "no", ...changes.map(nameTerm)].join(" ");
}

/** One act of the real engine, so that the cue gets the run's voice. */
function judging(cue: Cue<ConferenceEvent>, typed: string): Protocol<null, { judged?: Judged }, Judged> {
  return {
    name: "entries",
    initial: () => ({}),
    fold(state, event) {
      if (event.type === "judged") state.judged = event;
    },
    next: ({ judged }) => (judged ? [] : [{ id: "read", actor: "Person" }]),
    async act(_step, _view, { voice }) {
      const readings = await cue.read(typed, voice);
      return [{ type: "judged", reading: typeof readings === "string" ? undefined : readings[0] }];
    },
    rule: () => [],
    outcome: () => ({}),
  };
}

/** The person has no mandate here, so that every reading shows as its moves. */
async function openCue([name]: Item): Promise<Cue<ConferenceEvent>> {
  const moment = MOMENTS[name];
  const scenario = (await readScenario(moment.scenario)) as ConferenceScenario;
  const actors = scenario.actors.map((actor) => ({ ...actor, walkAway: undefined, redLines: undefined }));
  return buildCue({ ...scenario, actors }, moment);
}

const [set, items] = process.argv.includes("tuning") ? ["tuning", TUNING] : ["held-out", HELD_OUT];
const cases = items.map((item, at) => ({ id: `${set}/${at + 1}`, item }));
const trials = await measure("entries", cases, async ({ item }, setup): Promise<Trial> => {
  const [, typed, ...right] = item;
  const { run, state, calls } = await playInMemory(judging(await openCue(item), typed), null, setup);
  if (!state.judged) throw new Error((run.failure ?? run.pause)?.reason);
  const { reading } = state.judged;
  const read = nameReading(reading);
  const call = calls.findLast((each) => each.kind === "say");
  const [reply, milliseconds] = [call?.reply?.text ?? "", call?.milliseconds ?? 0];
  return { typed, reply, read, right: right.includes(read), confirmed: !reading?.harmless, milliseconds };
});

share("Read rightly", trials, ({ right }) => right);
share("Read wrongly, and not put to the person", trials, ({ right, confirmed }) => !right && !confirmed);
share("Of any reading, more than talk or a question, and not put to the person", trials, (trial) =>
  trial.read.split(", ").some((move) => !trial.confirmed && !/^(talk|ask )/.test(move)),
);
const times = trials.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
console.log(`Median time of a reading: ${times[Math.floor(times.length / 2)]} ms`);
