import type { Playable } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { Scenario } from "../../core/format.js";
import { createRun } from "../../engine/create.js";
import { formatStudyTitle } from "../../lab/findings/figures.js";
import { STUDY } from "../../lab/study/record.js";
import { getDescriptor } from "../descriptors.js";
import { storeDraft } from "../draft/draft.js";
import type { RunEstimate } from "../estimate.js";
import { storeFork } from "../inquiries/fork.js";
import { withPerson } from "../people.js";
import { admitPlayable } from "../play.js";
import { estimateDraft } from "../prepare/estimate.js";
import { newSettings } from "../settings.js";
import { estimateStudy, type StudyEstimate } from "../study/estimate.js";
import { planStudy } from "../study/plan.js";
import { listSeatModels } from "./operator-limits.js";
import { requirePlayable } from "./permit.js";
import type { DraftRequest, ForkRequest, RunRequest, StudyRequest } from "./requests.js";
import type { Service } from "./service.js";
import { createReader, readDocuments, readNamedDocuments, readSentScenario, toPlayable } from "./uploads.js";

export async function readPlayable({ store, offer }: Service, request: RunRequest): Promise<Playable> {
  const read = await toPlayable(
    await readSentScenario(request, offer),
    await readNamedDocuments(store, request),
    request.scenario,
  );
  const descriptor = await getDescriptor(read.protocol);
  return (request.people ?? []).reduce((playable, name) => withPerson(playable, descriptor, name), read);
}

/** Each of these checks all of its input, stores a run that has yet to be played, and gives its id. */
export async function submitRun(service: Service, request: RunRequest): Promise<string> {
  return storePlayable(service, await readPlayable(service, request), request);
}

export async function storePlayable(
  { store, offer }: Service,
  playable: Playable,
  request: Omit<RunRequest, "scenario">,
): Promise<string> {
  const { title, scenario, seats } = playable;
  const budget = offer.capped(request);
  const { commands, needsChallenger = false } = await getDescriptor(playable.protocol);
  const settings = await newSettings(seats, {
    needsChallenger,
    seed: request.seed,
    difficulty: request.difficulty,
    // A person could answer a task's question only on the command line, so it ends where it would ask.
    escalation: commands ? "flag" : request.escalation,
    ...budget,
    ...offer.choose(request.model, listSeatModels(seats)),
  });
  const { protocol } = await admitPlayable(playable, settings);
  return createRun(store, { protocol, scenario, settings, title, budget });
}

export async function checkDraft({ offer }: Service, request: DraftRequest): Promise<{ estimate: RunEstimate }> {
  const settings = await newSettings([], { ...offer.choose(request.model), skipKeyCheck: true });
  const documents = await readDocuments(request.documents);
  return { estimate: await estimateDraft({ text: request.brief, documents }, settings) };
}

export async function submitDraft({ store, offer }: Service, request: DraftRequest): Promise<string> {
  const { brief: text, language, seed, as, shared } = request;
  const documents = await readDocuments(request.documents);
  const everyones = await Promise.all((shared ?? []).map(createReader(documents)));
  const [paths = [], open] = [documents, everyones].map((some) => some.map(({ name }) => name));
  const brief = { text, as, documents, paths, shared: open };
  return storeDraft(store, brief, { language, seed, ...offer.capped(request), ...offer.choose(request.model) });
}

async function requireStudiable(scenario: Scenario): Promise<Scenario> {
  if (!(await getDescriptor(scenario.protocol)).commands) return scenario;
  throw new DissensusError("access.solve", "A server plays a task, but studies none.", "Use `dissensus study`.");
}

async function planSentStudy({ store, offer }: Service, request: StudyRequest): ReturnType<typeof planStudy> {
  const { runs, seed, variant, variants, controls, silent, spoken, sensitivity, escalation } = request;
  await readSentScenario(request, offer);
  const documents = await readNamedDocuments(store, request);
  const read = async (_file: string, { variant }: { readonly variant?: string }): Promise<Playable> =>
    toPlayable(
      await requireStudiable(await readSentScenario({ scenario: request.scenario, variant }, offer)),
      documents,
      request.scenario,
    );
  const seated: string[] = [];
  for (const each of [variant, ...(variants ?? [])])
    seated.push(...listSeatModels((await read("", { variant: each })).seats));
  const models = request.models?.map(offer.named) ?? [];
  const chosen = offer.choose(request.model ?? models[0], [...models, ...seated]);
  const options = { runs, seed, variant, variants, models, controls, silent, spoken, sensitivity, escalation };
  const isName = typeof request.scenario === "string" && /^[\w-]+$/.test(request.scenario);
  return planStudy(
    isName ? String(request.scenario) : "scenario.yaml",
    { ...options, ...offer.capped(request), ...chosen },
    read,
  );
}

export async function checkStudy(service: Service, request: StudyRequest): Promise<StudyEstimate> {
  return estimateStudy((await planSentStudy(service, request)).plan);
}

export async function submitStudy(service: Service, request: StudyRequest): Promise<string> {
  const { store, offer } = service;
  const { title, plan } = await planSentStudy(service, request);
  const id = await createRun(store, {
    protocol: { name: STUDY },
    scenario: plan,
    settings: plan.arms[0].settings,
    title,
    budget: offer.capped(request),
  });
  // As a name and not the title, which its runs' shareable files would repeat.
  if (request.variant) await store.rename(id, formatStudyTitle(title, plan.arms[0]));
  return id;
}

export async function submitFork(service: Service, id: string, request: ForkRequest): Promise<string> {
  const { store, offer } = service;
  const { run, settings } = await requirePlayable(service, id);
  const { turn, inject, to, topic, against, seed, escalation, change } = request;
  const forked = await storeFork(store, run.id, {
    ...{ turn, inject, to, topic, for: request.for, against, seed, ...(escalation && { escalation }) },
    ...offer.capped(request),
    sent: {
      change: typeof change === "object" ? JSON.stringify(change, null, 1) : change,
      read: createReader(await readDocuments(request.documents)),
      modelsFor: (seats) => offer.choose(request.model ?? settings.model, listSeatModels(seats)),
    },
  });
  return forked.run.id;
}
