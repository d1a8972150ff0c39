import type { Document } from "../../core/document.js";
import type { DraftBrief } from "../../core/draft.js";
import type { Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { addWorkloads, buildWorkload, repeatRequest, type Workload } from "../../core/workload.js";
import { DEFAULT_PROTOCOL } from "../../protocols/index.js";
import { count } from "../../report/prose.js";
import { parseScenario } from "../../scenario/parse.js";
import { SCENARIO_FORMATS } from "../descriptors.js";
import { buildEstimate, describeAmounts, estimatePlay, type RunEstimate } from "../estimate.js";
import { countTurns, getAdvised, type PreparationPlan } from "./plan.js";

/** Until the parties have been found. */
const USUAL_PARTIES = 3;

/** In tokens: the most that is read of the user's material, and what one request adds to it and writes. */
const DRAFTING = { free: { read: 60_000, task: 1500, reply: 1200 }, guided: { read: 800, task: 500, reply: 250 } };
/** A brief takes first thoughts, the advice and a repair. A next step takes one answer, and now and then a repair. */
const WRITING = { requests: 3, answers: 1.25, task: 3000, rehearsal: 2500, reply: 1500 };

type Material = Pick<DraftBrief, "text" | "documents">;

/** A scenario of about the size that will be drafted, with the user's documents. */
async function buildTypical(parties: number, { documents, paths, shared = [] }: DraftBrief): Promise<unknown> {
  const points = { x: 0, y: 10, z: 30 };
  const card = { scores: { a: points, b: points, c: points }, concerns: [], secrets: ["A secret."] };
  const actor = { stance: "We want terms that suit us.", ...card };
  const scenario = {
    ...{ title: "A meeting", situation: "Several parties must agree on terms." },
    topics: ["a", "b", "c"].map((id) => ({
      id,
      question: `What of ${id}?`,
      options: { x: "One", y: "Two", z: "Three" },
    })),
    documents: shared,
    actors: Array.from({ length: parties }, (_, at) => ({
      ...{ name: `Party ${at + 1}`, ...actor },
      documents: at === 0 ? paths.filter((path) => !shared.includes(path)) : [],
    })),
  };
  const authored = await parseScenario(JSON.stringify(scenario), "typical", SCENARIO_FORMATS);
  const { prepare } = await getAdvised(DEFAULT_PROTOCOL);
  return (await prepare(authored, async (path) => documents[paths.indexOf(path)] as Document)).scenario;
}

function estimateDrafting({ text, documents }: Material, parties: number): Workload {
  return buildWorkload((latitude) => {
    const { read, task, reply } = DRAFTING[latitude];
    return repeatRequest(parties + 2, Math.min(estimateTokens(JSON.stringify([text, documents])), read) + task, reply);
  });
}

/** A rough guess at a draft, before its parties are known. */
export function estimateDraft(brief: Material, settings: Settings): Promise<RunEstimate> {
  return buildEstimate({ seated: [settings.model], estimates: estimateDrafting(brief, USUAL_PARTIES) }, settings);
}

/** A rough guess at a whole preparation. It calls no model. */
export async function estimatePreparation(
  { request, runs, cast, followUp }: PreparationPlan,
  settings: Settings,
  parties = USUAL_PARTIES,
): Promise<RunEstimate> {
  const { adviser, lens, survey } = await getAdvised(cast?.protocol ?? DEFAULT_PROTOCOL);
  const scenario = cast?.scenario ?? (await buildTypical(parties, request));
  const seats = lens.cast(scenario).actors.length;
  const rehearsal = survey(adviser.stage(scenario, "", {}, countTurns(settings, seats)), settings);
  const material = Math.min(estimateTokens(JSON.stringify([request.text, request.documents])), DRAFTING.free.read);
  const heard = (runs + (followUp?.brief.rehearsals.length ?? 0)) * WRITING.rehearsal;
  const writing = buildWorkload(() => repeatRequest(1, material + WRITING.task + heard, WRITING.reply));
  const estimates = addWorkloads(
    [estimateDrafting(request, seats), cast ? 0 : 1],
    [rehearsal.derivation, Math.min(runs, 1)],
    [estimatePlay(rehearsal), runs],
    [writing, { free: followUp ? WRITING.answers : WRITING.requests, guided: 0 }],
  );
  return buildEstimate({ seated: rehearsal.seated, estimates }, settings);
}

export function describeEstimate({ runs }: PreparationPlan, estimate: RunEstimate): string {
  const rehearsals = count(runs, "spoken rehearsal");
  if (estimate.requests === 0) return `Budget: ${rehearsals}, with no model.`;
  return `Budget, with ${rehearsals}: ${describeAmounts(estimate)}. --runs and --max-requests change it.`;
}
