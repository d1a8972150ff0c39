import { LOG_FORMAT } from "../../../core/event.js";
import type { RunRecord } from "../../../core/store.js";
import { NO_USAGE } from "../../../core/usage.js";
import type { Fault, Wording } from "../../../mind/events.js";
import type { Move } from "../moves/index.js";
import type { ChairMove, Package } from "../moves/move.js";
import type { ConferenceEvent } from "../rules/events.js";
import { type ConferenceScenario, conferenceSchema } from "../schema.js";
import { type ConferenceRecord, conferenceDeliverables } from "./deliverables.js";
import type { ConferenceLog } from "./record/log.js";

export const SECRET = "No other company has asked about the berth.";

export const harbour = conferenceSchema.parse({
  title: "The harbour lease",
  situation: "The lease ends in June.",
  rule: "majority",
  topics: [
    { id: "term", question: "How long is the lease?", options: { short: "Two years", long: "Ten years" } },
    { id: "rent", question: "What is the rent?", options: { low: "A low rent", high: "A high rent" } },
  ],
  actors: [
    {
      name: "Port",
      stance: "The quay must be rebuilt.",
      statements: [{ text: "We cannot defer the repairs again." }],
      secrets: [SECRET],
      positions: { term: "long", rent: "high" },
    },
    { name: "Ferry", stance: "We must stay free to leave.", positions: { term: "short", rent: "low" } },
    { name: "Town", stance: "Fares must stay low.", positions: { term: "short", rent: "low" } },
  ],
});

export const RUN: RunRecord = {
  id: "run1",
  protocol: "conference",
  title: harbour.title,
  status: "finished",
  outcome: null,
  usage: NO_USAGE,
  budget: {},
  createdAt: "2026-01-02T03:04:05.000Z",
  updatedAt: "2026-01-02T03:04:05.000Z",
};

export const DEAL = { term: "long", rent: "low" };
export const LONG = { topic: "term", option: "long" };
export const SHORT = { topic: "term", option: "short" };
export const LOW = { topic: "rent", option: "low" };

type Part = ConferenceEvent | readonly ConferenceEvent[];

export function spoke(actor: string, move: Move, text = "Hear me.", wording: Wording = "model"): ConferenceEvent {
  return { type: "spoke", audience: "all", actor, move, text, wording };
}

export function rejected(actor: string, text: string, fault: Fault): ConferenceEvent {
  return { type: "checked", actor, attempts: [{ text, faults: [fault] }] };
}

export function chaired(move: ChairMove): ConferenceEvent {
  return { type: "chaired", audience: "all", actor: "Chair", move, text: "Order.", wording: "plain" };
}

export function debate(topic: string, ...parts: Part[]): ConferenceEvent[] {
  return [
    chaired({ kind: "introduce", topic }),
    { type: "round", audience: "all", topic, round: 1, turns: 9, vote: true },
    ...parts.flat(),
    chaired({ kind: "summarise", topic, option: "", agreed: false }),
  ];
}

export function balloted(actor: string, option: string): ConferenceEvent {
  return { type: "balloted", audience: [actor], actor, topic: "term", option, leanings: {} };
}

export function appraised(actor: string, weight: number, topic = "term"): ConferenceEvent {
  const appraisal = { point: "p", heard: 0, topic, option: "long", effect: weight, trust: 1, weight };
  return { type: "appraised", audience: [actor], actor, appraisals: [appraisal] };
}

export function polled(actor: string, accepts: boolean, instead?: Package): ConferenceEvent {
  return { type: "polled", audience: "all", actor, package: DEAL, accepts, ...(instead ? { instead } : {}) };
}

export function vote(accepted: readonly string[], put: Package = DEAL): ConferenceEvent[] {
  return [
    chaired({ kind: "put", package: put }),
    ...harbour.actors.map(
      ({ name }): ConferenceEvent => ({
        type: "voted",
        audience: "all",
        actor: name,
        accepts: accepted.includes(name),
      }),
    ),
    { type: "counted", audience: "all", package: put, accepted, passed: accepted.length >= 2 },
  ];
}

/** A log that opens as a real one does, and goes on with the given events. */
export function logOf(parts: readonly Part[], changes: Partial<ConferenceScenario> = {}): ConferenceLog {
  const scenario = { ...harbour, ...changes };
  const settings = { seed: 1, model: "scripted", seats: [], profiles: {} };
  const seats = scenario.actors.map(({ name, stance }) => ({ name, stance, veto: false }));
  const positions = scenario.actors.map(({ name, positions = {} }) => ({ actor: name, positions }));
  const events: ConferenceEvent[] = [
    { type: "opened", audience: "all", setting: { ...scenario, seats } },
    ...positions.map((each): ConferenceEvent => ({ type: "sealed", audience: [each.actor], ...each })),
    { type: "declared", audience: "all", positions },
    ...parts.flat(),
  ];
  const started = { type: "started", format: LOG_FORMAT, protocol: "conference", scenario, settings } as const;
  return [started, ...events].map((event, seq) => ({ ...event, seq, step: String(seq) }));
}

export const CHALLENGE = spoke(
  "Town",
  { kind: "challenge", ...SHORT, target: "Port", against: "long" },
  "Ten years would trap the island.",
);
export const TRADE = [
  spoke("Port", { kind: "trade", target: "Ferry", give: LOW, get: LONG }, "A low rent, for ten years."),
  spoke("Ferry", { kind: "accept", target: "Port", give: LONG, get: LOW }, "Done."),
];

/** Town objects, Port and Ferry trade, and both topics are debated. */
export const TALKS = [
  ...debate("term", spoke("Town", { kind: "argue", ...SHORT }, "Keep it brief."), CHALLENGE, TRADE),
  ...debate("rent", spoke("Town", { kind: "support", ...LOW, target: "Ferry" })),
];

export function filesOf(record: Partial<ConferenceRecord> & Pick<ConferenceRecord, "log">) {
  const files = conferenceDeliverables({ calls: [], run: RUN, ...record });
  const named = (name: string) => files.find((file) => file.name === name)?.content ?? "";
  return {
    transcript: named("transcript.md"),
    resolution: named("resolution.md"),
    seating: named("seating.svg"),
    sharedReport: named("report.html"),
    report: named("private/report.html"),
    privateTranscript: named("private/transcript.md"),
  };
}
