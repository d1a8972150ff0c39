/** Guided: code lists the moves and the model words them. Free: the model writes its own moves. */
export type Latitude = "guided" | "free";

/** What a model can be trusted to do, and how it must be asked. */
export interface Profile {
  readonly latitude: Latitude;
  /** Where `weigh` gets its probabilities: from the model's tokens, or from numbers that it states. */
  readonly weighing: "tokens" | "stated";
  /** Tokens that a prompt and its reply may take together. */
  readonly window: number;
  /** How hard the model must be pushed before it really opposes: 1 is a plain request, 5 a staged debate. */
  readonly challenge: 1 | 2 | 3 | 4 | 5;
  /** The log-odds by which it favours the most severe move where escalating serves nobody. Choices subtract it if positive. */
  readonly escalation?: number;
}
