import { type Document, describeUnread } from "../../core/document.js";
import { DissensusError } from "../../core/errors.js";
import type { EngineEvent } from "../../core/event.js";
import { modelOf, NO_MODEL, type Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { stateOf } from "../../core/view.js";
import { settingsOf } from "../../engine/journal.js";
import { QUESTION_SHARE } from "../../protocols/deliberation/background.js";
import type { DeliberationEvent } from "../../protocols/deliberation/events.js";
import { deliberationLens } from "../../protocols/deliberation/lens.js";
import type { DeliberationOutcome } from "../../protocols/deliberation/outcome.js";
import { type DeliberationStep, deliberation, needsModel } from "../../protocols/deliberation/protocol.js";
import {
  type AuthoredDeliberation,
  CHALLENGER,
  CLERK,
  type DeliberationScenario,
  FEWEST_ROLES,
  SYNTHESISER,
  scenarioOf,
  seatsOf,
} from "../../protocols/deliberation/schema.js";
import type { DeliberationState } from "../../protocols/deliberation/state.js";
import { memoOf } from "../../report/deliberation/memo.js";
import type { Entry, Playable, Stored } from "../entry.js";
import { estimateOf } from "./estimate.js";
import { linesOf, stageOf } from "./lines.js";

type StoredDeliberation = Stored<DeliberationEvent | EngineEvent<DeliberationScenario>, DeliberationOutcome>;

const MEMO = "memo.md";

export const deliberationEntry: Entry<
  DeliberationScenario,
  DeliberationState,
  DeliberationEvent,
  DeliberationStep,
  DeliberationOutcome,
  AuthoredDeliberation
> = {
  protocol: deliberation,
  lens: deliberationLens,
  files: [MEMO],
  async prepare(authored, read) {
    const documents = [];
    for (const path of authored.documents) documents.push(await read(path));
    return playableOf(authored, documents);
  },
  survey: (scenario, settings) => ({
    dealPossible: null,
    seated: modelsIn(scenario, settings),
    estimates: { guided: estimateOf(scenario, "guided"), free: estimateOf(scenario, "free") },
    summary: [
      ...scenario.documents.map(({ name, passages }) => `Each role will read ${name}; passages: ${passages.length}.`),
      ...describeUnread(scenario.documents),
    ],
  }),
  admit,
  unread: ({ documents }) => describeUnread(documents),
  lines: linesOf,
  stage: stageOf,
  deliverables: (stored) => [{ name: MEMO, content: memo(stored) }],
  summary: (stored) => memo(stored).trimEnd().split("\n"),
};

export function playableOf(authored: AuthoredDeliberation, documents: readonly Document[]): Playable {
  const scenario = scenarioOf(authored, documents);
  return { protocol: scenario.protocol, title: scenario.title, scenario, seats: seatsOf(scenario) };
}

/** The model of every seat. A role that has yet to be named plays on the run's own. */
function modelsIn(scenario: DeliberationScenario | undefined, settings: Settings): string[] {
  const roles = scenario?.roles.slice(0, scenario.size).map(({ name }) => name) ?? [];
  const seated = [...roles, CHALLENGER, SYNTHESISER, CLERK].map((actor) => modelOf(settings, actor));
  return [...new Set([...seated, ...(roles.length < (scenario?.size ?? FEWEST_ROLES) ? [settings.model] : [])])];
}

function admit(state: DeliberationState, settings: Settings): void {
  const tokens = estimateTokens(state.scenario?.question ?? "");
  for (const model of modelsIn(state.scenario, settings)) {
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

function memo({ run, log, calls }: StoredDeliberation): string {
  const state = stateOf(deliberation, log);
  const profiles = log.flatMap((event) => ("settings" in event ? Object.entries(event.settings.profiles) : []));
  const settings = settingsOf(log);
  const models = calls.length > 0 ? [...new Set(calls.map(({ model }) => model))] : modelsIn(state.scenario, settings);
  return memoOf(run.outcome ?? deliberation.outcome(state), {
    title: run.title,
    models,
    seed: settings.seed,
    guided: profiles.some(([model, { latitude }]) => models.includes(model) && latitude === "guided"),
    unfinished: run.status !== "finished",
  });
}
