import type { EngineEvent, Event, Logged } from "../../../../core/event.js";
import type { ActContext, Protocol, Step } from "../../../../core/protocol.js";
import { getModel, NO_MODEL, type Settings } from "../../../../core/settings.js";
import type { Actor } from "../../../../mind/actor.js";
import { thinRange } from "../../../../mind/topic.js";
import type { ConferenceEvent } from "../../rules/events.js";
import type { ConferenceScenario } from "../../schema.js";
import { fillCard } from "./card.js";
import type { Background, CardAsked, DerivationEvent, DerivedOptions, Filling, OptionsAsked } from "./events.js";
import { findGaps, type Gaps } from "./gaps.js";
import { deriveOptions } from "./options.js";

type DerivingEvent = DerivationEvent | ConferenceEvent;

/** The derivation so far. An actor's view holds only what was asked of it. */
interface Derivation {
  authored: ConferenceScenario | null;
  settings: Settings | null;
  over: boolean;
  optionsAsked: OptionsAsked | null;
  options: readonly DerivedOptions[] | null;
  readonly cardsAsked: Map<string, CardAsked>;
  readonly fillings: Map<string, Filling>;
}

export interface DerivationStep extends Step {
  readonly derive: "ask-options" | "options" | "ask-cards" | "card" | "complete";
}

const VALUES_ASKED_ABOUT = 5;

export type Deriving<State> = State & { readonly prelude: Derivation };

/**
 * Derives what the author left out before the conference opens, in the same run, so that the calls are budgeted,
 * recorded and resumed like any others. It ends in `completed`, and adds no event when nothing is missing.
 */
export function withDerivation<State extends object, S extends Step, Outcome, E extends Event = never>(
  conference: Protocol<ConferenceScenario, State, ConferenceEvent | E, S, Outcome>,
): Protocol<ConferenceScenario, Deriving<State>, DerivingEvent | E, S | DerivationStep, Outcome> {
  return {
    ...conference,
    initial: () => Object.assign(conference.initial(), { prelude: startDerivation() }),
    fold(state, event) {
      fold(state.prelude, event as DerivingEvent);
      // A protocol ignores the types of event that it does not know.
      conference.fold(state, event as Logged<ConferenceEvent>);
    },
    next(state) {
      const steps = next(state.prelude);
      return steps.length > 0 ? steps : conference.next(state);
    },
    act: (step, view, context) =>
      isDerivation(step)
        ? act(step.actor, view.prelude, context)
        : conference.act(step as S & { actor: string }, view, context),
    rule: (step, state, random) =>
      isDerivation(step) ? rule(step, state.prelude) : conference.rule(step, state, random),
  };
}

function isDerivation(step: Step): step is DerivationStep {
  return "derive" in step;
}

function startDerivation(): Derivation {
  const asked = { optionsAsked: null, options: null, cardsAsked: new Map(), fillings: new Map() };
  return { authored: null, settings: null, over: false, ...asked };
}

function fold(prelude: Derivation, event: DerivingEvent | EngineEvent<ConferenceScenario>): void {
  if (event.type === "started") prelude.authored = event.scenario;
  if (event.type === "started" || event.type === "reconfigured") prelude.settings = event.settings;
  if (event.type === "options-asked") prelude.optionsAsked = event;
  if (event.type === "options-derived") prelude.options = event.topics;
  if (event.type === "card-asked") prelude.cardsAsked.set(event.card.name, event);
  if (event.type === "card-derived") prelude.fillings.set(event.actor, event.filling);
  if (event.type === "completed" || event.type === "opened") prelude.over = true;
}

function buildGaps(authored: ConferenceScenario, { settings }: Derivation): Gaps {
  return findGaps(authored, (name) => settings !== null && getModel(settings, name) !== NO_MODEL);
}

function next(prelude: Derivation): DerivationStep[] {
  const { authored, optionsAsked, options, cardsAsked, fillings } = prelude;
  if (prelude.over || !authored) return [];
  const step = (derive: DerivationStep["derive"], actor?: string): DerivationStep =>
    actor === undefined ? { id: `derive/${derive}`, derive } : { id: `derive/${derive}/${actor}`, derive, actor };
  const gaps = buildGaps(authored, prelude);
  if (gaps.options.length > 0 && !options) {
    return [optionsAsked ? step("options", authored.chair.name) : step("ask-options")];
  }
  if (gaps.actors.length > 0 && cardsAsked.size === 0) return [step("ask-cards")];
  if (fillings.size < cardsAsked.size) return [...cardsAsked.keys()].map((name) => step("card", name));
  return options || fillings.size > 0 ? [step("complete")] : [];
}

async function act(actor: string, view: Derivation, context: ActContext): Promise<DerivingEvent[]> {
  const audience = [actor] as const;
  if (view.optionsAsked) {
    return [{ type: "options-derived", audience, topics: await deriveOptions(view.optionsAsked, context.voice) }];
  }
  const asked = view.cardsAsked.get(actor);
  if (!asked) throw new RangeError(`"${actor}" has no card.`);
  return [{ type: "card-derived", audience, actor, filling: await fillCard(asked, context) }];
}

function rule({ derive }: DerivationStep, prelude: Derivation): DerivingEvent[] {
  if (!prelude.authored) throw new RangeError("The log has no first event.");
  const scenario = fillGaps(prelude.authored, prelude);
  if (derive === "complete") return [{ type: "completed", scenario }];

  const { situation, language, topics, chair, actors } = scenario;
  // A model is asked about a few values of a range, and the scores between them are interpolated.
  const backgroundFor = ({ positions, concerns = [] }: Partial<Actor>): Background => ({
    situation,
    language,
    topics: topics.map((topic) => {
      const named = concerns.filter((each) => each.topic === topic.id).map((each) => each.for ?? each.against);
      return thinRange(topic, VALUES_ASKED_ABOUT, [positions?.[topic.id], ...named]);
    }),
  });
  if (derive === "ask-options") {
    const stances = actors.map(({ stance }) => stance);
    return [{ type: "options-asked", audience: [chair.name], background: backgroundFor({}), stances }];
  }
  const wanted = new Set(buildGaps(scenario, prelude).actors.map(({ name }) => name));
  return actors.flatMap(({ secrets: _secrets, ...card }): CardAsked[] =>
    wanted.has(card.name) ? [{ type: "card-asked", audience: [card.name], background: backgroundFor(card), card }] : [],
  );
}

function fillGaps(authored: ConferenceScenario, { options, fillings }: Derivation): ConferenceScenario {
  return {
    ...authored,
    topics: authored.topics.map((topic) => {
      const found = options?.find((each) => each.topic === topic.id);
      if (!found) return topic;
      const { doubtful: _stale, ...rest } = topic;
      return {
        ...rest,
        options: found.options,
        derived: ["options"],
        ...(found.doubtful ? { doubtful: ["options"] } : {}),
      };
    }),
    actors: authored.actors.map((actor) => ({ ...actor, ...fillings.get(actor.name) })),
  };
}
