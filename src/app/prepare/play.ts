import type { Findings, Rehearsal, Terms } from "../../core/advice.js";
import { describeUnread } from "../../core/document.js";
import type { DraftBrief } from "../../core/draft.js";
import type { RunRecord, Store } from "../../core/store.js";
import { deriveOnce } from "../../lab/group/derive.js";
import { inParallel } from "../../lab/group/in-parallel.js";
import { finishPart, type GroupResources } from "../../lab/group/parts.js";
import type { Brief, Material } from "../../lab/prepare/brief.js";
import { describeEnding, describeTerms } from "../../lab/prepare/facts.js";
import { createUnreadProposalError, parseProposal, readProposal } from "../../lab/prepare/proposal.js";
import { createAdviserStep } from "../../lab/prepare/step.js";
import { writeBrief } from "../../lab/prepare/write.js";
import { describeTrackRecord, listPlayers } from "../../report/track-record.js";
import { type GroupSession, playGroup, readPlan } from "../group.js";
import { measureWidth } from "../models.js";
import { listModels } from "../settings.js";
import { draftCast, findPart } from "./cast.js";
import { describeEstimate, estimatePreparation } from "./estimate.js";
import { countTurns, getAdvised, type PreparationPlan, type PreparedCast } from "./plan.js";

const BRIEF_PART = "brief";

/** What a brief was written from: the `scenario` of the part that wrote it, from which a follow-up starts. */
export interface Prepared {
  readonly request: DraftBrief;
  readonly cast: PreparedCast;
}

interface PreparationSession extends GroupSession {
  readonly group: GroupResources;
  readonly plan: PreparationPlan;
  announce(stage: string): void;
}

export async function findPrepared(store: Store, id: string): Promise<Prepared | undefined> {
  const part = await findPart(store, id, BRIEF_PART);
  return part && readPlan<Prepared>(store, part.id);
}

/** Derives what the scenario leaves out, once for all the rehearsals. */
async function completeCast(
  { group, settings, plan, announce }: PreparationSession,
  cast: PreparedCast,
): Promise<PreparedCast> {
  // A draft has all that arithmetic needs. Only actors who will speak need to read the documents.
  if (plan.runs === 0 && (!plan.cast || plan.followUp)) return cast;
  const { protocol, lens } = await getAdvised(cast.protocol);
  const derived = await deriveOnce(
    group,
    lens,
    { name: "cast", protocol, scenario: cast.scenario, settings },
    announce,
  );
  return { ...cast, scenario: derived ?? cast.scenario };
}

/** Each run has a seed of its own, which draws the guesses anew, and the openings take turns. */
async function rehearse(
  session: PreparationSession,
  cast: PreparedCast,
  openings: readonly Terms[],
): Promise<Rehearsal[]> {
  const { group, store, settings, plan, watcher, announce } = session;
  const { protocol, adviser, lens, lines } = await getAdvised(cast.protocol);
  const runs = openings.length === 0 ? 0 : plan.runs;
  const earlier = plan.followUp?.brief.rehearsals.length ?? 0;
  const turns = countTurns(settings, lens.cast(cast.scenario).actors.length);
  const width = measureWidth(listModels(settings));
  let done = 0;
  const describeStage = (): string => `Rehearsing: ${done} of ${runs} done`;
  if (runs > 0) announce(describeStage());
  return inParallel([...Array(runs).keys()], width, async (at) => {
    const opening = openings[at % openings.length] ?? {};
    const { id } = await finishPart(group, {
      ...{ name: `rehearsal/${earlier + at + 1}`, protocol, needsWorkingModel: true },
      scenario: adviser.stage(cast.scenario, cast.user, opening, turns),
      settings: { ...settings, seed: settings.seed + earlier + at, escalation: "flag" },
      // Meetings that are played at once would be unreadable on one screen.
      onEvent: (event, state) => watcher?.event(width === 1 ? lines(event, state) : [], describeStage()),
    });
    const played = { id, opening, ...adviser.read(await store.log(id), cast.user) };
    done += 1;
    watcher?.event(
      [{ kind: "note", text: `Rehearsal ${earlier + at + 1}. ${describeEnding(played)}` }],
      describeStage(),
    );
    return played;
  });
}

/** What the proposal leaves unsaid is taken from the advice. */
async function weighProposal(
  { group, settings }: PreparationSession,
  cast: PreparedCast,
  { findings, settle }: Brief,
  text: string,
): Promise<NonNullable<Material["proposal"]>> {
  const protocol = createAdviserStep(async (voice) => (voice ? readProposal(voice, findings, text) : {}));
  const listed = parseProposal(findings, text);
  const named =
    listed ?? ((await finishPart(group, { name: "proposal", protocol, scenario: text, settings })).outcome as Terms);
  if (Object.keys(named).length === 0) throw createUnreadProposalError(findings);
  const { adviser } = await getAdvised(cast.protocol);
  const terms = { ...(settle ?? findings.split).terms, ...named };
  const weighed = adviser.weigh(cast.scenario, cast.user, settings.seed, terms);
  return { text: listed ? describeTerms(findings, listed) : text, weighed };
}

async function gatherMaterial(session: PreparationSession, { request, cast }: Prepared): Promise<Material> {
  const { settings, plan, announce } = session;
  const { brief: earlier, question, proposal: typed } = plan.followUp ?? {};
  const { adviser } = await getAdvised(cast.protocol);
  if (!earlier) announce("Weighing the packages");
  const findings: Findings = earlier?.findings ?? adviser.find(cast.scenario, cast.user, settings.seed);
  const proposal = earlier && typed ? await weighProposal(session, cast, earlier, typed) : undefined;
  const openings = (proposal ? [proposal.weighed] : findings.openings).map(({ terms }) => terms);
  const rehearsals = [...(earlier?.rehearsals ?? []), ...(await rehearse(session, cast, openings))];
  const answers = (request.outline?.questions ?? []).map(({ text, assumption }, at) => {
    return { text, assumption, answer: request.answers?.[at]?.trim() || null };
  });
  const { text, documents } = request;
  const caveats = describeUnread(documents);
  const notes = cast.notes.filter((note) => !caveats.includes(note));
  const tested = describeTrackRecord(listPlayers([settings], [cast.user]));
  const { grounds } = cast;
  return { text, answers, documents, caveats, notes, tested, grounds, findings, rehearsals, question, proposal };
}

/** Every part is a stored run, so after a pause or a kill this goes through them again and pays only for the rest. */
export async function playPreparation(given: GroupSession): Promise<RunRecord> {
  const { store, run, settings, watcher } = given;
  const plan = await readPlan<PreparationPlan>(store, run.id);
  const announce = (stage: string): void => watcher?.event([{ kind: "subheading", text: stage }], stage);
  return playGroup(given, async (group) => {
    const session = { ...given, group, plan, announce };
    const budget = describeEstimate(plan, await estimatePreparation(plan, settings));
    watcher?.event([{ kind: "note", text: budget }], "Starting");
    const { request, cast } = plan.cast ? { ...plan, cast: plan.cast } : await draftCast(given, group, plan, announce);
    const prepared: Prepared = { request, cast: await completeCast(session, cast) };
    const material = await gatherMaterial(session, prepared);
    announce("Writing the brief");
    const protocol = createAdviserStep((voice) => writeBrief(voice, material, plan.followUp?.brief));
    return (await finishPart(group, { name: BRIEF_PART, protocol, scenario: prepared, settings })).outcome;
  });
}
