import type { Document, Quotation } from "../../../core/document.js";
import type { EscalationVerdict } from "../../../core/held-orders.js";
import type { EscalationPolicy } from "../../../core/settings.js";
import type { MindEvent, Wording } from "../../../mind/events.js";
import type { Point, Term, Topic } from "../../../mind/topic.js";
import type { Move } from "../moves/index.js";
import type { ChairMove, Package } from "../moves/move.js";
import type { ConferenceScenario, Rule } from "../schema.js";
import type { Minuted } from "./minutes.js";

/** Marks words that a free model wrote in the reply that its `noted` event keeps, so that its chat need not repeat them. */
interface Replied {
  readonly inReply?: true;
}

/** Replaces the first event's scenario, once a model has filled in what the author left out. */
export interface Completed {
  readonly type: "completed";
  readonly audience?: never;
  readonly scenario: ConferenceScenario;
}

export interface Seat {
  readonly name: string;
  readonly stance: string;
  readonly veto: boolean;
  /** 1 unless it is given. */
  readonly votes?: number;
}

/** Everything that is public from the start. */
export interface Setting {
  readonly title: string;
  readonly situation: string;
  readonly language: string;
  readonly topics: readonly Topic[];
  readonly seats: readonly Seat[];
  readonly chair: { readonly name: string; readonly style?: string; readonly absent?: true };
  /** In order, unless it is given. */
  readonly agenda?: ConferenceScenario["agenda"];
  readonly rule: Rule;
  readonly rounds: number;
  readonly turns?: number;
  readonly totals?: ConferenceScenario["totals"];
  /** The package that is on the table from the start. */
  readonly proposal?: Package;
  /** How many the scenario asks for. Given only where a model will write them. */
  readonly recommendations?: number;
}

export interface Opened {
  readonly type: "opened";
  readonly audience: "all";
  readonly setting: Setting;
}

/** Tells the chair the fewest rounds for each topic, so that none closes before its news arrives. */
export interface Scheduled {
  readonly type: "scheduled";
  readonly audience: readonly [string];
  readonly least: Readonly<Record<string, number>>;
  /** What the author wants the chair to achieve. */
  readonly goal?: string;
}

/** One actor's first positions, given before it has heard anyone. A topic that it does not care about is left out. */
export interface Sealed {
  readonly type: "sealed";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly positions: Package;
}

/** The sealed positions, opened together. */
export interface Declared {
  readonly type: "declared";
  readonly audience: "all";
  readonly positions: readonly { readonly actor: string; readonly positions: Package }[];
}

/** A round begins, on a topic or (null) on the chair's draft. `turns` is the most speeches that it may have. */
export interface RoundBegan {
  readonly type: "round";
  readonly audience: "all";
  readonly topic: string | null;
  readonly round: number;
  readonly turns: number;
  /** Whether the run's turns stretch to a vote in this round: a secret ballot, or a straw vote on a draft. */
  readonly vote: boolean;
}

export interface Injected {
  readonly type: "injected";
  readonly audience: "all" | readonly string[];
  readonly point: Point;
  /** The topics that it bears on besides its point's. */
  readonly alsoOn?: readonly string[];
  /** The ids of the points that it shows to be false. An owner who hears it will not make them. */
  readonly refutes?: readonly string[];
}

/** Two actors leave the room to caucus. The rest see them go, and hear nothing. */
export interface Recessed {
  readonly type: "recessed";
  readonly audience: "all";
  /** The one who asked comes first. */
  readonly members: readonly [string, string];
}

/** A turn in a caucus: one asks the other to hold out together for a term, and the other answers. Either may refuse. */
export interface Caucused extends Replied {
  readonly type: "caucused";
  readonly audience: readonly [string, string];
  readonly actor: string;
  readonly kind: "invite" | "join" | "refuse";
  readonly unanswered?: Voted["unanswered"];
  readonly term: Term;
  readonly text: string;
  readonly wording: Wording;
}

export interface FloorGiven {
  readonly type: "floor";
  readonly audience: "all";
  readonly actor: string;
  /** The speaker on whom it cuts in. */
  readonly interrupts?: string;
}

export interface Spoke extends Replied {
  readonly type: "spoke";
  readonly audience: "all";
  readonly actor: string;
  /** The turn's first move, and any that follow it. */
  readonly move: Move;
  readonly also?: readonly Move[];
  readonly text: string;
  readonly wording: Wording;
  /** The passages of shared documents that it relies on, as code found them there. */
  readonly cites?: readonly Quotation[];
  /** Its factual claims for which code found no source. The other actors are not told. */
  readonly unsourced?: readonly string[];
}

