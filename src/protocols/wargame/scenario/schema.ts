import { sortByKey } from "../../../core/groups.js";
import type { Actor } from "../../../mind/actor.js";

/** Stand for a team in a condition or an effect: the one that gives the order, its target, and any other. */
export const OWN = "own";
export const TARGET = "target";
export const ANYONE = "anyone";

/** A variable, and whose it is if every team has one: `own`, `target` or a team's name. */
export interface Reference {
  readonly variable: string;
  readonly of?: string;
}

/** Whom `own` and `target` stand for. */
export interface Parties {
  readonly team?: string;
  readonly target?: string;
}

export function getTeam(name: string, { team, target }: Parties): string | undefined {
  return name === OWN ? team : name === TARGET ? target : name;
}

export function getKey({ variable, of }: Reference, parties: Parties): string {
  return of === undefined ? variable : `${getTeam(of, parties)}.${variable}`;
}

export type ComparisonOperator = "<" | "<=" | "=" | "!=" | ">=" | ">";

export type Test = { readonly not: boolean } & (
  | { readonly left: Reference; readonly is: ComparisonOperator; readonly right: Reference | number }
  | { readonly team: string; readonly ordered: string; readonly ever: boolean }
);

/** Holds when every test of some clause does. */
export type Condition = readonly (readonly Test[])[];

export interface Effect extends Reference {
  readonly how: "add" | "times" | "set";
  readonly by: number;
}

export interface Variable {
  /** Its id, after the team's name and a dot if it is a team's. */
  readonly key: string;
  readonly id: string;
  readonly team?: string;
  readonly name: string;
  readonly start: number;
  readonly min: number;
  readonly max: number;
  readonly seenBy: readonly string[];
}

/** What changes about an action when a condition holds, such as another team's order in the same round. */
export interface Case {
  readonly when: Condition;
  readonly odds?: number;
  /** Apply whether or not the action succeeds. */
  readonly effects: readonly Effect[];
}

export interface Action {
  readonly id: string;
  readonly text: string;
  readonly teams: readonly string[];
  readonly severity: number;
  readonly odds: number;
  /** Seen by every team; by its target; or by none. `detection` is the chance that each of the rest finds out. */
  readonly visibility: "public" | "private" | "covert";
  readonly detection: number;
  readonly targeted: boolean;
  /** The only teams that it may be aimed at. Any other team by default. */
  readonly targets?: readonly string[];
  readonly once: boolean;
  readonly when?: Condition;
  readonly effects: readonly Effect[];
  readonly failure: readonly Effect[];
  readonly cases: readonly Case[];
  readonly excludes: readonly string[];
  readonly requires: readonly string[];
}

/** Without a measure, a model judges what serves it. */
export interface Objective {
  readonly text: string;
  readonly weight: number;
  readonly measure?: { readonly key: string; readonly sign: 1 | -1 };
}

export interface WargameTeam {
  readonly name: string;
  readonly stance: string;
  readonly brief?: string;
  readonly objectives: readonly Objective[];
  /** Decides under the rule `leader`, breaks ties under the others, and writes the team's messages. */
  readonly leader: string;
  readonly rule: "leader" | "majority" | "unanimous";
  readonly members: readonly string[];
}

/** The topic under which an actor's concerns, scores and red lines are kept. Its options are actions. */
export const ORDERS = "orders";

export function isRedLine(actor: Actor | undefined, action: string): boolean {
  return actor?.redLines?.[ORDERS]?.includes(action) ?? false;
}

export interface WargameRound {
  readonly title?: string;
  readonly text?: string;
  readonly ask: "one" | "any";
  /** The most orders that a team may give when it is asked for any. */
  readonly most?: number;
  /** Every action by default. */
  readonly actions?: readonly string[];
}

/** Something said for or against an action. */
export interface ActionSide {
  readonly action: string;
  readonly side: "for" | "against";
}

export interface Inject {
  readonly round?: number;
  readonly when?: Condition;
  readonly to: readonly string[];
  readonly text: string;
  readonly about?: ActionSide;
  readonly effects: readonly Effect[];
}

/** Named lists, from each of which a run draws one line for a team or an actor. */
export interface Draw {
  readonly of: "team" | "actor";
  readonly name: string;
  readonly lists: Readonly<Record<string, readonly string[]>>;
}

/** A wargame once it has been read: references checked, conditions parsed, any variant applied. */
export interface WargameScenario {
  readonly protocol: "wargame";
  readonly title: string;
  readonly language: string;
  readonly situation: string;
  readonly umpire: { readonly name: string; readonly model?: string };
  /** How often each member of a team speaks in a round. */
  readonly talk: number;
  readonly messages: boolean;
  /** No team may give an order that is not listed. */
  readonly closed: boolean;
  readonly rounds: readonly WargameRound[];
  readonly variables: readonly Variable[];
  readonly teams: readonly WargameTeam[];
  readonly actors: readonly Actor[];
  readonly draws?: readonly Draw[];
  readonly actions: readonly Action[];
  readonly injects: readonly Inject[];
  readonly columns?: Readonly<Record<string, string>>;
  /** As it was written, so that a fork can change it in the same terms. */
  readonly authored: unknown;
  readonly endings: readonly { readonly when: Condition; readonly text: string }[];
}

export function listTargets(
  { targeted, targets }: Action,
  team: string,
  teams: readonly Pick<WargameTeam, "name">[],
): string[] {
  return targeted ? sortByKey(targets ?? teams.map(({ name }) => name)).filter((name) => name !== team) : [];
}

export function listActions(
  { actions }: Pick<WargameScenario, "actions">,
  team: string,
  round?: WargameRound,
): Action[] {
  return actions.filter(({ id, teams }) => teams.includes(team) && (round?.actions?.includes(id) ?? true));
}
