import type { Descriptor, Playable, StoredRun, Survey } from "../../core/descriptor.js";
import { type Document, describeUnread } from "../../core/document.js";
import { DissensusError } from "../../core/errors.js";
import type { EngineEvent } from "../../core/event.js";
import { ONE_PASS_TOKENS } from "../../core/lesson.js";
import { getModel, NO_MODEL, type Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { computeState } from "../../core/view.js";
import { getSettings } from "../../engine/journal.js";
import { countTokens, listPlacedPassages } from "../../mind/passages.js";
import { list } from "../../report/prose.js";
import { deliberationLens } from "./lens.js";
import { POLICIES } from "./policies/index.js";
import type { DeliberationPolicy } from "./policies/policy.js";
import { divideWindow } from "./policies/portions.js";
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
  isOnePass,
  listSeats,
  listTeamKeys,
  SYNTHESISER,
} from "./scenario.js";
import { deliberationBoards } from "./view.js";

type StoredDeliberation = StoredRun<DeliberationEvent | EngineEvent<DeliberationScenario>, DeliberationOutcome>;

const MEMO = "memo.md";

/** The clerk's small requests: about the question, the roles, the objections, the responses and the dissent. */
const WEIGHINGS = 5;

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
  needsChallenger: true,
  async prepare(authored, read) {
    const documents = [];
    for (const path of authored.documents) documents.push(await read(path));
    return toPlayable(authored, documents);
  },
  survey: (scenario, settings) => ({
    dealPossible: null,
    seated: listModels(scenario, settings),
    estimates: buildEstimates(scenario, settings),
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
  const unmet = state.onePass && state.scenario ? listTeamKeys(state.scenario) : [];
  if (unmet.length > 0) {
    throw new DissensusError(
      "input.one-pass",
      `A deliberation in one pass takes only a question and the names of roles, and this one has ${list(unmet)}.`,
      "Leave that out, or have a team deliberate: with --no-one-pass, or `onePass: false` in a scenario.",
    );
  }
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
    portions: state.comparison?.portions,
    guided: profiles.some(([model, { latitude }]) => models.includes(model) && latitude === "guided"),
    unfinished: run.status !== "finished",
  });
}

function buildEstimates(scenario: DeliberationScenario, settings: Settings): Survey["estimates"] {
  const { rounds, question } = scenario;
  if (isOnePass(scenario, settings)) {
    const pass = { requests: 1, inputTokens: estimateTokens(question) + 100, outputTokens: ONE_PASS_TOKENS / 2 };
    return { guided: pass, free: pass };
  }
  const roles = scenario.size ?? Math.max(scenario.roles.length, FEWEST_ROLES);
  const named = Math.min(roles, scenario.roles.length);
  const text = countTokens(listPlacedPassages(scenario.documents));
  const window = settings.profiles[settings.model]?.window ?? Number.POSITIVE_INFINITY;
  const opening = estimateTokens(question) + Math.min(text, window / 4);
  const estimate = (policy: DeliberationPolicy, timesRead: { text: number; opening: number }) => {
    const room = divideWindow(window, policy, question, text);
    const portions = text === 0 ? 0 : Math.max(1, Math.ceil(text / room.portion));
    const [readings, speeches] = [(roles + 1) * portions, roles + rounds + 2];
    const requests = readings + (portions > 1 ? roles : 0) + speeches + named + WEIGHINGS;
    const carried = portions > 1 ? (portions - 1) * room.carried : 0;
    return {
      requests,
      inputTokens: Math.round(requests * 300 + timesRead.text * text + carried + timesRead.opening * opening),
      outputTokens: (3 * readings + speeches) * policy.words.perspective,
    };
  };
  return {
    // The embedded model reads an opening once, however many seats share it.
    guided: estimate(POLICIES.guided, { text: 1, opening: 1 }),
    free: estimate(POLICIES.free, { text: roles + 1, opening: roles + rounds + 3 }),
  };
}
