import type { Descriptor, Playable, StoredRun, Survey } from "../../core/descriptor.js";
import { type Document, describeUnread } from "../../core/document.js";
import { DissensusError } from "../../core/errors.js";
import type { EngineEvent } from "../../core/event.js";
import { getModel, NO_MODEL, type Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { computeState } from "../../core/view.js";
import { getSettings } from "../../engine/journal.js";
import { countTokens, listPlacedPassages } from "../../mind/passages.js";
import { deliberationLens } from "./lens.js";
import { freePolicy } from "./policies/free/index.js";
import { guidedPolicy } from "./policies/guided/index.js";
import type { DeliberationPolicy } from "./policies/policy.js";
import { QUESTION_SHARE } from "./policies/prompt.js";
import { type DeliberationStep, deliberation, needsModel } from "./protocol.js";
import { describeStage, toLines } from "./report/lines.js";
import { writeMemo } from "./report/memo.js";
import type { DeliberationEvent } from "./rules/events.js";
import type { DeliberationOutcome } from "./rules/outcome.js";
import type { DeliberationState } from "./rules/state.js";
import type { AuthoredDeliberation, DeliberationScenario } from "./scenario.js";
import {
  buildScenario,
  CHALLENGER,
  CLERK,
  deliberationFormat,
  FEWEST_ROLES,
  listSeats,
  SYNTHESISER,
} from "./scenario.js";
import { deliberationBoards } from "./view.js";

type StoredDeliberation = StoredRun<DeliberationEvent | EngineEvent<DeliberationScenario>, DeliberationOutcome>;

const MEMO = "memo.md";

export const deliberationDescriptor: Descriptor<
  DeliberationScenario,
  DeliberationState,
  DeliberationEvent,
  DeliberationStep,
  DeliberationOutcome,
  AuthoredDeliberation
> = {
  protocol: deliberation,
  format: deliberationFormat,
  view: deliberationBoards,
  lens: deliberationLens,
  files: [MEMO],
  async prepare(authored, read) {
    const documents = [];
    for (const path of authored.documents) documents.push(await read(path));
    return toPlayable(authored, documents);
  },
  survey: (scenario, settings) => ({
    dealPossible: null,
    seated: listModels(scenario, settings),
    estimates: buildEstimates(scenario),
    summary: [
      ...scenario.documents.map(({ name, passages }) => `Each role will read ${name}; passages: ${passages.length}.`),
      ...describeUnread(scenario.documents),
    ],
  }),
  admit,
  unread: ({ documents }) => describeUnread(documents),
  lines: toLines,
  stage: describeStage,
  deliverables: (stored) => [{ name: MEMO, content: renderMemo(stored) }],
  summary: (stored) => renderMemo(stored).trimEnd().split("\n"),
};

export function toPlayable(authored: AuthoredDeliberation, documents: readonly Document[]): Playable {
  const scenario = buildScenario(authored, documents);
  return { protocol: scenario.protocol, title: scenario.title, scenario, seats: listSeats(scenario) };
}

/** The model of every seat. A role that has yet to be named plays on the run's own. */
function listModels(scenario: DeliberationScenario | undefined, settings: Settings): string[] {
  const roles = scenario?.roles.slice(0, scenario.size).map(({ name }) => name) ?? [];
  const seated = [...roles, CHALLENGER, SYNTHESISER, CLERK].map((actor) => getModel(settings, actor));
  return [...new Set([...seated, ...(roles.length < (scenario?.size ?? FEWEST_ROLES) ? [settings.model] : [])])];
}

function admit(state: DeliberationState, settings: Settings): void {
  const tokens = estimateTokens(state.scenario?.question ?? "");
  for (const model of listModels(state.scenario, settings)) {
    if (model === NO_MODEL) throw needsModel();
    const room = Math.floor((settings.profiles[model]?.window ?? 0) * QUESTION_SHARE);
    if (tokens <= room) continue;
    throw new DissensusError(
      "input.question",
      `The question is about ${tokens} tokens long, and ${model} has room for ${room}.`,
      "Ask a shorter one, and give the rest as a document with --doc FILE.",
    );
  }
}

function renderMemo({ run, log, calls }: StoredDeliberation): string {
  const state = computeState(deliberation, log);
  const profiles = log.flatMap((event) => ("settings" in event ? Object.entries(event.settings.profiles) : []));
  const settings = getSettings(log);
  const models =
    calls.length > 0 ? [...new Set(calls.map(({ model }) => model))] : listModels(state.scenario, settings);
  return writeMemo(run.outcome ?? deliberation.outcome(state), {
    title: run.title,
    models,
    seed: settings.seed,
    guided: profiles.some(([model, { latitude }]) => models.includes(model) && latitude === "guided"),
    unfinished: run.status !== "finished",
  });
}

function buildEstimates(scenario: DeliberationScenario): Survey["estimates"] {
  const { rounds } = scenario;
  const roles = scenario.size ?? Math.max(scenario.roles.length, FEWEST_ROLES);
  const text = countTokens(listPlacedPassages(scenario.documents));
  const question = estimateTokens(scenario.question);
  const estimate = (policy: DeliberationPolicy) => {
    const { portionTokens } = policy.review;
    const shared = question + Math.min(text, portionTokens);
    return policy.estimate({ roles, rounds, text, shared, portions: Math.ceil(text / portionTokens) });
  };
  return { guided: estimate(guidedPolicy), free: estimate(freePolicy) };
}
