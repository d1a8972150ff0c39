import type { Playable } from "../../core/descriptor.js";
import type { DraftBrief, DraftOutline, DraftQuestion, ScenarioDraft } from "../../core/draft.js";
import { DissensusError, Pause } from "../../core/errors.js";
import type { Logged } from "../../core/event.js";
import type { Ground } from "../../core/ground.js";
import type { RunRecord, Store } from "../../core/store.js";
import { createRun } from "../../engine/create.js";
import { getSettings } from "../../engine/journal.js";
import { throwIfInterrupted } from "../../engine/stop.js";
import { finishPart, type GroupResources } from "../../lab/group/parts.js";
import { DEFAULT_PROTOCOL } from "../../protocols/index.js";
import { createDraft, createOutlining, DRAFT, type DraftEvent } from "../../scenario/draft/protocol.js";
import { parseScenario } from "../../scenario/parse.js";
import { SCENARIO_FORMATS } from "../descriptors.js";
import { listDraftLines } from "../draft/draft.js";
import { type GroupSession, readPlan } from "../group.js";
import { findActor } from "../people.js";
import { getAdvised, type PreparationPlan, type PreparedCast } from "./plan.js";

const [OUTLINE_PART, DRAFT_PART] = ["outline", "draft"];
const UNANSWERED = "prepare.questions";
export const UNCONFIRMED = "prepare.cast";

export async function findPart(store: Store, id: string, name: string): Promise<RunRecord | undefined> {
  return (await store.parts(id)).find(({ part }) => part?.name === name);
}

export async function findOutline(store: Store, id: string): Promise<DraftOutline | null> {
  return ((await findPart(store, id, OUTLINE_PART))?.outcome ?? null) as DraftOutline | null;
}

/** The questions that a preparation waits to have answered. */
export async function listOpenQuestions(store: Store, { id, pause }: RunRecord): Promise<readonly DraftQuestion[]> {
  if (pause?.code !== UNANSWERED || (await findPart(store, id, DRAFT_PART))) return [];
  return (await findOutline(store, id))?.questions ?? [];
}

/** The answers are kept in the draft that they begin, so a resumption asks nothing twice. */
export async function storeAnswers(store: Store, run: RunRecord, answers: readonly (string | null)[]): Promise<void> {
  const { request } = await readPlan<PreparationPlan>(store, run.id);
  // Who has seen the documents was among the questions, and the brief says what was assumed of it.
  const scenario = { ...request, outline: await findOutline(store, run.id), answers, isSharingSettled: true };
  const settings = getSettings(await store.log(run.id));
  const part = { of: run.id, name: DRAFT_PART };
  await createRun(store, { protocol: { name: DRAFT }, scenario, settings, title: run.title, part });
}

async function askUser(
  { watcher }: GroupSession,
  { signal }: GroupResources,
  { questions }: DraftOutline,
): Promise<(string | null)[]> {
  const answers: (string | null)[] = [];
  for (const [at, question] of questions.entries()) {
    if (!watcher?.question) {
      const remedy = "Send the answers, or answer at a terminal: dissensus resume RUN_ID";
      throw new Pause(UNANSWERED, "There are questions for you before the rehearsal.", remedy);
    }
    answers.push(await watcher.question(question, at + 1, questions.length));
    throwIfInterrupted(signal);
  }
  return answers;
}

/** `typed` names the user's seat, which is otherwise the scenario's `user`. */
export async function toCast(playable: Playable, typed?: string): Promise<PreparedCast> {
  const { protocol, scenario } = playable;
  const { user: named, grounds = [] } = scenario as { user?: string; grounds?: Ground[] };
  const actors = (await getAdvised(protocol)).lens.cast(scenario).actors.map(({ name }) => name);
  const wanted = typed ?? named;
  if (wanted === undefined)
    throw new DissensusError(
      "input.usage",
      "It is not said who you are.",
      `Add --as with one of: ${actors.join(", ")}.`,
    );
  return { protocol, scenario, user: findActor(actors, wanted), grounds, notes: [] };
}

/** The request as it was answered, once it has been. */
export async function findAnswered(store: Store, id: string): Promise<DraftBrief | undefined> {
  const part = await findPart(store, id, DRAFT_PART);
  return part && readPlan<DraftBrief>(store, part.id);
}

export async function findDraft(store: Store, id: string): Promise<ScenarioDraft | null> {
  return ((await findPart(store, id, DRAFT_PART))?.outcome ?? null) as ScenarioDraft | null;
}

export async function readDraftedCast(request: DraftBrief, { yaml, notes }: ScenarioDraft): Promise<PreparedCast> {
  const { prepare } = await getAdvised(DEFAULT_PROTOCOL);
  const playable = await prepare(await parseScenario(yaml, "scenario.yaml", SCENARIO_FORMATS), async (path) => {
    const document = request.documents[request.paths.findIndex((each) => each.normalize() === path.normalize())];
    if (!document) throw new RangeError(`The draft names a document that it was not given: ${path}`);
    return document;
  });
  return { ...(await toCast(playable, request.outline?.user ?? request.as)), yaml, notes };
}

/** To resume from this pause is to accept the cast. Any later part shows that it was accepted before. */
async function requireConfirmation({ store, run }: GroupSession): Promise<void> {
  const parts = await store.parts(run.id);
  const hasGoneOn = parts.some(({ part }) => part?.name !== OUTLINE_PART && part?.name !== DRAFT_PART);
  if (hasGoneOn || run.pause?.code === UNCONFIRMED) return;
  throw new Pause(UNCONFIRMED, "The cast is ready for you to check.", "Resume it to rehearse, or send a correction.");
}

/** Finds the parties, asks the user, and drafts the cast. It gives the request as it was answered. */
export async function draftCast(
  session: GroupSession,
  group: GroupResources,
  plan: PreparationPlan,
  announce: (stage: string) => void,
): Promise<{ request: DraftBrief; cast: PreparedCast }> {
  const { store, run, settings, watcher } = session;
  const { assembleDraft } = await getAdvised(DEFAULT_PROTOCOL);
  if (!assembleDraft) throw new RangeError(`A ${DEFAULT_PROTOCOL} cannot be drafted.`);
  const shared = { settings, needsWorkingModel: true };
  if (!(await findPart(store, run.id, DRAFT_PART))) {
    const stage = "Finding the parties, and what is to be decided";
    announce(stage);
    const onEvent = (event: Logged): void => watcher?.event(listDraftLines(event as Logged<DraftEvent>), stage);
    const protocol = createOutlining(plan.request);
    const { outcome } = await finishPart(group, {
      name: OUTLINE_PART,
      protocol,
      scenario: plan.request,
      onEvent,
      ...shared,
    });
    const answers = plan.asks ? await askUser(session, group, outcome as DraftOutline) : plan.request.answers;
    await storeAnswers(store, run, answers ?? []);
  }
  announce("Drafting the cast");
  const request = (await findAnswered(store, run.id)) ?? plan.request;
  const protocol = createDraft(request, assembleDraft);
  const drafted = await finishPart(group, { name: DRAFT_PART, protocol, scenario: request, ...shared });
  const cast = await readDraftedCast(request, drafted.outcome as ScenarioDraft);
  if (plan.confirms) await requireConfirmation(session);
  return { request, cast };
}
