import type { DraftQuestion, ScenarioDraft } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import type { RunRecord } from "../../core/store.js";
import { createRun } from "../../engine/create.js";
import { getSettings } from "../../engine/journal.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { buildBriefReport, buildEvidence } from "../../lab/prepare/report.js";
import type { Block, PlainReport } from "../../report/blocks.js";
import { readShownRun } from "../background/pending.js";
import { checkPlayable } from "../check.js";
import type { RunEstimate } from "../estimate.js";
import { readPlan } from "../group.js";
import { usage } from "../options.js";
import {
  findAnswered,
  findDraft,
  findOutline,
  listOpenQuestions,
  readDraftedCast,
  storeAnswers,
  UNCONFIRMED,
} from "../prepare/cast.js";
import { estimatePreparation } from "../prepare/estimate.js";
import { planFollowUp, planRedraft, readFinished, seatUser } from "../prepare/follow-up.js";
import {
  isDrafted,
  type NewPreparation,
  PREPARATION,
  type PreparationPlan,
  type PreparedCast,
} from "../prepare/plan.js";
import { planPreparation } from "../prepare/prepare.js";
import type { Run } from "../result.js";
import { listSeatModels } from "./operator-limits.js";
import type { FollowUpRequest, PreparationRequest, SeatRequest } from "./requests.js";
import type { Service } from "./service.js";
import { storePlayable } from "./submit.js";
import { readDocuments } from "./uploads.js";

export interface PreparationDetail extends Omit<Run, "outcome"> {
  readonly stage: "outline" | "questions" | "draft" | "cast" | "rehearsal" | "brief" | "done";
  /** What it has been renamed to. */
  readonly name?: string;
  /** What the user wrote, with any corrections. */
  readonly situation: string;
  readonly model: string;
  /** The id of the preparation from which this one is a step. */
  readonly from: string | null;
  /** A model drafts its cast, which can therefore be corrected in words. */
  readonly isDrafted: boolean;
  /** Who is at the table and what is to be decided, once that has been found. */
  readonly parties: readonly string[];
  readonly topics: readonly string[];
  /** What it waits to be told. */
  readonly questions: readonly DraftQuestion[];
  /** The user's party, and what is claimed of each. Null until it is drafted. */
  readonly cast: Pick<PreparedCast, "user" | "grounds" | "notes"> | null;
  readonly runs: number;
  readonly estimate: RunEstimate;
  /** Of the rehearsals and the brief alone, while the cast waits to be confirmed. */
  readonly remaining: RunEstimate | null;
  /** The spoken rehearsals that have begun. Each is a run, which can be followed. */
  readonly rehearsals: readonly Pick<Run, "id" | "status">[];
  /** The brief as data, as the blocks of its two pages, and the blocks that its links lead to. Null until it is written. */
  readonly brief: Brief | null;
  readonly report: PlainReport | null;
  readonly evidence: readonly Block[] | null;
}

export type CheckedPreparation = Pick<PreparationDetail, "runs" | "estimate">;

async function planRequest({ offer }: Service, request: PreparationRequest): Promise<NewPreparation> {
  const { situation: text, as, shared = [], language, seed, runs, yes } = request;
  const documents = await readDocuments(request.documents);
  const paths = documents.map(({ name }) => name);
  const unknown = shared.find((name) => !paths.includes(name.normalize()));
  if (unknown !== undefined)
    throw usage(`"${unknown}" is shared, but was not sent.`, 'Name only what is in "documents".');
  const options = { language, seed, runs, ...offer.capped(request), ...offer.choose(request.model) };
  const sharing = { shared: shared.map((name) => name.normalize()), isSharingSettled: request.shared !== undefined };
  return planPreparation({ text, as, documents, paths, ...sharing }, options, !yes);
}

function storePreparation(
  { store, offer }: Service,
  { title, plan, settings }: NewPreparation,
  request: PreparationRequest | FollowUpRequest,
): Promise<string> {
  const [scenario, budget] = [{ ...plan, confirms: request.confirm }, offer.capped(request)];
  return createRun(store, { protocol: { name: PREPARATION }, scenario, settings, title, budget });
}

export async function checkPreparation(service: Service, request: PreparationRequest): Promise<CheckedPreparation> {
  const { plan, settings } = await planRequest(service, request);
  return { runs: plan.runs, estimate: await estimatePreparation(plan, settings) };
}

export async function submitPreparation(service: Service, request: PreparationRequest): Promise<string> {
  return storePreparation(service, await planRequest(service, request), request);
}

