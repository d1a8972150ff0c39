import type { ConferenceScenario } from "../../protocols/conference/schema.js";

export type EditedTopic = Omit<ConferenceScenario["topics"][number], "options"> & { options?: Record<string, string> };

/** Some options, or the values of a range beyond one bound or two. */
export type Limit = string[] | { below?: number; above?: number };

export interface Mandate {
  scores?: Record<string, Record<string, number>>;
  redLines?: Record<string, Limit>;
  adjust?: { when?: Record<string, Limit>; add?: number }[];
  walkAway?: number | number[];
}

export type EditedActor = Omit<ConferenceScenario["actors"][number], keyof Mandate> & Mandate;

type EditedInject = Omit<ConferenceScenario["injects"][number], "set"> & { set?: Record<string, Mandate> };

export type EditedChair = Partial<ConferenceScenario["chair"]>;

/** A conference as the forms hold it. Topics and options have ids, and whatever refers to them uses those. */
export type EditedScenario = Partial<Omit<ConferenceScenario, "topics" | "actors" | "chair" | "injects">> & {
  chair?: boolean | string | EditedChair;
  topics: EditedTopic[];
  actors: EditedActor[];
  injects?: EditedInject[];
  variants?: Record<string, Layer | null>;
};

/** A scenario or one of its variants. In a variant any part may be missing, or null. */
export type Layer = Pick<EditedScenario, "injects" | "proposal" | "columns" | "user" | "grounds"> & {
  topics?: Parts<EditedTopic>;
  actors?: Parts<EditedActor>;
};

/** A variant may put its changes under names, where null deletes. */
export type Parts<Part> = Part[] | Record<string, Part | null>;

export const BLANK = `title: ""
situation: ""
topics:
  - id: item
    question: ""
    options:
      item: ""
      item-2: ""
actors:
  - name: First party
    stance: ""
  - name: Second party
    stance: ""
`;
