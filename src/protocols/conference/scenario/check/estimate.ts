import { sum } from "../../../../core/groups.js";
import type { Latitude } from "../../../../core/profile.js";
import { estimateTokens } from "../../../../core/usage.js";
import { thinRange } from "../../../../mind/topic.js";
import { CONCERNS_PER_TOPIC } from "../../../../scenario/sketch.js";
import { draftPlan, speechesInRound } from "../../rules/schedule.js";
import type { ConferenceScenario } from "../../schema.js";
import { TOPICS_AT_ONCE } from "../derive/free.js";
import type { Gaps } from "../derive/gaps.js";

/** For a run that uses every round and retries nothing. Expect it to be right within a factor of two. */
export interface UsageEstimate {
  /** By actors; the chair's are not counted. */
  readonly speeches: number;
  readonly requests: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** So many requests, of so many tokens in and out each. The fixed sizes below come from scripted runs. */
type EstimatedCalls = readonly [count: number, input: number, output: number];

/** Sizes in tokens: of the situation, of an average actor's stance, and of an average topic. */
interface Sizes {
  readonly situation: number;
  readonly stance: number;
  readonly topic: number;
}

const OPTIONS_WHEN_DERIVED = 3;
const VALUES_SHOWN = 5;
const STANCES_IN_A_PROMPT = 20;

export function estimateRun(scenario: ConferenceScenario, gaps: Gaps, latitude: Latitude): UsageEstimate {
  const mean = (texts: string[]): number => estimateTokens(texts.join(" ")) / texts.length;
  const topics = scenario.topics.map((topic) => thinRange(topic, VALUES_SHOWN));
  const sizes = {
    situation: estimateTokens(scenario.situation),
    stance: mean(scenario.actors.map(({ stance }) => stance)),
    topic: mean(topics.map(({ question, options }) => [question, ...Object.values(options)].join(" "))),
  };
  const turns = estimateTurns(scenario);
  const calls = [
    ...estimatePlay(scenario, turns, sizes, latitude),
    ...estimateDerivation({ ...scenario, topics }, gaps, sizes, latitude),
  ];
  const total = (each: (calls: EstimatedCalls) => number): number =>
    Math.round(calls.reduce((all, one) => all + each(one), 0));
  return {
    speeches: Math.round(turns.speeches),
    requests: total(([count]) => count),
    inputTokens: total(([count, input]) => count * input),
    outputTokens: total(([count, , output]) => count * output),
  };
}

interface Turns {
  readonly speeches: number;
  readonly ballots: number;
  readonly polls: number;
  readonly chair: number;
}

function estimateTurns(scenario: ConferenceScenario): Turns {
  const { actors, topics, rounds, agenda, chair, turns = Number.POSITIVE_INFINITY } = scenario;
  const debates = agenda === "together" ? 0 : topics.length * rounds;
  const plan = draftPlan({ ...scenario, seats: actors });
  const onDrafts = Math.min(plan.turns, debates > 0 ? (2 * turns) / 3 : turns);
  const spoken = chair.absent || onDrafts < plan.turns;
  const polls = spoken ? 0 : plan.turns - plan.rounds * plan.speeches;
  const [speeches, ballots] = [debates * speechesInRound(actors.length), chair.absent ? 0 : debates * actors.length];
  const share = Math.min((turns - onDrafts) / (speeches + ballots || 1), 1);
  return {
    speeches: share * speeches + onDrafts - polls,
    ballots: share * ballots,
    polls,
    chair: chair.absent
      ? 0
      : (debates > 0 ? topics.length : 0) + share * debates + (spoken ? onDrafts : plan.rounds) + 2,
  };
}

function estimatePlay(
  { actors, topics }: ConferenceScenario,
  turns: Turns,
  sizes: Sizes,
  latitude: Latitude,
): EstimatedCalls[] {
  const { speeches, ballots, polls, chair } = turns;
  const listeners = actors.length - 1;
  // Every listener weighs every speech's point, in one request before each of its own turns.
  const appraisals = (0.8 * (speeches + ballots + polls) * listeners) / actors.length;
  const points = (speeches * listeners) / appraisals;
  // A speech is checked against each of its speaker's secrets, in one request.
  const secrets = actors.map(({ secrets = [], fallback }) => secrets.length + (fallback ? 1 : 0)).filter(Boolean);
  const guarded = (speeches * secrets.length) / actors.length;
  const asked = sum(secrets) / (secrets.length || 1);
  if (latitude === "guided") {
    return [
      [appraisals, 240 + points * (sizes.stance + 70), points],
      [speeches, sizes.stance + 120, 80],
      [guarded, 350 + 130 * asked, asked],
    ];
  }
  const room = sizes.situation + Math.min(actors.length, STANCES_IN_A_PROMPT) * sizes.stance;
  const choosing = 1300 + 2 * (room + topics.length * sizes.topic);
  return [
    [appraisals, 200 + points * (sizes.stance + 110), 20 * points],
    [speeches, choosing, 340],
    [speeches + chair, room + 500, 120],
    [speeches + chair, 300, 20],
    [guarded, 200 + 250 * asked, 40 * asked],
    [polls / 2, choosing / 2, 20],
  ];
}

function estimateDerivation(
  { actors, topics }: ConferenceScenario,
  gaps: Gaps,
  sizes: Sizes,
  latitude: Latitude,
): EstimatedCalls[] {
  const room = sizes.situation + Math.min(actors.length, STANCES_IN_A_PROMPT) * sizes.stance;
  if (latitude === "free") {
    const parts = Math.ceil(topics.length / TOPICS_AT_ONCE);
    const each = topics.length / parts;
    return [
      [gaps.options.length, room + 130, 40],
      [gaps.actors.length * parts, 400 + sizes.situation + sizes.stance + each * sizes.topic, 200 * each],
    ];
  }
  const listed = topics.reduce((sum, { options }) => sum + (Object.keys(options).length || OPTIONS_WHEN_DERIVED), 0);
  const questions = listed + 2 * topics.length;
  const sketched = gaps.actors.filter(({ scores }) => scores).length;
  const voiced = gaps.actors.filter(({ concerns }) => concerns).length * topics.length * CONCERNS_PER_TOPIC;
  return [
    [gaps.options.length * Math.min(Math.max(actors.length, 3), 5), sizes.stance + 190, 10],
    [2 * sketched, 200 + (questions / 2) * (sizes.stance + sizes.topic + 30), questions],
    [voiced, sizes.situation + sizes.stance + 70, 35],
  ];
}
