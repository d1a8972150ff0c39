import type { Actor } from "../../../../mind/actor.js";
import type { Topic } from "../../../../mind/topic.js";
import type { ConferenceScenario } from "../../schema.js";

/** Whether the seat of this name, an actor's or the chair's, has a model. */
export type HasModel = (name: string) => boolean;

export interface CardGaps {
  readonly name: string;
  /** The ids of the topics on which its position will be derived. */
  readonly positions: readonly string[];
  readonly scores: boolean;
  readonly concerns: boolean;
}

/** What a model will fill in before play. */
export interface Gaps {
  /** The ids of the topics without options. */
  readonly options: readonly string[];
  readonly actors: readonly CardGaps[];
}

export function lacksOptions(topic: Topic): boolean {
  return Object.keys(topic.options).length === 0;
}

/** If the author gave any score, none is derived, since scores limit what the actor may sign. `concerns: []` asks for none. */
export function findCardGaps(actor: Actor, topics: readonly Topic[]): CardGaps {
  const scores = actor.scores === undefined;
  const positions = scores ? topics.map(({ id }) => id).filter((id) => actor.positions?.[id] === undefined) : [];
  return { name: actor.name, positions, scores, concerns: actor.concerns === undefined };
}

export function findGaps({ topics, actors }: ConferenceScenario, hasModel: HasModel = () => true): Gaps {
  return {
    options: topics.filter(lacksOptions).map(({ id }) => id),
    actors: actors
      .filter(({ name }) => hasModel(name))
      .map((actor) => findCardGaps(actor, topics))
      .filter(({ scores, concerns }) => scores || concerns),
  };
}
