import type { Deliverable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { Parent } from "../../core/event.js";
import type { ObservedTopic } from "../../core/lens.js";
import type { Part, Store } from "../../core/store.js";
import type { Budget } from "../../core/usage.js";
import { getStarted } from "../../engine/fork.js";
import { getSettings } from "../../engine/journal.js";
import { formatArmName } from "../../lab/findings/figures.js";
import { STUDY } from "../../lab/study/record.js";
import { buildStudyFiles, summariseStudy } from "../../lab/study/report/report.js";
import type { StudyPlan } from "../../lab/study/state.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { suggestion } from "../../scenario/file/names.js";
import { quoted } from "../../scenario/file/problem.js";
import { listPending, toShownRun } from "../background/pending.js";
import { readCoachRecords } from "../coach/records.js";
import { getSubject } from "../descriptors.js";
import { type Draft, listArtifacts, writeSummary } from "../draft/draft.js";
import { getScenario } from "../inquiries/change.js";
import { findLineage } from "../inquiries/lineage.js";
import { getRunDescriptor } from "../jobs.js";
import { PREPARATION } from "../prepare/plan.js";
import { readBriefFiles } from "../prepare/result.js";
import type { Run } from "../result.js";
import { isBaseline, listModels } from "../settings.js";
import type { Service } from "./service.js";
import { readStudyRecord } from "./studies.js";
import { findProtocol, hasPage, onlyTalks, type RunTraits, readTraits } from "./traits.js";
import { readRunAs } from "./view.js";

export interface ListedRun extends Run {
  /** It is a run of a protocol, a study, a draft or a preparation, and so has a page in the browser. */
  readonly hasPage: boolean;
}

export interface RunDetail extends ListedRun {
  readonly traits: RunTraits;
  readonly models: readonly string[];
  readonly baseline: boolean;
  readonly seed: number;
  readonly budget: Budget;
  readonly people: readonly string[];
  /** What news can be about, and who can hear it. */
  readonly topics: readonly ObservedTopic[];
  readonly actors: readonly string[];
  /** Present when the run is a fork. */
  readonly parent?: Parent;
  /** The id of what it is part of, and its kind, such as "study". */
  readonly partOf?: string;
  readonly partOfKind?: string;
  /** The variant, model or control that it plays in its study, in words. */
  readonly arm?: string;
}

/** The outcome in words, and the files that hold it. */
export interface RunArtifacts {
  readonly summary: readonly string[];
  readonly artifacts: readonly Deliverable[];
  /** Of a fork, the lines of the summary that say how it has gone otherwise. */
  readonly differences?: readonly string[];
}

/** Newest first. */
export async function listRuns({ store }: Service, limit: number): Promise<ListedRun[]> {
  const due = new Set(await listPending(store));
  return (await store.runs(limit)).map((record) => ({
    ...toShownRun(record, due.has(record.id)),
    hasPage: hasPage(record.protocol),
  }));
}

/** What a study calls the variant, model or control that one of its runs plays. */
async function findArmName(store: Store, part: Part, kind: string): Promise<string | undefined> {
  if (kind !== STUDY) return undefined;
  const { arms } = getStarted(await store.log(part.of)).scenario as StudyPlan;
  const arm = arms.find(({ id }) => part.name.replace(/\/\d+$/, "") === id);
  return arm && (arm.kind !== "scenario" || arm.variant) ? formatArmName(arm) : undefined;
}

/** An actor is given nothing that comes from the scenario or from a fork's changes. */
export async function getDetail({ store }: Service, id: string, actor?: string): Promise<RunDetail> {
  const { budget, part, protocol } = await store.run(id);
  const log = await store.log(id);
  const [settings, { parent }] = [getSettings(log), getStarted(log)];
  const descriptor = await findProtocol(protocol);
  const showsCast = actor === undefined && descriptor && onlyTalks(descriptor);
  const cast = showsCast ? descriptor.lens?.cast(getScenario(log)) : undefined;
  const partOfKind = part ? (await store.run(part.of)).protocol : "";
  return {
    ...(await readRunAs(store, id, actor)),
    hasPage: hasPage(protocol),
    traits: readTraits(descriptor),
    models: listModels(settings),
    baseline: isBaseline(settings),
    seed: settings.seed,
    budget,
    people: settings.people ?? [],
    topics: cast?.topics ?? [],
    actors: cast?.actors.map(({ name }) => name) ?? [],
    ...(parent && { parent: actor === undefined ? parent : { ...parent, changes: [] } }),
    ...(part && { partOf: part.of, partOfKind, arm: await findArmName(store, part, partOfKind) }),
  };
}

/** Made from the store each time, whether or not the run has finished. */
export async function buildRunReport({ store }: Service, id: string): Promise<RunArtifacts> {
  const run = await store.run(id);
  if (run.protocol === STUDY) {
    const record = await readStudyRecord(store, run);
    return {
      summary: summariseStudy(record),
      artifacts: buildStudyFiles(record, (await getSubject(record.protocol)).lens),
    };
  }
  if (run.protocol === PREPARATION) return readBriefFiles(store, run);
  if (run.protocol === DRAFT) {
    const drafted = run.outcome as Draft | null;
    return drafted
      ? { summary: writeSummary(drafted), artifacts: listArtifacts(drafted) }
      : { summary: [], artifacts: [] };
  }
  const descriptor = await getRunDescriptor(run.protocol);
  const log = await store.log(run.id);
  const coached = await readCoachRecords(store, descriptor, run, log);
  const stored = { run, log, calls: await store.calls(run.id), coached };
  const forked = await findLineage(store, descriptor, stored.log);
  return {
    // Computed on demand, because it is slow and a request for one file does not need it.
    get summary() {
      return [...descriptor.summary(stored), ...(forked ? ["", ...forked.lines] : [])];
    },
    artifacts: descriptor.deliverables(stored),
    differences: forked?.comparison,
  };
}

export function findArtifact({ artifacts }: RunArtifacts, name: string): Deliverable {
  const found = artifacts.find((each) => each.name === name);
  if (found) return found;
  const remedy = suggestion(
    name,
    artifacts.map((each) => each.name),
  );
  throw new DissensusError("input.artifact-unknown", `The run has no artifact ${quoted(name)}.`, remedy);
}
