import type { EngineEvent } from "../../core/event.js";
import type { Cast } from "../../core/lens.js";
import type { Assumption } from "../../core/premises.js";
import type { Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { computeState, type Folding } from "../../core/view.js";
import { withholding } from "../../core/withhold.js";
import type { Actor } from "../../mind/actor.js";
import { listPlayers } from "../../report/track-record.js";
import type { Arm, RunDigest } from "../findings/arm.js";
import { type StoredValidation, VALIDATION } from "../validate/validation.js";
import type { Verdict } from "../verdict/verdict.js";
import type { Sensitivity, StudyRecord } from "./record.js";

export interface PlannedArm extends Arm {
  /** The protocol that its runs follow. */
  readonly protocol: string;
  /** Each run has its own seed, and may be silent. */
  readonly settings: Settings;
  /** Only a variant has a scenario of its own. */
  readonly scenario?: unknown;
}

/** All that a study is asked to do. It is the `scenario` of the study's first event, so resuming needs no file. */
export type StudyPlan = StudyRecord["plan"] & {
  readonly protocol: string;
  readonly scenario: unknown;
  readonly arms: readonly [PlannedArm, ...PlannedArm[]];
};

/** The name, among the study's parts, of an arm's run. */
export function getPartName(arm: Pick<Arm, "id">, seed: number): string {
  return `${arm.id}/${seed}`;
}

/** Runs with no model and chats are never silent: the first would save nothing, and the second are all speech. */
export function getRunSettings(plan: StudyPlan, arm: PlannedArm, index: number): Settings {
  const silent = plan.silent && index >= plan.spoken && arm.latitude !== null && arm.protocol === plan.protocol;
  return { ...arm.settings, seed: plan.seed + index, ...(silent && { silent }) };
}

/** An arm's scenario as its runs play it. */
export interface PreparedArm {
  readonly scenario: unknown;
  readonly cast: Cast;
  /** A model filled in some of it. */
  readonly derived: boolean;
  /** Only of the first arm. */
  readonly assumptions?: readonly Assumption[];
}

/** A study's own log. Its runs have theirs. */
export type StudyEvent =
  | ({ readonly type: "prepared"; readonly arm: string } & PreparedArm)
  | { readonly type: "digested"; readonly arm: string; readonly digest: RunDigest }
  | { readonly type: "judged"; readonly arm: string; readonly verdict: Verdict }
  | { readonly type: "doubted"; readonly sensitivity: Sensitivity }
  | { readonly type: "readdressed"; readonly baseUrl: string }
  | { readonly type: "reprofiled"; readonly profiles: Settings["profiles"] }
  | { readonly type: "sat"; readonly milliseconds: number };

export interface Study {
  plan: StudyPlan | null;
  /** Replaces the address that the plan has. */
  baseUrl?: string;
  /** Replace the profiles that the plan has. */
  profiles?: Settings["profiles"];
  readonly prepared: Map<string, PreparedArm>;
  /** By arm and seed. A failed run that is played again replaces its digest. */
  readonly digests: Map<string, Map<number, RunDigest>>;
  readonly verdicts: Map<string, Verdict>;
  sensitivity: Sensitivity | null;
  milliseconds: number;
}

export const studyFolding: Folding<Study, StudyEvent | EngineEvent<StudyPlan>> = {
  initial: () => ({
    plan: null,
    prepared: new Map(),
    digests: new Map(),
    verdicts: new Map(),
    sensitivity: null,
    milliseconds: 0,
  }),
  fold(study, event) {
    if (event.type === "started") study.plan = event.scenario;
    if (event.type === "prepared") study.prepared.set(event.arm, event);
    if (event.type === "judged") study.verdicts.set(event.arm, event.verdict);
    if (event.type === "doubted") study.sensitivity = event.sensitivity;
    if (event.type === "readdressed") study.baseUrl = event.baseUrl;
    if (event.type === "reprofiled") study.profiles = { ...study.profiles, ...event.profiles };
    if (event.type === "sat") study.milliseconds += event.milliseconds;
    if (event.type === "digested") {
      const digests = study.digests.get(event.arm) ?? new Map<number, RunDigest>();
      study.digests.set(event.arm, digests.set(event.digest.seed, event.digest));
      study.verdicts.delete(event.arm);
    }
  },
};

export function getPlan({ plan, baseUrl, profiles }: Study): StudyPlan {
  if (!plan) throw new RangeError("The log has no first event.");
  if (baseUrl === undefined && !profiles) return plan;
  const moved = plan.arms.map(({ settings, ...arm }) => {
    const current = Object.entries(settings.profiles).map(([name, profile]) => [name, profiles?.[name] ?? profile]);
    const address = settings.baseUrl !== undefined && baseUrl !== undefined && { baseUrl };
    return { ...arm, settings: { ...settings, ...address, profiles: Object.fromEntries(current) } };
  });
  return { ...plan, arms: [moved[0] ?? plan.arms[0], ...moved.slice(1)] };
}

export function listDigests({ digests }: Study, arm: string): RunDigest[] {
  return [...(digests.get(arm)?.values() ?? [])].sort((a, b) => a.seed - b.seed);
}

export function toRecord(run: RunRecord, study: Study): StudyRecord {
  const { protocol, scenario: _scenario, arms: planned, ...plan } = getPlan(study);
  const arms = planned.map(({ protocol: _protocol, settings, scenario: _own, ...arm }) => ({
    ...arm,
    ...(settings.warnings && { warnings: settings.warnings }),
    players: listPlayers([settings], study.prepared.get(arm.id)?.cast?.actors.map(({ name }) => name) ?? []),
    cast: study.prepared.get(arm.id)?.cast ?? null,
    runs: listDigests(study, arm.id),
    verdict: study.verdicts.get(arm.id) ?? null,
  }));
  const total = (kind: "asked" | "cached"): number =>
    arms.flatMap(({ runs }) => runs).reduce((sum, { questions }) => sum + questions[kind], 0);
  const { id, title, status, createdAt, usage } = run;
  const stop = run.pause ?? run.failure;
  return {
    id,
    title,
    protocol,
    status,
    ...(stop && { stop }),
    createdAt,
    plan,
    arms,
    assumptions: blankSecrets(study.prepared.get(planned[0].id)),
    sensitivity: study.sensitivity,
    usage,
    questions: { asked: total("asked"), cached: total("cached") },
    milliseconds: study.milliseconds,
  };
}

/** News or a concern may repeat a secret. They are blanked as they are read, so that stored studies are covered too. */
function blankSecrets(prepared: PreparedArm | undefined): Assumption[] {
  const { actors = [] } = (prepared?.scenario ?? {}) as { actors?: readonly Pick<Actor, "secrets">[] };
  const withhold = withholding(actors.flatMap(({ secrets = [] }) => secrets));
  return (prepared?.assumptions ?? []).map((each) => ({ ...each, text: withhold(each.text) }));
}

export async function loadStudy(store: Store, id: string): Promise<Study> {
  return computeState(studyFolding, await store.log<StudyEvent | EngineEvent<StudyPlan>>(id));
}

/** `id` must be a study's. */
export async function readStudy(store: Store, id: string): Promise<StudyRecord> {
  const validations = (await store.parts(id)).flatMap(({ protocol, outcome }) =>
    protocol === VALIDATION && outcome ? (outcome as StoredValidation) : [],
  );
  return { ...toRecord(await store.run(id), await loadStudy(store, id)), validations };
}
