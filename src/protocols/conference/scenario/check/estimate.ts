import { sum } from "../../../../core/groups.js";
import type { Latitude } from "../../../../core/profile.js";
import { estimateTokens } from "../../../../core/usage.js";
import { LONGEST_CHAT, LONGEST_LATE_CHAT } from "../../../../mind/chat.js";
import { countTokens, listPlacedPassages } from "../../../../mind/passages.js";
import { READ_WHOLE } from "../../../../mind/shelf.js";
import { thinRange } from "../../../../mind/topic.js";
import { CONCERNS_PER_TOPIC } from "../../../../scenario/sketch.js";
import { draftPlan, speechesInRound } from "../../rules/turn-allowance.js";
import type { ConferenceScenario } from "../../schema.js";
import { TOPICS_AT_ONCE } from "../derive/free.js";
import type { Gaps } from "../derive/gaps.js";
import { READING_TOKENS } from "../reading/concerns.js";
import type { Attached } from "../reading/protocol.js";

/** For a run that uses every round and retries nothing. Expect it to be right within a factor of two. */
export interface UsageEstimate {
  /** By actors; the chair's are not counted. */
  readonly speeches: number;
  readonly requests: number;
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly cacheWriteTokens: number;
  readonly outputTokens: number;
}

/** So many requests, of so many tokens in and out each. In a chat, `cached` of those in are repeated. The fixed sizes below come from scripted runs. */
type EstimatedCalls = readonly [count: number, input: number, output: number, cached?: number];

/** Sizes in tokens: of the situation, of an average actor's stance and of the documents in its chat, and of an average topic. */
interface Sizes {
  readonly documents: number;
  readonly situation: number;
  readonly stance: number;
  readonly topic: number;
}

const VALUES_SHOWN = 5;
const STANCES_IN_A_PROMPT = 20;

/** Tokens in the parts of a free meeting. The rules include the reply's schema, and a turn or a vote is a whole reply. */
const FREE = {
  ...{ actorRules: 3000, chairRules: 1500, task: 90 },
  ...{ speech: 140, remark: 60, turn: 330, vote: 150 },
  ...{ longestRecord: 40_000, minutes: 900 },
};

/** `derivation` is the part of `whole` that comes before play. */
export function estimateRun(
  scenario: Attached,
  gaps: Gaps,
  latitude: Latitude,
): { whole: UsageEstimate; derivation: UsageEstimate } {
  const mean = (texts: string[]): number => estimateTokens(texts.join(" ")) / texts.length;
  const topics = scenario.topics.map((topic) => thinRange(topic, VALUES_SHOWN));
  const shelves = measureShelves(scenario);
  const sizes = {
    documents: sum(shelves.map((own) => Math.min(sum(own), READ_WHOLE))) / shelves.length,
    situation: estimateTokens(scenario.situation),
    stance: mean(scenario.actors.map(({ stance }) => stance)),
    topic: mean(topics.map(({ question, options }) => [question, ...Object.values(options)].join(" "))),
  };
  const turns = estimateTurns(scenario, latitude);
  const before = [
    ...shelves.flat().map((tokens) => estimateReading(topics.length, tokens, sizes, latitude)),
    ...estimateDerivation({ ...scenario, topics }, gaps, sizes, latitude),
  ];
  const play = (latitude === "free" ? estimateFreePlay : estimateGuidedPlay)(scenario, turns, sizes);
  return { whole: addUp([...before, ...play], turns.speeches), derivation: addUp(before, 0) };
}

function addUp(calls: readonly EstimatedCalls[], speeches: number): UsageEstimate {
  const total = (each: (calls: EstimatedCalls) => number): number =>
    Math.round(calls.reduce((all, one) => all + each(one), 0));
  return {
    speeches: Math.round(speeches),
    requests: total(([count]) => count),
    inputTokens: total(([count, input]) => count * input),
    cachedTokens: total(([count, , , cached = 0]) => count * cached),
    cacheWriteTokens: total(([count, input, , cached = input]) => count * (input - cached)),
    outputTokens: total(([count, , output]) => count * output),
  };
}

/** For each actor, the tokens in everyone's documents and in its own, where there are any. */
function measureShelves({ attached = [], documents, actors }: Attached): number[][] {
  const measure = (paths: readonly string[] = []): number =>
    countTokens(listPlacedPassages(attached.flatMap(({ path, document }) => (paths.includes(path) ? document : []))));
  const shared = measure(documents);
  return actors.map((actor) => [shared, measure(actor.documents)].filter(Boolean));
}

/** An actor reads each shelf once a topic. A guided one is shown a single passage. */
function estimateReading(topics: number, tokens: number, sizes: Sizes, latitude: Latitude): EstimatedCalls {
  const task = sizes.situation + sizes.stance + sizes.topic + 150;
  return latitude === "free" ? [topics, task + Math.min(tokens, READING_TOKENS), 200] : [topics, task + 100, 30];
}

interface Turns {
  readonly speeches: number;
  readonly ballots: number;
  readonly polls: number;
  readonly rounds: number;
}

