import type { Document } from "./document.js";

/** A document that is kept with a scenario. */
export interface AttachedDocument {
  readonly id: string;
  readonly name: string;
}

/** All that an edit can change. The text is kept as it was typed, faults and comments included. */
export interface ScenarioContent {
  readonly text: string;
  readonly documents: readonly AttachedDocument[];
}

export interface ScenarioVersion {
  /** Counts from 1. */
  readonly number: number;
  readonly savedAt: string;
}

/** A scenario in the library, as its latest version has it. */
export interface SavedScenario extends ScenarioContent {
  readonly id: string;
  /** As its text gives it, so it may be empty. */
  readonly title: string;
  /** What the user has renamed it to. */
  readonly name?: string;
  /** Counts the saves. */
  readonly revision: number;
  readonly sitting: string;
  readonly savedAt: string;
}

export interface ScenarioSave extends ScenarioContent {
  /** The revision that was edited; 0 for a new scenario. */
  readonly revision: number;
  /** Saves of one sitting that follow each other make one version. */
  readonly sitting: string;
  /** Without one, the last stays. */
  readonly title?: string;
}

export interface SavedScenarios {
  /** The last to be changed first. */
  all(): Promise<SavedScenario[]>;
  find(id: string): Promise<SavedScenario | undefined>;
  /** False, and nothing changes, unless the scenario is still at that revision. */
  save(id: string, save: ScenarioSave): Promise<boolean>;
  /** Newest first. */
  versions(id: string): Promise<ScenarioVersion[]>;
  version(id: string, number: number): Promise<ScenarioContent | undefined>;
  /** A document lasts as long as its scenario, since any version may list it. */
  attach(id: string, documentId: string, document: Document): Promise<void>;
  document(documentId: string): Promise<Document | undefined>;
  rename(id: string, name: string): Promise<void>;
  /** Takes its versions and documents too. */
  remove(id: string): Promise<void>;
}
