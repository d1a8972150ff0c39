import { DissensusError } from "./errors.js";
import type { Event, Logged, Started } from "./event.js";
import { groupBy } from "./groups.js";
import type { Answer, Question, Reply, SayRequest } from "./model.js";
import type { Revise } from "./revise.js";
import type { Command, Ran } from "./sandbox.js";
import type { SavedScenarios } from "./saved-scenarios.js";
import { addUsage, type Budget, NO_USAGE, type Usage } from "./usage.js";

/** The code of the pause that comes when the database has been away for too long. */
export const UNREACHABLE = "store.unreachable";

export type RunStatus = "running" | "finished" | "paused" | "failed";

/** Why a run or a call stopped, and what to do about it. */
export interface Stop {
  readonly code: string;
  readonly reason: string;
  readonly remedy: string;
}

/** A run's place in a study: the study's id, and a name that no other of its runs has. */
export interface Part {
  readonly of: string;
  readonly name: string;
}

export interface RunRecord<Outcome = unknown> {
  readonly id: string;
  readonly protocol: string;
  readonly title: string;
  /** What the user has renamed it to, which they see in place of the title. No seat or model does. */
  readonly name?: string;
  /** `running` only while a live process holds the lease: a run whose process died is `paused`. */
  readonly status: RunStatus;
  /** Null until the run has finished. */
  readonly outcome: Outcome | null;
  readonly pause?: Stop;
  readonly failure?: Stop;
  /** Over every resumption. A request in flight, or lost in a crash, counts as the most that it could consume. */
  readonly usage: Usage;
  readonly budget: Budget;
  /** Present when the run was made for a study. */
  readonly part?: Part;
  /** ISO 8601, in UTC. */
  readonly createdAt: string;
  readonly updatedAt: string;
}

interface CallEnvelope {
  readonly step: string;
  /** Counts the step's calls from 0. */
  readonly occurrence: number;
  readonly actor: string;
  readonly purpose: string;
  readonly model: string;
  /** Of the model and the request. A call is replayed only for the same hash. */
  readonly hash: string;
  readonly usage: Usage;
  readonly startedAt: string;
  readonly milliseconds: number;
  /** Present when the call threw; its reply is then null. */
  readonly failure?: Stop;
}

export interface SayCall extends CallEnvelope {
  readonly kind: "say";
  readonly request: SayRequest;
  readonly reply: Reply | null;
}

export interface WeighCall extends CallEnvelope {
  readonly kind: "weigh";
  readonly request: readonly Question[];
  readonly reply: readonly Answer[] | null;
  /** How many of the questions were answered without asking the model. */
  readonly hits: number;
  /** Who refused the questions that were asked. */
  readonly refusal?: string;
}

/** A command in the sandbox. Its `model` is "sandbox", and it uses nothing. */
export interface CommandCall extends CallEnvelope {
  readonly kind: "command";
  readonly request: Command;
  readonly reply: Ran | null;
}

/** One use of the sandbox or a model by an act. A model's may have taken several requests, or none. */
export type Call = SayCall | WeighCall | CommandCall;

export type Ending =
  | { readonly status: "finished"; readonly outcome: unknown }
  | { readonly status: "paused"; readonly pause: Stop }
  | { readonly status: "failed"; readonly failure: Stop };

/** Events that were posted together, and wait to be appended. */
export interface Post {
  readonly position: number;
  readonly events: readonly Event[];
}

/** The right to write one run. Every write checks it, and throws `run.lease-lost` once another writer has it. */
export interface Lease {
  /** The run as it stood when the lease was taken. */
  readonly run: RunRecord;
  /** Appends all of the events or none. The post that they came from leaves the inbox in the same transaction. */
  append(events: readonly Logged[], from?: Post): Promise<void>;
  /** The waiting posts, oldest first. */
  inbox(): Promise<Post[]>;
  record(call: Call): Promise<void>;
  /** What has been recorded under a step, in any sitting. */
  calls(step: string): Promise<Call[]>;
  update(totals: { readonly usage?: Usage; readonly budget?: Budget }): Promise<void>;
  /** Says how the run stopped, and gives up the lease. */
  end(ending: Ending): Promise<void>;
}

/** Small texts that servers share beside the runs, by kind and name: what is due, what was submitted, who has a seat. */
export interface Notes {
  get(kind: string, name: string): Promise<string | undefined>;
  names(kind: string): Promise<string[]>;
  all(kind: string): Promise<{ readonly name: string; readonly body: string }[]>;
  /** False, and nothing changes, if there is such a note already. */
  add(kind: string, name: string, body: string): Promise<boolean>;
  put(kind: string, name: string, body: string): Promise<void>;
  /** Given a body, removes the note only while it still has that body. */
  remove(kind: string, name: string, body?: string): Promise<void>;
}

