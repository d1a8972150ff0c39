import { Pause } from "../core/errors.js";
import type { Event } from "../core/event.js";
import { WAITING } from "../core/person.js";
import type { ActContext, Protocol, Step } from "../core/protocol.js";
import { type Random, seeded } from "../core/random.js";
import { getModel, NO_MODEL } from "../core/settings.js";
import { tracer } from "../core/tracer.js";
import type { CallLine, RecordedCalls } from "./calls.js";
import type { Journal, Made } from "./journal.js";
import { getGrace, unlessInterrupted } from "./stop.js";
import { createVoice } from "./voice.js";

/** How long an interrupted batch waits for models to notice, and to report what their requests consumed. */
const MILLISECONDS_TO_STOP = 1000;

/** Most steps draw nothing, and seeding costs a hash. */
function createRandom(seed: number, step: Step): Random {
  let random: Random | undefined;
  return () => {
    random ??= seeded(seed, step.id);
    return random();
  };
}

function isAct<S extends Step>(step: S): step is S & { readonly actor: string } {
  return step.actor !== undefined;
}

/**
 * Runs steps concurrently from one state, and gives their events in the steps' order. Once one of them stops, no new
 * call starts, but those in flight have been paid for, so they finish and are recorded before the error is thrown.
 */
export async function runBatch<Scenario, State, E extends Event, S extends Step, Outcome>(
  steps: readonly S[],
  protocol: Protocol<Scenario, State, E, S, Outcome>,
  journal: Journal<State>,
  calls: RecordedCalls,
  signal: AbortSignal,
): Promise<Made[]> {
  const { settings } = journal;
  const errors: unknown[] = [];

  async function run(step: S): Promise<Made> {
    const random = createRandom(settings.seed, step);
    let line: CallLine | null = null;
    try {
      if (!isAct(step)) return { step: step.id, events: protocol.rule(step, journal.state, random) };
      const person = settings.people?.includes(step.actor) ?? false;
      if (person && (await protocol.cue?.(step, journal.view(step.actor)))) {
        const events = journal.entered(step.id);
        if (events) return { step: step.id, events };
        throw new Pause(WAITING, `It is the turn of ${step.actor}, whom a person plays.`, "Resume it in a terminal.");
      }
      const model = getModel(settings, step.actor);
      const { sandbox } = protocol;
      const caller = { step: step.id, actor: step.actor, model, settings };
      const own = model !== NO_MODEL || sandbox ? calls.line(caller, errors) : null;
      line = own;
      const { silent = false, off, escalation, difficulty } = settings;
      const context: ActContext = {
        ...{ random, silent, off, escalation, difficulty, person },
        voice: own && model !== NO_MODEL ? createVoice(own) : null,
        ...(own && sandbox && { run: (purpose, command) => own.run(purpose, command, sandbox) }),
      };
      const events = await protocol.act(step, journal.view(step.actor), context);
      return { step: step.id, events: [...(own?.refusals ?? []), ...events] };
    } catch (error) {
      errors.push(error);
      return { step: step.id, events: [] };
    } finally {
      await line?.idle();
    }
  }

  const played = Promise.all(steps.map((step) => tracer.step(step, () => run(step))));
  const batch = await unlessInterrupted(played, signal, () => getGrace(signal) + MILLISECONDS_TO_STOP);
  // A failure outranks a pause, because resuming would only meet it again.
  if (errors.length > 0) throw errors.find((error) => !(error instanceof Pause)) ?? errors[0];
  return batch;
}