async function planStep({ store, offer }: Service, id: string, request: FollowUpRequest): Promise<NewPreparation> {
  const { ask, propose, correct, runs, seed } = request;
  const settings = getSettings(await store.log(id));
  const chosen = offer.choose(request.model ?? settings.model, listSeatModels(settings.seats));
  const budget = offer.capped(request);
  const options = { ask, propose, correct, runs, seed, ...budget, ...chosen };
  const isModelAlone = request.model !== undefined && (ask ?? propose ?? correct) === undefined;
  return (isModelAlone ? planRedraft : planFollowUp)(store, id, options);
}

export async function checkFollowUp(
  service: Service,
  id: string,
  request: FollowUpRequest,
): Promise<CheckedPreparation> {
  const { plan, settings } = await planStep(service, id, request);
  const parties = (await findOutline(service.store, id))?.parties.length;
  return { runs: plan.runs, estimate: await estimatePreparation(plan, settings, parties) };
}

export async function submitFollowUp(service: Service, id: string, request: FollowUpRequest): Promise<string> {
  return storePreparation(service, await planStep(service, id, request), request);
}

export async function checkSeat(
  { store, offer }: Service,
  id: string,
  request: SeatRequest,
): Promise<{ estimate: RunEstimate }> {
  const finished = await readFinished(store, id);
  const playable = seatUser(finished);
  const chosen = offer.choose(request.model ?? finished.settings.model, listSeatModels(playable.seats));
  return { estimate: (await checkPlayable(playable, { ...offer.capped(request), ...chosen })).estimate };
}

export async function submitSeat(service: Service, id: string, request: SeatRequest): Promise<string> {
  const finished = await readFinished(service.store, id);
  return storePlayable(service, seatUser(finished), { ...request, model: request.model ?? finished.settings.model });
}

async function requirePreparation({ store }: Service, id: string): Promise<RunRecord> {
  const run = await store.run(id);
  if (run.protocol === PREPARATION) return run;
  throw new DissensusError("input.run-unknown", `${id} is not a preparation.`, `Ask for /runs/${id}.`);
}

/** Stores the answers, with which the preparation can then be resumed. */
export async function answerQuestions(
  service: Service,
  id: string,
  answers: readonly (string | null)[],
): Promise<void> {
  const run = await requirePreparation(service, id);
  const { length } = await listOpenQuestions(service.store, run);
  if (length === 0) throw usage(`${id} is not waiting for answers.`, "If it has paused, resume it.");
  if (answers.length > length)
    throw usage(`There are ${answers.length} answers to ${length} questions.`, "Give one for each, in order.");
  await storeAnswers(service.store, run, answers);
}

export async function getPreparation(service: Service, id: string): Promise<PreparationDetail> {
  const { store } = service;
  const run = await requirePreparation(service, id);
  const { outcome, ...standing } = await readShownRun(store, id);
  const brief = outcome as Brief | null;
  const plan = await readPlan<PreparationPlan>(store, id);
  const outline = (await findOutline(store, id)) ?? plan.request.outline;
  const [parts, questions] = [await store.parts(id), await listOpenQuestions(store, run)];
  const [settings, draft] = [getSettings(await store.log(id)), await findDraft(store, id)];
  const cast = plan.cast ?? (draft && { user: outline?.user ?? "", grounds: draft.grounds ?? [], notes: draft.notes });
  const listParts = (name: string): RunRecord[] => parts.filter(({ part }) => part?.name.startsWith(name));
  const isUnconfirmed = standing.pause?.code === UNCONFIRMED;

  function findStage(): PreparationDetail["stage"] {
    if (brief) return "done";
    if (questions.length > 0) return "questions";
    if (isUnconfirmed) return "cast";
    if (listParts("brief").length > 0) return "brief";
    if (cast) return "rehearsal";
    return listParts("draft").length > 0 ? "draft" : "outline";
  }

  async function estimateRemaining(drafted: ScenarioDraft): Promise<RunEstimate> {
    const request = (await findAnswered(store, id)) ?? plan.request;
    return estimatePreparation({ ...plan, cast: await readDraftedCast(request, drafted) }, settings);
  }

  return {
    ...standing,
    stage: findStage(),
    name: run.name,
    situation: plan.request.text,
    model: settings.model,
    from: plan.from ?? null,
    isDrafted: isDrafted(plan),
    parties: outline?.parties.map(({ name }) => name) ?? [],
    topics: outline?.topics.map(({ question }) => question) ?? [],
    questions,
    cast: cast && { user: cast.user, grounds: cast.grounds, notes: cast.notes },
    runs: plan.runs,
    estimate: await estimatePreparation(plan, settings, outline?.parties.length),
    remaining: isUnconfirmed && draft ? await estimateRemaining(draft) : null,
    rehearsals: listParts("rehearsal").map(({ id, status }) => ({ id, status })),
    brief,
    report: brief && buildBriefReport(brief),
    evidence: brief && buildEvidence(brief),
  };
}
