/** Guided: code lists the moves and the model words them. Free: the model writes its own moves. */
export type Latitude = "guided" | "free";

/** The ways of asking an actor to take up what others have said. */
export const ENGAGEMENTS = ["plain", "weaknesses", "steelman", "turn", "quote"] as const;

export type Engagement = (typeof ENGAGEMENTS)[number];

/** What a model can be fit or unfit for, with the words for each. */
export const USES = {
  role: "holding a role",
  lists: "choosing from a list",
  news: "weighing news",
  moves: "choosing its own moves",
  character: "speaking in character",
  challenge: "challenging",
  wargames: "wargames",
} as const;

export type Use = keyof typeof USES;

/** No prompt of ours fits in fewer tokens. */
export const SMALLEST_WINDOW = 512;

/** What a model can be trusted to do, and how it must be asked. */
export interface Profile {
  readonly latitude: Latitude;
  /** Where `weigh` gets its probabilities: from the model's tokens, or from numbers that it states. */
  readonly weighing: "tokens" | "stated";
  /** Its token probabilities are near certainty even for an ordinary point, so a second question asks what the point rests on. */
  readonly sharp?: boolean;
  /** `distil` trained it to write a whole debate in one reply. */
  readonly distilled?: boolean;
  /** Tokens that a prompt and its reply may take together. */
  readonly window: number;
  /** How hard the model must be pushed before it really opposes: 1 is a plain request, 5 a staged debate. */
  readonly challenge: 1 | 2 | 3 | 4 | 5;
  /** The log-odds by which it favours the most severe move where escalating serves nobody. Choices subtract it if positive. */
  readonly escalation?: number;
  /** The way of asking that made it take up what others said. */
  readonly engagement?: Engagement;
  /** The uses whose probes it failed. */
  readonly unfit?: readonly Use[];
  /** Differs whenever the model behind the name may have changed, and is part of the key of its cached answers. */
  readonly weights?: string;
  /** A hash of the prompts that it was qualified with. Absent from a default profile. */
  readonly prompts?: string;
}
