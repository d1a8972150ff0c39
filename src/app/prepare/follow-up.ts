import type { Playable } from "../../core/descriptor.js";
import type { DraftBrief } from "../../core/draft.js";
import { DissensusError } from "../../core/errors.js";
import { HUMAN } from "../../core/person.js";
import { NO_MODEL, type Settings } from "../../core/settings.js";
import type { RunRecord, Store } from "../../core/store.js";
import { getSettings } from "../../engine/journal.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { describeTerms } from "../../lab/prepare/facts.js";
import { createUnreadProposalError, parseProposal } from "../../lab/prepare/proposal.js";
import { readPlan } from "../group.js";
import { checkNumbers, type PlayOptions, usage } from "../options.js";
import { changedSettings } from "../settings.js";
import { findAnswered } from "./cast.js";
import { chooseRuns, isDrafted, type NewPreparation, PREPARATION, type PreparationPlan, toTitle } from "./plan.js";
import { findPrepared, type Prepared } from "./play.js";

/** One step from a brief. Give one of `ask`, `propose` and `correct`. */
export interface FollowUpOptions extends PlayOptions {
  /** A question, which is answered from the same sources. */
  readonly ask?: string;
  /** Your own proposal, in words or as `topic=option; topic=option`. It is weighed and rehearsed. */
  readonly propose?: string;
  /** What the guesses got wrong. The cast is drafted and rehearsed again. */
  readonly correct?: string;
  /** How many spoken rehearsals to play; for a proposal, 1 by default. */
  readonly runs?: number;
}

interface Finished extends Prepared {
  readonly id: string;
  readonly brief: Brief;
  readonly settings: Settings;
}

const LONGEST_FOLLOW_UP = 2000;

async function readPreparation(store: Store, id: string): Promise<RunRecord> {
  const run = await store.run(id);
  if (run.protocol !== PREPARATION)
    throw new DissensusError(
      "input.protocol",
      `${run.id} is not a preparation.`,
      "Give the id that `prepare` printed.",
    );
  return run;
}

export async function readFinished(store: Store, id: string): Promise<Finished> {
  const run = await readPreparation(store, id);
  const prepared = run.status === "finished" ? await findPrepared(store, run.id) : undefined;
  if (!prepared) throw usage(`${run.id} has no brief yet.`, `Finish it first: dissensus resume ${run.id}`);
  return { ...prepared, id: run.id, brief: run.outcome as Brief, settings: getSettings(await store.log(run.id)) };
}

/** The parties and the agenda may change too, so the draft starts again. The answers stay out of the text, which is less guarded. */
function addCorrection({ outline, answers = [], ...request }: DraftBrief, correction?: string): DraftBrief {
  const text = correction ? `${request.text}\n\nA correction, which overrides all else: ${correction}` : request.text;
  const answered = (outline?.questions ?? request.answered ?? []).filter((_, at) => answers[at]?.trim());
  const kept = answered.length > 0 && { answered, answers: answers.filter((answer) => answer?.trim()) };
  return { ...request, text, ...kept };
}

/**
 * Drafts the cast again, with a correction or only on another model. It needs no brief, so a cast can be corrected
 * before it is rehearsed. Questions that were never answered are asked again. A question or a proposal that only
 * changes its model keeps its cast.
 */
export async function planRedraft(
  store: Store,
  id: string,
  options: FollowUpOptions,
  correction?: string,
): Promise<NewPreparation> {
  const run = await readPreparation(store, id);
  const plan = await readPlan<PreparationPlan>(store, run.id);
  const settings = await changedSettings(getSettings(await store.log(run.id)), options);
  if (correction === undefined && plan.followUp) return { title: run.title, settings, plan };
  if (!isDrafted(plan) || settings.model === NO_MODEL)
    throw usage(
      "Only a cast that a model drafts can be corrected in words.",
      "Edit scenario.yaml, and give it as --scenario.",
    );
  const answered = await findAnswered(store, run.id);
  const request = addCorrection(answered ?? plan.request, correction);
  return {
    title: correction === undefined ? run.title : toTitle(`Corrected: ${correction}`),
    settings,
    plan: { request, asks: plan.asks && !answered, runs: chooseRuns(settings, options.runs), from: run.id },
  };
}

export async function planFollowUp(store: Store, id: string, options: FollowUpOptions): Promise<NewPreparation> {
  checkNumbers(options);
  const { ask, propose, correct, runs } = options;
  const given = [ask, propose, correct].filter((each) => each !== undefined);
  const text = given[0]?.normalize("NFC").trim() ?? "";
  if (given.length !== 1 || text === "")
    throw usage(
      "Give one step to take from the brief.",
      'Use one of --ask "…", --propose "…", --correct "…" and --play.',
    );
  if (text.length > LONGEST_FOLLOW_UP)
    throw usage(`That is ${text.length} characters; the limit is ${LONGEST_FOLLOW_UP}.`, "Keep to one point.");
  if (correct !== undefined) return planRedraft(store, id, options, text);
  const { id: from, request, cast, brief, settings: stored } = await readFinished(store, id);
  const settings = await changedSettings(stored, options);
  const base = { request, cast, asks: false, from };
  if (ask !== undefined) {
    const plan = { ...base, runs: 0, followUp: { brief, question: text } };
    return { title: toTitle(`Question: ${text}`), settings, plan };
  }
  const listed = parseProposal(brief.findings, text);
  if (!listed && settings.model === NO_MODEL) throw createUnreadProposalError(brief.findings);
  const plan = { ...base, runs: chooseRuns(settings, runs ?? 1), followUp: { brief, proposal: text } };
  return { title: toTitle(`Proposal: ${listed ? describeTerms(brief.findings, listed) : text}`), settings, plan };
}

/** The prepared meeting, with a person in the user's seat. */
export function seatUser({ brief, cast: { protocol, scenario, user }, settings }: Finished): Playable {
  const seats = [...settings.seats.filter(({ actor }) => actor !== user), { actor: user, model: HUMAN }];
  return { protocol, title: brief.findings.title, scenario, seats };
}
