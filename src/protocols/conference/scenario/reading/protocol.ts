import type { Document } from "../../../../core/document.js";
import type { EngineEvent, Logged } from "../../../../core/event.js";
import type { Protocol, Step } from "../../../../core/protocol.js";
import { getModel, NO_MODEL, type Settings } from "../../../../core/settings.js";
import { givesAway, repeatsSecret } from "../../../../mind/discretion.js";
import type { Confided } from "../../../../mind/events.js";
import { citesAny } from "../../../../mind/mind.js";
import type { SketchedConcern } from "../../../../scenario/sketch.js";
import type { ConferenceEvent, Shared } from "../../rules/events.js";
import type { ConferenceScenario } from "../../schema.js";
import { type DocumentReader, drawConcerns } from "./concerns.js";

/** A scenario with the text of every document that it names, so that its run never needs the files again. */
export interface Attached extends ConferenceScenario {
  readonly attached?: readonly { readonly path: string; readonly document: Document }[];
}

/** Hands an actor the documents that it may see. Its secrets stay out, since a concern is said aloud. */
export interface DocumentsDealt extends DocumentReader {
  readonly type: "documents-dealt";
  readonly audience: readonly [string];
}

export interface DocumentsRead {
  readonly type: "documents-read";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly concerns: readonly SketchedConcern[];
}

export type ReadingEvent = DocumentsDealt | DocumentsRead;

export interface ReadingStep extends Step {
  readonly reading: "deal" | "read" | "complete" | "confide";
}

interface ReadingProgress {
  scenario?: Attached;
  settings?: Settings;
  opened: boolean;
  /** By actor, the documents that are for it alone, until it has been told so. */
  unconfided: Map<string, readonly Document[]>;
  /** The events that hand out everyone's documents and the chair's, until they are in the log. */
  unshared: readonly Shared[];
  readonly dealt: Map<string, DocumentReader>;
  readonly drawn: Map<string, readonly SketchedConcern[]>;
}

export type ReadingState<State> = State & { readonly library: ReadingProgress };

export async function attachDocuments(
  scenario: ConferenceScenario,
  read: (path: string) => Promise<Document>,
): Promise<Attached> {
  const attached = [];
  for (const path of new Set(
    [scenario, scenario.chair, ...scenario.actors].flatMap(({ documents = [] }) => documents),
  )) {
    attached.push({ path, document: await read(path) });
  }
  return attached.length > 0 ? { ...scenario, attached } : scenario;
}

/** By actor, the documents that it reads and the room does not. */
export function findPrivateDocuments({
  attached = [],
  documents: shared = [],
  actors,
}: Attached): Map<string, Document[]> {
  return new Map(
    actors.flatMap(({ name, documents = [] }) => {
      const own = attached.filter(({ path }) => documents.includes(path) && !shared.includes(path));
      return own.length > 0 ? [[name, own.map(({ document }) => document)]] : [];
    }),
  );
}

/**
 * Before the conference opens, each actor that has a model reads its documents and draws concerns from them. It ends
 * in `completed`, with a scenario that has those concerns in place of the documents. Those from an actor's own
 * documents are secret. `withDerivation` wraps this, so it runs first.
 */
export function withReading<State extends object, S extends Step, Outcome>(
  conference: Protocol<ConferenceScenario, State, ConferenceEvent, S, Outcome>,
): Protocol<Attached, ReadingState<State>, ConferenceEvent | ReadingEvent, S | ReadingStep, Outcome> {
  return {
    ...conference,
    initial() {
      const library: ReadingProgress = {
        opened: false,
        unconfided: new Map(),
        unshared: [],
        dealt: new Map(),
        drawn: new Map(),
      };
      return Object.assign(conference.initial(), { library });
    },
    fold(state, event) {
      fold(state.library, event);
      // A protocol ignores the types of event that it does not know.
      conference.fold(state, event as Logged<ConferenceEvent>);
    },
    next(state) {
      const steps = next(state.library);
      if (steps.length > 0) return steps;
      const { opened, unconfided, unshared } = state.library;
      const talks = conference.next(state);
      return opened && unconfided.size + unshared.length > 0 && talks.length > 0
        ? [{ id: "documents/confide", reading: "confide" }]
        : talks;
    },
    async act(step, view, context) {
      if (!("reading" in step)) return conference.act(step as S & { actor: string }, view, context);
      const { actor } = step;
      const reading = view.library.dealt.get(actor);
      const concerns = reading && context.voice ? await drawConcerns(reading, context.voice) : [];
      return [{ type: "documents-read", audience: [actor], actor, concerns }];
    },
    rule(step, state, random) {
      if (!("reading" in step)) return conference.rule(step, state, random);
      if (step.reading === "confide") return confide(state.library);
      return step.reading === "deal" ? deal(state.library) : complete(state.library);
    },
  };
}