function estimateTurns(scenario: ConferenceScenario, latitude: Latitude): Turns {
  const { actors, topics, rounds, agenda, chair, turns = Number.POSITIVE_INFINITY } = scenario;
  const debates = agenda === "together" ? 0 : topics.length * rounds;
  const plan = draftPlan({ ...scenario, seats: actors });
  const onDrafts = Math.min(plan.turns, debates > 0 ? (2 * turns) / 3 : turns);
  const spoken = chair.absent || onDrafts < plan.turns;
  const polls = spoken ? 0 : plan.turns - plan.rounds * plan.speeches;
  const speeches = debates * speechesInRound(actors.length);
  // A free chair's ballots come out of the turns for speeches.
  const ballots = chair.absent || latitude === "free" ? 0 : debates * actors.length;
  const share = Math.min((turns - onDrafts) / (speeches + ballots || 1), 1);
  return {
    speeches: share * speeches + onDrafts - polls,
    ballots: share * ballots,
    polls,
    rounds: share * debates + (plan.rounds * onDrafts) / plan.turns,
  };
}

/** How many of so many speeches are checked against their speaker's secrets, in one request each, and against how many. */
function estimateChecks({ actors }: ConferenceScenario, speeches: number): { guarded: number; asked: number } {
  const secrets = actors.map(({ secrets = [], fallback }) => secrets.length + (fallback ? 1 : 0)).filter(Boolean);
  return { guarded: (speeches * secrets.length) / actors.length, asked: sum(secrets) / (secrets.length || 1) };
}

function estimateGuidedPlay(scenario: ConferenceScenario, turns: Turns, sizes: Sizes): EstimatedCalls[] {
  const { actors } = scenario;
  const { speeches, ballots, polls } = turns;
  const listeners = actors.length - 1;
  // Every listener weighs every speech's point, in one request before each of its own turns.
  const appraisals = (0.8 * (speeches + ballots + polls) * listeners) / actors.length;
  const points = (speeches * listeners) / appraisals;
  const { guarded, asked } = estimateChecks(scenario, speeches);
  return [
    [appraisals, 420 + points * (sizes.stance + 70), points, 420],
    // Most speeches open with a response. The examples before each order are the same for all.
    [0.75 * speeches, 300, 18, 250],
    [speeches, 430, 40, 380],
    [scenario.chair.absent ? 0 : turns.rounds + 2, 300, 45, 250],
    // Only what a speech adds to its order is checked, which is mostly the response.
    [0.75 * guarded, 200 + 60 * asked, asked],
  ];
}

/** The requests of so many seats, each with a chat that grows evenly to `length` tokens, but for its summaries. */
function estimateChats(seats: number, requests: number, system: number, length: number, reply: number): EstimatedCalls {
  const mean = length <= LONGEST_CHAT ? length / 2 : 0.65 * LONGEST_LATE_CHAT;
  const written = Math.min((seats * (system + length)) / requests, system + mean);
  return [requests, system + mean, reply, system + mean - written];
}

/** One request is one act of an actor's or the chair's, and each hears all the others. */
function estimateFreePlay(scenario: ConferenceScenario, turns: Turns, sizes: Sizes): EstimatedCalls[] {
  const { actors, topics, chair } = scenario;
  const { speeches } = turns;
  const votes = turns.polls + actors.length;
  const chaired = chair.absent ? 0 : turns.rounds + 2;
  const room = sizes.situation + actors.length * sizes.stance + 2 * topics.length * sizes.topic;
  const heard = speeches * FREE.speech + (votes + chaired) * FREE.remark;
  const acts = speeches + votes;
  const reply = (speeches * FREE.turn + votes * FREE.vote) / acts;
  const own = (acts / actors.length) * (FREE.task + reply);
  const { guarded, asked } = estimateChecks(scenario, acts);
  return [
    estimateChats(actors.length, acts, FREE.actorRules + room + sizes.documents, heard + own, reply),
    ...(chair.absent
      ? []
      : [estimateChats(1, chaired, FREE.chairRules + room, heard + chaired * (FREE.task + FREE.vote), FREE.vote)]),
    [guarded, 200 + 250 * asked, 40 * asked],
    [1, FREE.chairRules + room + Math.min(heard, FREE.longestRecord), FREE.minutes],
  ];
}

function estimateDerivation(
  { actors, topics }: ConferenceScenario,
  gaps: Gaps,
  sizes: Sizes,
  latitude: Latitude,
): EstimatedCalls[] {
  const room = sizes.situation + Math.min(actors.length, STANCES_IN_A_PROMPT) * sizes.stance;
  const options: EstimatedCalls = [gaps.options.length, room + 130, 40];
  if (latitude === "free") {
    const parts = Math.ceil(topics.length / TOPICS_AT_ONCE);
    const each = topics.length / parts;
    return [
      options,
      [gaps.actors.length * parts, 400 + sizes.situation + sizes.stance + each * sizes.topic, 200 * each],
    ];
  }
  const sketched = gaps.actors.filter(({ scores }) => scores).length;
  const proposals = sum(topics.map(({ options, range }) => (range ? 2 : Object.keys(options).length || 3)));
  const voiced = gaps.actors.filter(({ concerns }) => concerns).length * topics.length * CONCERNS_PER_TOPIC;
  return [
    options,
    [sketched, 200 + proposals * (sizes.stance + 15), 2 * proposals],
    // About one position in three is doubtful, and gets a second opinion.
    [(sketched * topics.length) / 3, 250 + sizes.stance + sizes.topic, 35, 250],
    [voiced, 230 + sizes.stance, 30, 200 + sizes.stance],
  ];
}
