/** How the talks have moved, as plain data. A `turn` is the number of speeches that had been made by then. */
export interface Negotiation {
  readonly actors: readonly string[];
  readonly topics: readonly TopicCourse[];
  /** The strongest first, and at most ten for an actor. */
  readonly leanings: readonly Leaning[];
  /** Oldest first. */
  readonly drafts: readonly DraftVersion[];
}

/** Where everyone has stood on one topic. */
export interface TopicCourse {
  readonly id: string;
  readonly question: string;
  /** Of a range, only the values that have been named, each with its number. */
  readonly options: readonly { readonly id: string; readonly words: string; readonly value?: number }[];
  /** The opening positions, and then each moment at which somebody moved or the draft changed. */
  readonly moments: readonly TopicMoment[];
  /** The option in the deal. */
  readonly agreed: string | null;
}

export interface TopicMoment {
  /** Such as "Opening", "Turn 4" or "Straw vote". */
  readonly label: string;
  readonly turn: number;
  /** Those who took up a position, or another one. */
  readonly moves: readonly { readonly actor: string; readonly option: string }[];
  /** The option that is on the table from then on. */
  readonly tabled: string | null;
}

/** What one actor has done that brings it closer to another. */
export interface Leaning {
  readonly actor: string;
  readonly towards: string;
  /** On how many topics it has moved to where the other stood, or nearer. */
  readonly topics: number;
  /** How often it has backed the other by name, or given way to the other's point. */
  readonly backings: number;
  /** The trades that they have agreed, and not withdrawn. */
  readonly trades: number;
  /** Their latest private promise to hold out together, if they made one. */
  readonly alliance: "standing" | "ended" | null;
  /** All of these, added up. An alliance counts while it stands. */
  readonly strength: number;
}

/** A package that was put on the table. */
export interface DraftVersion {
  /** Null for the one that the talks began with. */
  readonly by: string | null;
  readonly turn: number;
  /** `was` is what the version before had in its place. */
  readonly terms: readonly { readonly question: string; readonly words: string; readonly was?: string }[];
  readonly riders: readonly { readonly name: string; readonly words: string; readonly change?: "added" | "dropped" }[];
  /** Each actor's last word on it. `wants` are the changes with which it would sign. */
  readonly answers: readonly { readonly actor: string; readonly accepts: boolean; readonly wants: readonly string[] }[];
  /** Null unless it has been put to the final vote. */
  readonly passed: boolean | null;
}
