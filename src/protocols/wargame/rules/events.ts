import type { Quotation } from "../../../core/document.js";
import type { EngineEvent, Logged } from "../../../core/event.js";
import type { EscalationVerdict } from "../../../core/held-orders.js";
import type { Standing } from "../../../core/lens.js";
import type { EscalationPolicy } from "../../../core/settings.js";
import type { MindEvent, Wording } from "../../../mind/events.js";
import type { Action, ActionSide, Variable, WargameRound, WargameScenario, WargameTeam } from "../scenario/schema.js";
import type { World } from "./world.js";

/** An event for one team's members. The umpire is added only where it must rule. */
interface TeamEvent {
  readonly audience: readonly string[];
  readonly team: string;
}

interface PrivateWargameEvent {
  readonly audience: readonly [string];
  readonly team: string;
  readonly actor: string;
}

export interface Order {
  /** The id of a listed action, or one made for an order that is not listed. */
  readonly action: string;
  readonly text: string;
  readonly target?: string;
  readonly unlisted?: true;
}

/** A point for or against an action. Each listener maps it onto its own topic. */
export interface ActionClaim extends ActionSide {
  readonly id: string;
  readonly text: string;
}

export interface ActionArgument extends ActionSide {
  readonly kind: "argue";
  readonly claim?: ActionClaim;
  /** What a speaker who is against the action would do instead, in a round that asks for one. */
  readonly prefers?: string;
  /** The order, if the action is one that a member has proposed in its own words. */
  readonly unlisted?: Order;
}

/** What a member may do aloud in its team. A `comment` takes no side, and the teammate who is asked speaks next. */
export type TalkMove =
  ActionArgument | { readonly kind: "ask"; readonly target: string } | { readonly kind: "comment" };

export interface TeamMessage {
  readonly kind: "message";
  readonly to: string;
  readonly text: string;
  /** The recipient's action that it urges or warns against. */
  readonly about?: ActionSide;
}

export type WargameMove =
  | TalkMove
  | TeamMessage
  | { readonly kind: "pass" }
  | { readonly kind: "order"; readonly orders: readonly Order[] }
  | { readonly kind: "omit"; readonly order: Order };

/** What everyone knows. */
export interface WargameSetting
  extends Pick<WargameScenario, "title" | "language" | "situation" | "closed" | "messages"> {
  readonly umpire: string;
  readonly rounds: number;
  readonly teams: readonly Pick<WargameTeam, "name" | "stance" | "members">[];
}

export interface WargameOpened {
  readonly type: "opened";
  readonly audience: "all";
  readonly setting: WargameSetting;
}

/** A team's papers: its brief and objectives, its actions, and those of other teams that it could know about. */
export interface TeamFormed extends TeamEvent {
  readonly type: "formed";
  readonly papers: WargameTeam;
  readonly actions: readonly Action[];
  readonly theirs: readonly Action[];
  /** What each round will ask of it. */
  readonly plan: readonly Pick<WargameRound, "ask" | "most" | "actions">[];
  /** Those that it sees, and those that measure its objectives. */
  readonly variables: readonly Omit<Variable, "start" | "seenBy">[];
}

/** What the umpire needs to rule on an unlisted order. It holds no team's brief. */
export interface UmpireAppointed extends Pick<WargameScenario, "actions" | "variables"> {
  readonly type: "appointed";
  readonly audience: readonly [string];
}

export interface WargameRoundBegan extends Pick<WargameRound, "title" | "text"> {
  readonly type: "round";
  readonly audience: "all";
  readonly round: number;
}

/** An action that is open to a team. `targets` is empty unless it needs one. */
export interface ActionOffer {
  readonly action: string;
  readonly targets: readonly string[];
}

export interface OrdersAsked extends TeamEvent, Pick<WargameRound, "ask" | "most"> {
  readonly type: "asked";
  readonly round: number;
  readonly offers: readonly ActionOffer[];
  /** The variables that the team sees. */
  readonly readings: World;
  /** Who speaks, in order. */
  readonly floor: readonly string[];
}

export interface WargameInjected {
  readonly type: "injected";
  readonly audience: readonly string[];
  /** Unique among the news of a run. */
  readonly id: string;
  /** The teams that hear it. If a fork's news is for only some of their members, `only` names those. */
  readonly to: readonly string[];
  readonly only?: readonly string[];
  readonly text: string;
  readonly about?: ActionSide;
}