/** What a study has consumed, as all the processes that play its runs see it. */
export interface Account {
  readonly budget: Budget;
  spent: Usage;
  /** The requests in flight, each with the time at which it is taken for lost unless it is renewed. */
  readonly open: Record<string, { readonly most: Usage; until: number }>;
}

export interface NoteName {
  readonly kind: string;
  readonly name: string;
}

export interface Removal {
  /** Whole ids, each before those of all its parts. A note that has one for its name goes too. */
  readonly runs: readonly string[];
  /** The keys of cached answers. */
  readonly answers: readonly string[];
  readonly notes: readonly NoteName[];
}

export interface Store {
  /** Whether other machines may be using it too. */
  readonly shared: boolean;
  readonly notes: Notes;
  readonly scenarios: SavedScenarios;
  /** A small state of any process's choosing, which begins empty. */
  state<State>(name: string): Revise<Partial<State>>;
  /** Takes a whole id, and needs no lease. The run's `usage` becomes what is spent and what is open. */
  account(id: string): Revise<Account>;
  /** Stores a run with its first event, and gives its id. If its `part` is taken, gives that run's id instead. */
  create(run: {
    readonly title: string;
    readonly budget: Budget;
    readonly started: Logged<Started>;
    readonly part?: Part;
  }): Promise<string>;
  /** Finds a run by its id or a unique prefix, as every method that takes an id does. */
  run(idOrPrefix: string): Promise<RunRecord>;
  rename(id: string, name: string): Promise<void>;
  /** Newest first. A study is listed, and the runs that are part of it are not. */
  runs(limit?: number): Promise<RunRecord[]>;
  /** The runs that are part of a study, oldest first. */
  parts(id: string): Promise<RunRecord[]>;
  /** Every run of these protocols, part of a study or not. */
  ofProtocols(protocols: readonly string[]): Promise<RunRecord[]>;
  /** The id of each fork, with its parent's, which may have been deleted. */
  forks(): Promise<Map<string, string>>;
  /** The events from `seq` = `from` on. The caller vouches for `E`. Refuses a log of a newer format. */
  log<E extends Event = Event>(id: string, from?: number): Promise<Logged<E>[]>;
  /** The calls of a run, or of one of its steps, in the order in which they returned. */
  calls(id: string, step?: string): Promise<Call[]>;
  /** Leaves events for the run's writer to append before its next batch. Refused once the run has finished. */
  post<E extends Event>(id: string, events: readonly E[]): Promise<void>;
  /** The posted events that the writer has yet to append, oldest first. */
  inbox(id: string): Promise<Event[]>;
  /** Throws `run.busy` while a live writer holds the lease. Null when the run has finished. */
  lease(id: string): Promise<Lease | null>;
  /** The cached answers to those of the keys that have one. The cache is shared by all runs. */
  cachedAnswers(keys: readonly string[]): Promise<Map<string, readonly number[]>>;
  cacheAnswers(answers: ReadonlyMap<string, readonly number[]>): Promise<void>;
  /** The lines of a bundle of these runs, their parts, and the runs that they were forked from. */
  pack(ids: readonly string[]): AsyncIterable<string>;
  /** Stores all of a bundle or none of it. */
  unpack(lines: AsyncIterable<string>): Promise<Unpacked[]>;
  /** Removes all of it or nothing. Throws `run.busy` while a live writer holds one of the runs. */
  remove(removal: Removal): Promise<void>;
  /** Clears what removals have left in the bytes of the store's own files. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** A run in a bundle. One that was here already is `updated` if the bundle has more of it, and otherwise `kept`. */
export interface Unpacked {
  readonly id: string;
  readonly result: "added" | "updated" | "kept";
}

/** For `catch`, on reading a run that another names and that may have been deleted since. */
export function unlessDeleted(error: unknown): undefined {
  if (error instanceof DissensusError && error.code === "input.run-unknown") return undefined;
  throw error;
}

export function sumUsage(calls: readonly Call[]): Usage {
  return calls.reduce((sum, call) => addUsage(sum, call.usage), NO_USAGE);
}

export function usageByActor(calls: readonly Call[]): Map<string, Usage> {
  return new Map([...groupBy(calls, ({ actor }) => actor)].map(([actor, own]) => [actor, sumUsage(own)]));
}

/** Calls overlap, so the time that they cover is less than the sum of theirs. */
export function countSeconds(calls: readonly Pick<Call, "startedAt" | "milliseconds">[]): number {
  let [covered, until] = [0, 0];
  for (const { startedAt, milliseconds } of calls.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt))) {
    const from = Date.parse(startedAt);
    covered += Math.max(0, from + milliseconds - Math.max(from, until));
    until = Math.max(until, from + milliseconds);
  }
  return Math.round(covered / 100) / 10;
}
