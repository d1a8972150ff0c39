import type { Adviser } from "../../core/advice.js";
import type { Descriptor } from "../../core/descriptor.js";
import type { DraftBrief } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import type { Ground } from "../../core/ground.js";
import type { Lens } from "../../core/lens.js";
import type { Settings } from "../../core/settings.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { excerpt } from "../../report/prose.js";
import { getDescriptor } from "../descriptors.js";
import { refuseFlag } from "../options.js";

export const PREPARATION = "preparation";

/** The scenario that is rehearsed. */
export interface PreparedCast {
  readonly protocol: string;
  /** With its documents inside. */
  readonly scenario: unknown;
  /** Absent where the user gave the scenario, and so has its file. */
  readonly yaml?: string;
  readonly user: string;
  readonly grounds: readonly Ground[];
  /** What to look at in the draft. */
  readonly notes: readonly string[];
}

/** The `scenario` of a preparation's first event. */
export interface PreparationPlan {
  readonly request: DraftBrief;
  /** Whether to wait for the user's answers, or to assume them. */
  readonly asks: boolean;
  /** Whether to wait, once the cast is drafted, until the user has seen it. */
  readonly confirms?: boolean;
  /** The id of the preparation from which this one is a step. */
  readonly from?: string;
  /** How many spoken rehearsals to play. */
  readonly runs: number;
  /** Present when it need not be drafted. */
  readonly cast?: PreparedCast;
  /** An earlier brief, whose advice stands, with what the user has asked of it. */
  readonly followUp?: { readonly brief: Brief; readonly question?: string; readonly proposal?: string };
}

/** A preparation that has yet to be stored. */
export interface NewPreparation {
  readonly title: string;
  readonly plan: PreparationPlan;
  readonly settings: Settings;
}

const MOST_RUNS = 100;
const LONGEST_TITLE = 80;

export function toTitle(text: string): string {
  return excerpt(text.replace(/\s+/g, " "), LONGEST_TITLE);
}

/** Its cast comes from the user's words, and not from a scenario of theirs. */
export function isDrafted({ cast }: PreparationPlan): boolean {
  return cast === undefined || cast.yaml !== undefined;
}

function isGuided({ model, profiles }: Settings): boolean {
  return profiles[model]?.latitude === "guided";
}

/** A guided model is usually one that runs on the user's own processor, where each speech takes seconds. */
export function chooseRuns(settings: Settings, runs = isGuided(settings) ? 2 : 3): number {
  if (Number.isInteger(runs) && runs >= 0 && runs <= MOST_RUNS) return runs;
  return refuseFlag("--runs", `a whole number from 0 to ${MOST_RUNS}`, "3");
}

/** Enough for everyone to object, and to be answered. */
export function countTurns(settings: Settings, parties: number): number {
  return (isGuided(settings) ? 2 : 3) * parties + 2;
}

export async function getAdvised(protocol: string): Promise<Descriptor & { adviser: Adviser; lens: Lens }> {
  const descriptor = await getDescriptor(protocol);
  const { adviser, lens } = descriptor;
  if (adviser && lens) return { ...descriptor, adviser, lens };
  throw new DissensusError(
    "input.unsupported",
    `No brief can be written for a ${protocol}.`,
    "Play it with `dissensus run`.",
  );
}