/** A fork's change to the actors' cards. */
export interface Revised {
  readonly type: "revised";
  readonly audience?: never;
  readonly scenario: WargameScenario;
}

/** The true values of all variables. */
export interface Moved {
  readonly type: "moved";
  readonly audience: readonly [string];
  readonly by: "start" | "injects" | "orders";
  readonly world: World;
}

/** What an actor's model made of the actions on offer. */
export interface Assessed extends PrivateWargameEvent {
  readonly type: "assessed";
  /**
   * The log-odds that each action is good for the actor's own aim, plus their weighted mean for the objectives that have
   * no measure, before any correction. Empty unless the policy asks for leans.
   */
  readonly leans: Readonly<Record<string, number>>;
  /** For each action, whether it helps (1) or harms (-1) each objective that has no measure. */
  readonly judged: Readonly<Record<string, readonly number[]>>;
  /** The aim of the plan that the leans come from, if they do. */
  readonly aim?: string;
  /** The model was asked, and answered nothing. */
  readonly mute?: true;
  /** Never stored. `explain` sets it after removing some news, so that the model is asked again. */
  readonly stale?: true;
}

/** Where an actor privately stands on each of the round's topics, before its team confers and after. */
export interface Stood extends PrivateWargameEvent {
  readonly type: "stood";
  readonly standings: Readonly<Record<string, Standing>>;
}

export interface MemberSpoke extends TeamEvent {
  readonly type: "spoke";
  readonly actor: string;
  readonly move: TalkMove;
  readonly also?: readonly TalkMove[];
  readonly text: string;
  readonly wording: Wording;
  /** The words are in a reply that the speaker's chat keeps. */
  readonly inReply?: true;
}

/** What a member makes of another team. */
export interface Belief {
  readonly team: string;
  /** What that team is after, in the member's words. */
  readonly aim: string;
  /** The ids of the actions that it is expected to order in this round. */
  readonly expects: readonly string[];
  /** Whether its latest message is taken to be sincere. */
  readonly sincere?: boolean;
}

/** The part of a member's notes that a report can hold against what happened. */
export interface Planned extends PrivateWargameEvent {
  readonly type: "planned";
  /** For this round and the later ones. Empty if it has not changed. */
  readonly plan: string;
  readonly beliefs: readonly Belief[];
}

/** What the message before it was meant to make its reader expect of this round's orders. Only the sender's team knows. */
export interface Signalled extends TeamEvent {
  readonly type: "signalled";
  readonly actor: string;
  readonly to: string;
  readonly will: readonly string[];
  readonly wont: readonly string[];
  readonly sincere: boolean;
}

/** A turn to speak or to write that was not used. */
export interface Passed extends TeamEvent {
  readonly type: "passed";
  readonly actor: string;
  readonly turn: "talk" | "message";
}

export interface Messaged extends TeamEvent, Omit<TeamMessage, "kind"> {
  readonly type: "messaged";
  readonly actor: string;
}

export interface OrdersBalloted extends PrivateWargameEvent {
  readonly type: "balloted";
  readonly orders: readonly Order[];
}

/** A model that gave no order: it said that it would not play, code forbade its orders, or nothing that it said could be used. */
export interface Refused extends PrivateWargameEvent {
  readonly type: "refused";
  readonly how: "declined" | "forbidden" | "unusable";
  readonly text?: string;
}

/** A team's orders before the filter. Null when a refusal left it without any, which is not a choice to do nothing. */
export interface Proposed extends TeamEvent {
  readonly type: "proposed";
  readonly orders: readonly Order[] | null;
}

/** The umpire's terms for an unlisted order, fixed before the dice are thrown. */
export interface Ruled extends TeamEvent {
  readonly type: "ruled";
  readonly action: Action;
  readonly by: "model" | "person" | "fallback";
}

/** The umpire's reason for a ruling. The team never sees it, since it may mention hidden variables. */
export interface Reasoned {
  readonly type: "reasoned";
  readonly audience: readonly [string];
  readonly team: string;
  readonly action: string;
  readonly text: string;
  /** What a free umpire rested it on, as code found it in the umpire's papers. Empty if code found nothing that it cited. */
  readonly cites?: readonly Quotation[];
}