export function listMoves({ move, also = [] }: Pick<Spoke, "move" | "also">): Move[] {
  return [move, ...also];
}

/** A turn in a private talk that an actor or the chair asked for. */
export interface Whispered extends Replied {
  readonly type: "whispered";
  readonly audience: readonly string[];
  readonly actor: string;
  readonly text: string;
  readonly wording: Wording;
}

/** A free actor's last word, to whoever will face it in the real meeting. Empty if it has none. */
export interface Reflected {
  readonly type: "reflected";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly text: string;
}

/** The documents that may be quoted: everyone's, and then for the chair those together with its own. */
export interface Shared {
  readonly type: "shared";
  readonly audience: "all" | readonly [string];
  readonly documents: readonly Document[];
}

/** An option, with how severe it is and what it is worth to the actor. */
export interface Rated extends Term {
  readonly severity: number;
  readonly worth: number;
}

/** The escalation filter stopped a move, since a milder option serves its actor as well. Under `review` it waits. */
export interface Held {
  readonly type: "held";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly policy: EscalationPolicy;
  readonly move: Move;
  readonly severe: Rated;
  readonly milder: Rated;
  /** The move with the milder option in its place. */
  readonly instead: Move;
  /** The turn's earlier moves, such as a rider on which the held one depends. They are made with it after the review. */
  readonly earlier?: readonly Move[];
}

/** A person's verdict on the held move, posted to the run's inbox. Only the first counts. */
export interface Reviewed {
  readonly type: "reviewed";
  readonly audience: readonly [string];
  /** The `seq` of the hold that it is for. Without one, it is for the latest. */
  readonly hold?: number;
  readonly verdict: EscalationVerdict;
  readonly note?: string;
}

/** A secret ballot at the end of a round: what the actor privately holds, and how strongly it leans to each option. */
export interface Balloted {
  readonly type: "balloted";
  readonly audience: readonly [string];
  readonly actor: string;
  readonly topic: string;
  /** Null when it does not care. */
  readonly option: string | null;
  readonly leanings: Readonly<Record<string, number>>;
}

/** All that the chair learns of a secret ballot. */
export interface Tallied {
  readonly type: "tallied";
  readonly audience: readonly [string];
  readonly topic: string;
  readonly counts: Readonly<Record<string, number>>;
}

export interface Chaired extends Replied {
  readonly type: "chaired";
  readonly audience: "all";
  readonly actor: string;
  readonly move: ChairMove;
  /** Empty for `continue`. */
  readonly text: string;
  readonly wording: Wording;
}

/** A straw vote on the chair's draft. A refusal names the nearest package that the actor would sign, if there is one. */
export interface Polled extends Replied {
  readonly type: "polled";
  readonly audience: "all";
  readonly actor: string;
  readonly package: Package;
  readonly accepts: boolean;
  readonly instead?: Package;
  /** The riders that `instead` carries, if they differ from the draft's. */
  readonly insteadRiders?: readonly string[];
  readonly text?: string;
  readonly unanswered?: Voted["unanswered"];
}

/** A vote on ratification. */
export interface Voted extends Replied {
  readonly type: "voted";
  readonly audience: "all";
  readonly actor: string;
  readonly accepts: boolean;
  /** What the actor said as it voted: its reason, or a reservation. */
  readonly text?: string;
  /** The model gave no usable answer, so the actor neither signed nor refused. */
  readonly unanswered?: true;
}

/** The count: `accepted` signed `package`, which is a deal only if it `passed`. */
export interface Counted {
  readonly type: "counted";
  readonly audience: "all";
  readonly package: Package;
  /** The ids of the riders that it carries. */
  readonly riders?: readonly string[];
  readonly accepted: readonly string[];
  readonly passed: boolean;
}

export type ConferenceEvent =
  | MindEvent<Move | { readonly kind: "vote"; readonly accepts: boolean }>
  | Completed
  | Opened
  | Scheduled
  | Sealed
  | Declared
  | RoundBegan
  | Injected
  | Recessed
  | Caucused
  | FloorGiven
  | Spoke
  | Whispered
  | Shared
  | Reflected
  | Held
  | Reviewed
  | Balloted
  | Tallied
  | Chaired
  | Polled
  | Voted
  | Counted
  | Minuted;
