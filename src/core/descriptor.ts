import type { Adviser } from "./advice.js";
import type { Boards, SeatDebrief } from "./board.js";
import type { Coach, CoachRecord } from "./coaching.js";
import type { Document } from "./document.js";
import type { AssembleDraft } from "./draft.js";
import type { EngineEvent, Event, Logged } from "./event.js";
import type { Format } from "./format.js";
import type { Holds } from "./held-orders.js";
import type { Lens } from "./lens.js";
import type { Protocol, Step } from "./protocol.js";
import type { Sandbox } from "./sandbox.js";
import type { Settings } from "./settings.js";
import type { Sharing } from "./sharing.js";
import type { Call, RunRecord } from "./store.js";
import type { Line } from "./watcher.js";
import type { Workload } from "./workload.js";

export interface Deliverable {
  /** May hold a subfolder, as `private/notes.md` does. */
  readonly name: string;
  readonly content: string;
  /** Present for a file that is not text. */
  readonly encoding?: "base64";
  /** Meant to be edited, so it takes another name where the user has a file of this one. */
  readonly editable?: boolean;
}

/** All that is stored of a run. */
export interface StoredRun<E extends Event = Event, Outcome = unknown> {
  readonly run: RunRecord<Outcome>;
  readonly log: readonly Logged<E>[];
  readonly calls: readonly Call[];
  /** By person, once the run has finished. */
  readonly coached?: ReadonlyMap<string, CoachRecord>;
}

/** A scenario of any protocol, ready to be played. */
export interface Playable {
  readonly protocol: string;
  readonly title: string;
  readonly scenario: unknown;
  readonly seats: Settings["seats"];
  /** The files and folders that it was read from, which no deliverable may displace. */
  readonly inputs?: readonly string[];
}

/** What can be said of a scenario without calling a model. */
export interface Survey {
  readonly dealPossible: boolean | null;
  /** The model of each seat. */
  readonly seated: readonly string[];
  /** The whole run. */
  readonly estimates: Workload;
  /** The part of that which fills in the scenario, and which a group of runs pays for once. */
  readonly derivation?: Workload;
  readonly summary: readonly string[];
}

/** What the app lends to a protocol that runs commands. */
export interface Host {
  /** `lack` says why commands cannot be sandboxed on this machine, or is null when they can. */
  openSandbox(): Sandbox & { lack(): string | null };
  /** Throws if a value holds a credential, because what a user types is stored and sent to the model. */
  checkNoKeys(typed: Readonly<Record<string, unknown>>): void;
  /** Who serves the model, such as "openai" or "local". */
  getProvider(model: string): string;
}

/** All that the app, the lab, the terminal, the server and the browser know of one protocol. */
export interface Descriptor<
  Scenario = unknown,
  State = unknown,
  E extends Event = Event,
  S extends Step = Step,
  Outcome = unknown,
  Authored = unknown,
> {
  /** How its scenario files are read. Without one, only a command of its own can start it. */
  readonly format?: Format<Authored & { readonly protocol: string }>;
  /** The rules, whose `act` asks each seat's policy. */
  readonly protocol: Protocol<Scenario, State, E, S, Outcome>;
  /** How a run stands, as plain data. Without one, a run is shown by its lines alone. */
  readonly view?: Boards<State>;
  /** What the lab sees. Without one, the protocol cannot be studied. */
  readonly lens?: Lens<Scenario, State, E | EngineEvent<Scenario>>;
  /** The deliverables that every run writes, so that their folder can be checked before it starts. */
  readonly files: readonly string[];
  /** Turns a file's scenario into a run's, with the documents that it names inside it. */
  prepare(authored: Authored, read: (path: string) => Promise<Document>): Promise<Playable>;
  /** The names of the seats that a person can take. */
  places?(scenario: Scenario): string[];
  /** Its actors heed `Settings.difficulty`. */
  readonly hasDifficulty?: true;
  /** Even a guided model must find its own objections in it, so one that is unfit for that earns a warning. */
  readonly needsChallenger?: true;
  /** Lets `draft` write this protocol's scenarios. */
  readonly assembleDraft?: AssembleDraft;
  /** Lets `prepare` write a brief for one of its actors. It needs a lens too. */
  readonly adviser?: Adviser<Scenario>;
  /** The id of the run whose work this scenario follows up. */
  findFollowed?(scenario: Scenario): string | undefined;
  /** What the person in a seat may be told once the run has finished. */
  debrief?(
    stored: Omit<StoredRun<E | EngineEvent<Scenario>, Outcome>, "calls">,
    actor: string,
  ): SeatDebrief | undefined;
  readonly coach?: Coach<E | EngineEvent<Scenario>>;
  /**
   * Required of a protocol that runs commands, which a server then plays only with `--solve`. `isConfined` says that
   * the run was never granted anything outside its sandbox.
   */
  readonly commands?: { isConfined(log: readonly Logged<E | EngineEvent<Scenario>>[]): boolean };
  /** How many actors the scenario itself sets to work at once. */
  atOnce?(scenario: Scenario): number;
  survey(scenario: Scenario, settings: Settings): Survey;
  /** Throws an `input.` error unless these settings can play the run from this state. */
  admit(state: State, settings: Settings): void;
  /** What the escalation filter holds for review. */
  held?(log: readonly Logged<E | EngineEvent<Scenario>>[]): Holds;
  /** `state` includes the event. */
  lines(event: Logged<E | EngineEvent<Scenario>>, state: State): Line[];
  /** How far the run has come, in a few words. */
  stage(state: State): string;
  deliverables(stored: StoredRun<E | EngineEvent<Scenario>, Outcome>): Deliverable[];
  /** What in the scenario's documents nobody can read, in sentences. */
  unread?(scenario: Scenario, sharing: Sharing): string[];
  /** The outcome in words, a line each, with whatever the user should check. */
  summary(stored: StoredRun<E | EngineEvent<Scenario>, Outcome>): string[];
}