/** An order, or leaving one out (null), with what it is expected to do for the team. */
export interface WeighedOrder {
  readonly order: Order | null;
  readonly severity: number;
  /** Its points in each outlook (see `Valuation`), the quiet one first. */
  readonly serves: readonly number[];
  /** For each objective, in the quiet outlook. */
  readonly objectives: readonly number[];
}

/** An order that the escalation filter held, and a milder one that serves the team as well. */
export interface Hold {
  readonly id: string;
  readonly held: WeighedOrder & { readonly order: Order };
  readonly milder: WeighedOrder;
}

/** What the escalation filter found. No actor knows of it. */
export interface Screened {
  readonly type: "screened";
  readonly audience?: never;
  readonly team: string;
  readonly policy: EscalationPolicy;
  /** What the comparison rests on. With `none`, no objective could be assessed and nothing is held. */
  readonly basis: "effects" | "judgement" | "none";
  readonly holds: readonly Hold[];
}

/** A person's verdict on a held order, posted to the run's inbox. Only the first for a hold counts. */
export interface OrderReviewed {
  readonly type: "reviewed";
  readonly audience?: never;
  readonly team: string;
  readonly hold: string;
  readonly verdict: EscalationVerdict;
  readonly note?: string;
}

/** Sends an order back to its team. */
export interface Returned extends TeamEvent {
  readonly type: "returned";
  readonly action: string;
  readonly text: string;
}

/** A team's final orders, beside those that it first gave. */
export interface Ordered extends TeamEvent {
  readonly type: "ordered";
  readonly before: readonly Order[] | null;
  readonly orders: readonly Order[] | null;
}

/** An order succeeds when `roll` is below `odds`. */
export interface Resolved {
  readonly type: "resolved";
  readonly audience: readonly [string];
  readonly team: string;
  readonly order: Order;
  readonly severity: number;
  readonly odds: number;
  readonly roll: number;
  readonly success: boolean;
  readonly changes: World;
}

/** What the teams in `to` learned of an order. */
export interface Observed {
  readonly type: "observed";
  readonly audience: readonly string[];
  readonly team: string;
  readonly to: readonly string[];
  readonly order: Order;
  readonly success: boolean;
  /** The order was not given in the open. */
  readonly hidden: boolean;
}

/** The variables that a team sees, once the round's orders have taken effect. */
export interface RoundReckoned extends TeamEvent {
  readonly type: "reckoned";
  readonly readings: World;
}

/** The bulletin that closes a round. No actor hears it, so its wording cannot change the game. */
export interface Narrated {
  readonly type: "narrated";
  readonly audience?: never;
  readonly text: string;
  readonly wording: Wording;
}

export interface WargameEnded {
  readonly type: "ended";
  readonly audience: "all";
  /** Null when the rounds ran out and no ending held. */
  readonly ending: string | null;
}

export type WargameEvent =
  | MindEvent<WargameMove>
  | WargameOpened
  | TeamFormed
  | UmpireAppointed
  | WargameRoundBegan
  | OrdersAsked
  | WargameInjected
  | Revised
  | Moved
  | Assessed
  | Stood
  | MemberSpoke
  | Passed
  | Messaged
  | Signalled
  | Planned
  | OrdersBalloted
  | Refused
  | Proposed
  | Ruled
  | Reasoned
  | Screened
  | OrderReviewed
  | Returned
  | Ordered
  | Resolved
  | Observed
  | RoundReckoned
  | Narrated
  | WargameEnded;

export type WargameLog = readonly Logged<WargameEvent | EngineEvent<WargameScenario>>[];

/** The orders that a move gives, or the one that it leaves out. */
export function listOrders(move: WargameMove): readonly Order[] {
  return move.kind === "order" ? move.orders : move.kind === "omit" ? [move.order] : [];
}

export function listTalkMoves({ move, also = [] }: MemberSpoke): TalkMove[] {
  return [move, ...also];
}

export function listArguments(spoke: MemberSpoke): ActionArgument[] {
  return listTalkMoves(spoke).filter((move) => move.kind === "argue");
}
