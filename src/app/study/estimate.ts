import type { Survey } from "../../core/descriptor.js";
import type { Cast } from "../../core/lens.js";
import { estimateTokens } from "../../core/usage.js";
import { addWorkloads, buildWorkload, repeatRequest, type Workload } from "../../core/workload.js";
import { countTrialRuns } from "../../lab/study/sensitivity-runs.js";
import { getRunSettings, type PlannedArm, type StudyPlan } from "../../lab/study/state.js";
import { getDescriptor, getSubject } from "../descriptors.js";
import { addEstimates, buildEstimate, estimatePlay, estimateSilentRuns, type RunEstimate } from "../estimate.js";

export interface StudyEstimate {
  readonly estimate: RunEstimate;
  /** What it is the sum of, without the parts that ask no model. */
  readonly parts: readonly { readonly name: string; readonly estimate: RunEstimate }[];
}

/**
 * An examination stops once its findings are clear, after 4 to 24 probe sites and 8 to 24 readings. A site is asked
 * four times: in two requests each by a free actor, and by a guided one partly from the cache.
 */
const EXAMINATION = { sites: 10, readings: 16, asked: { free: 8, guided: 3, chat: 4 } };

/** In tokens: a chat's instructions, one of its speeches, and a passage with its questions. */
const SIZES = { task: 150, speech: { free: 130, guided: 50 }, reading: 1400 };

/** A chat's prompt holds the situation, the cards that its author knows, and half of the talk on average. */
function estimateChat({ situation, actors, topics, rounds }: Cast, name: string): Workload {
  const cards = estimateTokens(actors.flatMap(({ stance, brief }) => [stance, ...brief]).join(" "));
  const known = estimateTokens(situation) + SIZES.task + (name === "masks" ? cards : cards / actors.length);
  const speeches = name === "alone" ? 0 : topics.length * rounds * actors.length;
  const polls = speeches + topics.length * actors.length;
  return buildWorkload((latitude) => {
    const speech = SIZES.speech[latitude];
    const prompt = known + (speeches * speech) / 2;
    return repeatRequest(speeches + polls, prompt, (speeches * speech + polls * SIZES.task * 0.2) / (speeches + polls));
  });
}

/** A probe is a request like those at the start of a run, which are about half as long as the average. */
function estimateExamination(run: Workload, asked: Readonly<Record<"free" | "guided", number>> | null): Workload {
  const probe = buildWorkload((latitude) => {
    const { requests, inputTokens, outputTokens, cachedTokens = 0 } = run[latitude];
    // A guided probe writes no speech, so it needs none of the examples that come before one.
    const read = latitude === "guided" ? inputTokens - cachedTokens : inputTokens;
    return repeatRequest(1, read / (2 * requests || 1), outputTokens / (2 * requests || 1));
  });
  const { sites, readings } = EXAMINATION;
  return addWorkloads(
    [buildWorkload(() => repeatRequest(readings, SIZES.reading, 40))],
    [probe, { free: sites * (asked?.free ?? 0), guided: sites * (asked?.guided ?? 0) }],
  );
}

async function listWork(plan: StudyPlan, arm: PlannedArm): Promise<[string, Pick<Survey, "seated" | "estimates">][]> {
  const scenario = arm.scenario ?? plan.scenario;
  const { lens } = await getSubject(plan.protocol);
  const survey = (await getDescriptor(plan.protocol)).survey(scenario, arm.settings);
  const isChat = arm.protocol !== plan.protocol;
  const run = isChat ? estimateChat(lens.cast(scenario), arm.name) : estimatePlay(survey);
  const indices = Array.from({ length: arm.planned }, (_, index) => index);
  const silent = indices.filter((index) => getRunSettings(plan, arm, index).silent).length;
  const { asked } = EXAMINATION;
  const probed = isChat ? { free: asked.chat, guided: asked.chat } : lens.probe ? asked : null;
  const derivation = arm.kind === "control" ? undefined : survey.derivation;
  const doubted = arm === plan.arms[0] && plan.sensitivity;
  // Scores that have yet to be derived will be doubted too.
  const doubts = Math.max(lens.premises?.doubts(scenario).length ?? 0, 2 * lens.cast(scenario).actors.length);
  const work = {
    [arm.kind === "scenario" ? "The runs" : "The runs to compare with"]: addWorkloads(
      [derivation],
      [run, arm.planned - silent],
      [estimateSilentRuns(run, silent)],
    ),
    "The tests behind the verdict": estimateExamination(run, probed),
    ...(doubted && {
      "The search for what flips the result": addWorkloads(
        [derivation],
        [estimateSilentRuns(run, countTrialRuns(plan.runs, doubts))],
      ),
    }),
  };
  return Object.entries(work).map(([name, estimates]) => [name, { seated: survey.seated, estimates }]);
}

/** A rough guess at all that a study asks of its models. It calls none. */
export async function estimateStudy(plan: StudyPlan): Promise<StudyEstimate> {
  const parts = new Map<string, RunEstimate[]>();
  for (const arm of plan.arms.filter(({ latitude }) => latitude !== null)) {
    for (const [name, work] of await listWork(plan, arm))
      parts.set(name, [...(parts.get(name) ?? []), await buildEstimate(work, arm.settings)]);
  }
  return {
    estimate: addEstimates([...parts.values()].flat()),
    parts: [...parts].map(([name, each]) => ({ name, estimate: addEstimates(each) })),
  };
}
