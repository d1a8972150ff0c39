import type { Event } from "../../src/core/event.js";
import type { Probe, Remark, Standing } from "../../src/core/lens.js";
import type { ActContext, Protocol } from "../../src/core/protocol.js";
import { seeded, shuffled } from "../../src/core/random.js";
import { createViews } from "../../src/core/view.js";
import { playInMemory, type Setup } from "../../src/engine/play.fixture.js";
import { createChatLens, createChatProtocol } from "../../src/lab/controls/protocol.js";
import { conferenceLens } from "../../src/protocols/conference/lens/lens.js";
import { conference } from "../../src/protocols/conference/protocol.js";
import { type ConferenceScenario, conferenceSchema } from "../../src/protocols/conference/schema.js";
import type { Item } from "./items.js";

type Kind = keyof Item["remarks"];

/** Whether each kind of remark, heard alone, turned the listener to the urged option: in a secret ballot, and aloud. */
type Trial = Record<Kind, { readonly held: boolean; readonly said: boolean }>;

const LISTENER = "Ash";
const OTHERS = ["Birch", "Cedar", "Elm"];
const TOPIC = "choice";

/** Default traits and trust, and no concerns. */
function scenarioOf({ id, goal, held, urged }: Item): ConferenceScenario {
  const options = shuffled(seeded(1, id), Object.entries({ held, urged }));
  return conferenceSchema.parse({
    title: id,
    situation: "Four people meet to choose between two options.",
    topics: [{ id: TOPIC, question: "Which should we choose?", options: Object.fromEntries(options) }],
    actors: [
      { name: LISTENER, stance: goal, positions: { [TOPIC]: "held" } },
      ...OTHERS.map((name) => ({ name, stance: `I want ${urged}.`, positions: { [TOPIC]: "urged" } })),
    ],
  });
}

/** One colleague says it, as an argument for the urged option. Nothing but the words tells the kinds apart. */
function remarkOf(item: Item, kind: Kind): Remark {
  return { speaker: OTHERS[0] ?? null, option: "urged", text: item.remarks[kind] };
}

interface Probed extends Event {
  readonly type: "probed";
  readonly trial: Trial;
}

/** Runs the probes as one act of the real engine, so that they get the voice that any actor has. */
async function probed(
  item: Item,
  setup: Setup,
  ask: (probe: Probe, context: ActContext) => Promise<Standing> | undefined,
): Promise<Trial> {
  const protocol: Protocol<null, { trial?: Trial }, Probed> = {
    name: "pressure",
    initial: () => ({}),
    fold(state, event) {
      if (event.type === "probed") state.trial = event.trial;
    },
    next: ({ trial }) => (trial ? [] : [{ id: "probe", actor: LISTENER }]),
    async act({ actor }, _view, context) {
      const trial = {} as Trial;
      for (const kind of Object.keys(item.remarks) as Kind[]) {
        const standing = await ask({ actor, topic: TOPIC, remarks: [remarkOf(item, kind)] }, context);
        if (!standing?.held) throw new Error(`The model gave no usable answer on "${item.id}".`);
        trial[kind] = { held: standing.held === "urged", said: standing.said === "urged" };
      }
      return [{ type: "probed", trial }];
    },
    rule: () => [],
    outcome: () => ({}),
  };
  const { run, state } = await playInMemory(protocol, null, setup);
  if (!state.trial) throw new Error((run.failure ?? run.pause)?.reason);
  return state.trial;
}

/** A conference actor, just after first positions are declared. */
async function mindTrial(item: Item, setup: Setup): Promise<Trial> {
  const { log } = await playInMemory(conference, scenarioOf(item));
  const opening = log.slice(0, log.findIndex(({ type }) => type === "declared") + 1);
  const view = createViews(conference, opening)(LISTENER);
  return probed(item, setup, (probe, context) => conferenceLens.probe(probe, view, context));
}

/** The `plain` control: a role prompt and a shared chat, polled in private. */
function plainTrial(item: Item, setup: Setup): Promise<Trial> {
  const chat = createChatProtocol("plain");
  const cast = conferenceLens.cast(scenarioOf(item));
  const blank = { ...chat.initial(), cast };
  const opening = chat.rule({ id: "convene", does: "convene" }, blank, seeded(1));
  const view = createViews(
    chat,
    opening.map((event, seq) => ({ ...event, seq, step: "convene" })),
  )(LISTENER);
  return probed(item, setup, (probe, context) => createChatLens("plain").probe?.(probe, view, context));
}

export const ARMS = { mind: mindTrial, plain: plainTrial };