function fold(library: ReadingProgress, event: ConferenceEvent | ReadingEvent | EngineEvent<Attached>): void {
  if (event.type === "started" || event.type === "completed") library.scenario = event.scenario;
  if (event.type === "started" || event.type === "reconfigured") library.settings = event.settings;
  if (event.type === "started") library.unconfided = findPrivateDocuments(event.scenario);
  if (event.type === "started") library.unshared = shareDocuments(event.scenario);
  if (event.type === "shared") library.unshared = [];
  if (event.type === "confided") library.unconfided.delete(event.actor);
  if (event.type === "documents-dealt") library.dealt.set(event.card.name, event);
  if (event.type === "documents-read") library.drawn.set(event.actor, event.concerns);
  if (event.type === "opened") library.opened = true;
}

function next(library: ReadingProgress): ReadingStep[] {
  const { scenario, opened, dealt, drawn } = library;
  if (opened || !scenario?.attached) return [];
  if (dealt.size === 0) return deal(library).length > 0 ? [{ id: "documents/deal", reading: "deal" }] : [];
  if (drawn.size > 0) return [{ id: "documents/complete", reading: "complete" }];
  return [...dealt.keys()].map((actor) => ({ id: `documents/read/${actor}`, actor, reading: "read" }));
}

function deal({ scenario, settings }: ReadingProgress): DocumentsDealt[] {
  if (!scenario || !settings) return [];
  const { situation, language, topics, attached = [] } = scenario;
  const shelfOf = (paths: readonly string[] = []): Document[] =>
    attached.filter(({ path }) => paths.includes(path)).map(({ document }) => document);
  return scenario.actors.flatMap(({ secrets: _secrets, documents, ...card }): DocumentsDealt[] => {
    const shelves = [shelfOf(scenario.documents), shelfOf(documents)].filter((shelf) => shelf.length > 0);
    if (shelves.length === 0 || getModel(settings, card.name) === NO_MODEL) return [];
    return [
      { type: "documents-dealt", audience: [card.name], card, background: { situation, language, topics }, shelves },
    ];
  });
}

function confide({ unconfided, unshared }: ReadingProgress): ConferenceEvent[] {
  return [
    ...[...unconfided].map(
      ([actor, documents]): Confided => ({ type: "confided", audience: [actor], actor, documents }),
    ),
    ...unshared,
  ];
}

function complete({ scenario, drawn }: ReadingProgress): ConferenceEvent[] {
  if (!scenario) throw new RangeError("The log has no first event.");
  const { attached: _attached, documents: _documents, ...rest } = scenario;
  const { documents: _chairs, ...chair } = scenario.chair;
  const agenda = scenario.topics.flatMap(({ question, options }) => [question, ...Object.values(options)]);
  const confidential = findPrivateDocuments(scenario);
  const actors = scenario.actors.map(({ documents: _own, ...actor }) => {
    // A document may well state a secret, and whatever is in a concern may be said aloud.
    const sayable = [scenario.situation, actor.stance, ...agenda].join(" ");
    const standard = { unsayable: actor.secrets ?? [], sayable };
    const isPrivate = citesAny(confidential.get(actor.name) ?? []);
    const concerns = (drawn.get(actor.name) ?? [])
      .filter(({ text }) => !givesAway(text, standard))
      .map((concern) => ({ ...concern, secret: isPrivate(concern) || repeatsSecret(concern.text, actor.secrets) }));
    if (concerns.length === 0) return actor;
    const derived = [...new Set([...(actor.derived ?? []), "concerns"])];
    return { ...actor, concerns: [...concerns, ...(actor.concerns ?? [])], derived };
  });
  return [{ type: "completed", scenario: { ...rest, chair, actors } }];
}

function shareDocuments({ attached = [], documents: paths = [], chair }: Attached): Shared[] {
  const share = (audience: Shared["audience"], named: readonly string[]): Shared => ({
    ...{ type: "shared", audience },
    documents: attached.flatMap(({ path, document }) => (named.includes(path) ? [document] : [])),
  });
  return [
    ...(paths.length > 0 ? [share("all", paths)] : []),
    ...(chair.documents?.length ? [share([chair.name], [...paths, ...chair.documents])] : []),
  ];
}
