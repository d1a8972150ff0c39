import type { Effort, Message } from "../../core/model.js";
import type { Tokens } from "../prices.js";
import type { Reasoner } from "./effort.js";

/** A departure from the ordinary request, made because a server rejected that. */
export type RequestChange =
  | "max_completion_tokens"
  | "max_tokens"
  | "temperature"
  | "seed"
  | "stream"
  | "stream_options"
  | "cache"
  | "think"
  | "system"
  | "schema";

/** One request, ready for any provider's format. */
export interface Outgoing {
  /** At most one system message, first; then turns that alternate, from the user's to the user's or to a reply's opening. */
  readonly messages: readonly Message[];
  readonly maxTokens: number;
  readonly temperature: number | undefined;
  readonly seed: number | undefined;
  readonly schema: Readonly<Record<string, unknown>> | undefined;
  readonly stream: boolean;
  /** Later prompts will begin with this one. */
  readonly isChat: boolean;
  /** Other chats begin with so many characters of its system text too. */
  readonly sharedLength?: number;
  readonly effort: Effort;
  readonly reasoner: Reasoner;
  readonly changes: ReadonlySet<RequestChange>;
  /** Belongs to this request alone. */
  readonly signal: AbortSignal;
  /** Receives each new piece of the answer. */
  readonly onPiece: (piece: string) => void;
}

export interface Incoming {
  readonly text: string;
  /** What the provider sent apart from the answer, as reasoning. */
  readonly reasoning: string;
  /** The provider counted reasoning tokens, which it may not show. */
  readonly reasoned: boolean;
  readonly cut: boolean;
  /** Who refused, when the provider says that someone did. */
  readonly refusal?: string;
  readonly tokens: Partial<Tokens>;
}

/** Makes exactly one HTTP request. Throws a `Failure`, unless the signal aborted it. */
export type Send = (request: Outgoing) => Promise<Incoming>;
