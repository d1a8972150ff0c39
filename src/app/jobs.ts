import type { Descriptor } from "../core/descriptor.js";
import { DissensusError } from "../core/errors.js";
import type { RunRecord, Store } from "../core/store.js";
import type { Watcher } from "../core/watcher.js";
import { getDescriptor } from "./descriptors.js";
import { runFolder } from "./folders.js";
import type { RunGroupJob } from "./group.js";
import { checkNumbers, type PlayOptions, usage } from "./options.js";
import { prepareOut, prepareResumedOut } from "./out-folder.js";
import { resumeRun } from "./play.js";
import { buildResult, type RunResult } from "./result.js";
import { withStore } from "./store.js";
import type { StudyResult } from "./study/result.js";

type JobResult = RunResult | StudyResult;

interface JobKind {
  /** Completes "That id is of …", for a user who gave it where a run was wanted. */
  readonly what: string;
  readonly remedy?: string;
  /** For a job that is made of runs. */
  readonly loadGroup?: () => Promise<RunGroupJob<JobResult>>;
  /** For a job that stands alone, and prepares its own folder. */
  resume?(store: Store, run: RunRecord, options: PlayOptions, watcher?: Watcher): Promise<RunResult>;
}

const READ_LOG = "`dissensus log ID` prints its events, and `dissensus log ID --calls` its calls.";
const LIST_RUNS = "`dissensus report ID --json` lists the ids of its runs.";
const QUALIFICATION = "a model's qualification, not of a run";

/**
 * Every kind of job that the store holds, by the name in its `protocol`. Any other name is that of a run, which its
 * protocol's descriptor plays and reports. A kind with only `what` can be read, but neither resumed nor reported.
 */
const JOBS = new Map<string, JobKind>(
  Object.entries({
    study: {
      what: "a study, not of one run",
      remedy: LIST_RUNS,
      loadGroup: async () => (await import("./study/study.js")).studyJob,
    },
    sweep: {
      what: "a sweep, not of one run",
      remedy: LIST_RUNS,
      loadGroup: async () => (await import("./sweep/sweep.js")).sweepJob,
    },
    preparation: {
      what: "a preparation, not of one run",
      remedy: "Its evidence.md gives the id of each rehearsal.",
      loadGroup: async () => (await import("./prepare/prepare.js")).preparationJob,
    },
    outlining: { what: "a step of a preparation" },
    advice: { what: "a step of a preparation" },
    qualification: {
      what: QUALIFICATION,
      loadGroup: async () => (await import("./qualify/qualify.js")).qualificationJob,
    },
    "work-qualification": { what: QUALIFICATION, loadGroup: async () => (await import("./work/qualify.js")).workJob },
    draft: {
      what: "a draft of a scenario, not of a run",
      resume: async (...given) => (await import("./draft/draft.js")).resumeDraft(...given),
    },
    derivation: { what: "a study's derivation of its scenario" },
    examination: { what: "a study's examination of its runs" },
    interview: { what: "an interview, not of a run" },
    coaching: { what: "the coach's reading of a run, not of the run" },
    explanation: { what: "an explanation, not of a run" },
    validation: { what: "a validation, not of a run" },
  } satisfies Record<string, JobKind>),
);

/** The descriptor of something stored under this protocol. Throws, saying what it is, unless it is a run. */
export async function getRunDescriptor(protocol: string): Promise<Descriptor> {
  const kind = JOBS.get(protocol);
  if (kind) throw new DissensusError("input.protocol", `That id is of ${kind.what}.`, kind.remedy ?? READ_LOG);
  return getDescriptor(protocol);
}

/** The parts of a qualification are stored under its name too, but are not groups themselves. */
function findGroup({ protocol, part }: RunRecord): Promise<RunGroupJob<JobResult>> | undefined {
  return part ? undefined : JOBS.get(protocol)?.loadGroup?.();
}

async function checkStandsAlone(store: Store, { id, part, status }: RunRecord): Promise<void> {
  const group = part && status !== "finished" ? await store.run(part.of) : undefined;
  if (!group || !JOBS.get(group.protocol)?.loadGroup || group.status === "finished") return;
  const message = `Run ${id} is part of a ${group.protocol}, whose budget it shares.`;
  throw new DissensusError(
    "input.part-of-study",
    message,
    `Resume the ${group.protocol}: dissensus resume ${group.id}`,
  );
}

/** Goes on with whatever has the id. If it has finished, it only has its deliverables written again. */
export async function resumeJob(id: string, options: PlayOptions, watcher?: Watcher): Promise<JobResult> {
  checkNumbers(options);
  return withStore(async (store) => {
    const run = await store.run(id);
    const group = await findGroup(run);
    if (!group) {
      await checkStandsAlone(store, run);
      const resume = JOBS.get(run.protocol)?.resume;
      if (resume) return resume(store, run, options, watcher);
      return resumeRun(store, await getRunDescriptor(run.protocol), run, options, watcher);
    }
    if (options.escalation) {
      const message = `A ${run.protocol} keeps the policy that it began with.`;
      throw usage(message, "Resume it without --escalation.");
    }
    const out = await prepareResumedOut(run.id, options.out, group.files);
    if (run.status === "finished") return group.report(store, run, out ?? runFolder(run.id), false);
    return (await import("./group.js")).resumeGroup(group, { store, run, options: { ...options, out }, watcher });
  });
}

/** Writes the deliverables of whatever has the id from what is stored, whether or not it has finished. */
export function reportJob(id: string, { out }: { readonly out?: string }): Promise<JobResult> {
  return withStore(async (store) => {
    const run = await store.run(id);
    const prepare = async (files: readonly string[]): Promise<string> =>
      out === undefined ? runFolder(run.id) : prepareOut(out, files);
    const group = await findGroup(run);
    if (group) return group.report(store, run, await prepare(group.files), false);
    const descriptor = await getRunDescriptor(run.protocol);
    return buildResult(store, descriptor, run, await prepare(descriptor.files));
  });
}
