import type { Usage } from "./usage.js";

/** The seat of the model that takes over from one whose quota is spent or whose service is down. */
export const FALLBACK = "@fallback";

/** How hard a model that can reason is asked to. `none` is the least that it allows. */
export const EFFORTS = ["none", "low", "medium", "high"] as const;

export type Effort = (typeof EFFORTS)[number];

export interface Message {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
  /** On a system message: later prompts will begin with the whole of this one, so it is worth a provider's keeping. */
  readonly opensChat?: true;
  /** On such a message: other seats' chats begin with so many of its characters too. */
  readonly sharedLength?: number;
}

export interface SayRequest {
  readonly messages: readonly Message[];
  readonly maxTokens: number;
  readonly temperature: number;
  readonly seed: number;
  /** The first words of the reply. The embedded model continues them; a hosted one is asked to begin with them. */
  readonly prefill?: string;
  /** Lets a model that would ramble stop after this many sentences, the prefill's included. */
  readonly sentences?: number;
  /** The reply is meant to keep its prompt's wording. The embedded model is then not pushed off words that it has used. */
  readonly literal?: boolean;
  /** The prefill opens a fenced block. The embedded model stops at its end, and may repeat itself, as code must. */
  readonly code?: boolean;
  /** A JSON Schema that the reply must follow. The embedded model ignores patterns, and the bounds of fractions. */
  readonly schema?: Readonly<Record<string, unknown>>;
}

export interface Reply {
  /** The whole reply, prefill included, without any reasoning or code fence. Empty when the model gave nothing usable. */
  readonly text: string;
  /** The reply was stopped by `maxTokens`. A served model's is then empty, since its text might be reasoning. */
  readonly cut: boolean;
  /** Who refused the request, such as "the model itself" or a provider's filter. The text is then empty. */
  readonly refusal?: string;
  /** Why there is no text, for a request that was allowed to fail. */
  readonly failure?: string;
}

/** One small multiple-choice question. */
export interface Question {
  /** What many questions share: instructions, and examples as chat turns. The embedded model reads it once. */
  readonly context: readonly Message[];
  /** The last user turn. Put first whatever neighbouring questions share. */
  readonly text: string;
  /** The first words of the answer, which a choice completes. */
  readonly lead?: string;
  /** Short words, never letters, that begin differently from each other. */
  readonly choices: readonly string[];
}

/** The probability of each choice, in order and summing to 1; null when the model gave no usable answer. */
export type Answer = readonly number[] | null;

/** Stands in for a smaller probability wherever odds are taken, since a stated one may be 0. */
export const LEAST_CHANCE = 1e-4;

/** What a model is given for one call, which may take several requests. */
export interface CallContext {
  readonly signal: AbortSignal;
  /**
   * Must be awaited before every request, retries included, with the most that the request could consume. Throws a
   * `Pause` when the budget cannot cover it. The function that it returns must then be given what the request did
   * consume, whether or not it succeeded.
   */
  reserve(most: Usage): Promise<(used: Usage) => Promise<void>>;
  /** Receives the whole text so far, each time it changes. A retry starts again from an empty text. */
  readonly onText?: (text: string) => void;
  /** `low` by default. */
  readonly effort?: Effort;
  /** Hears who refused a batch of questions, whose answers are then null. */
  readonly onRefusal?: (refusal: string) => void;
  /** Hears the model's real window, once that has turned out smaller than its profile's. */
  readonly onWindow?: (tokens: number) => void;
}

/** A bad reply is a result, never an error. Throws a `Pause` when trying later could help, else a `DissensusError`. */
export interface Model {
  say(request: SayRequest, context: CallContext): Promise<Reply>;
  weigh(questions: readonly Question[], context: CallContext): Promise<Answer[]>;
  close(): Promise<void>;
}

/** Tells the operator of slow preparation, such as a download. */
export type OnProgress = (progress: { readonly task: string; readonly done?: number; readonly total?: number }) => void;
