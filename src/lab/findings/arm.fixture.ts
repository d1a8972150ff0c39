import type { Cast } from "../../core/lens.js";
import { NO_USAGE } from "../../core/usage.js";
import type { StudyRecord } from "../study/record.js";
import type { ArmRecord, RunDigest } from "./arm.js";

const role = (name: string) => ({ name, stance: "", brief: [], worth: {}, refuses: {} });

const CAST: Cast = {
  title: "The lease",
  situation: "The lease ends in June.",
  language: "English",
  rounds: 1,
  topics: [
    { id: "term", question: "How long?", options: { short: "Two years", long: "Ten years" } },
    { id: "rent", question: "What rent?", options: { low: "Low rent", high: "High rent" } },
  ],
  actors: [role("Port"), role("Ferry")],
};

/** In a deal, Port gives up the rent and Ferry the term. With none, Ferry holds out for its term. */
function runOf(seed: number, ending: "deal" | "none" | "failed"): RunDigest {
  const track = (actor: string, topic: string, first: string, last: string) => ({
    actor,
    topic,
    said: [first, last],
    held: [first, first],
  });
  const results = {
    deal: { label: "a deal", choices: { term: "long", rent: "low" }, holdouts: [] },
    none: { label: "no deal", choices: {}, holdouts: ["Ferry"] },
    failed: null,
  };
  return {
    id: `run${seed}`,
    seed,
    status: ending === "failed" ? "failed" : "finished",
    ...(ending === "failed" && { failure: { code: "model.rejected", reason: "It was refused.", remedy: "Retry." } }),
    silent: false,
    result: results[ending],
    tracks: [
      track("Port", "term", "long", "long"),
      track("Port", "rent", "high", "low"),
      track("Ferry", "term", "short", ending === "deal" ? "long" : "short"),
      track("Ferry", "rent", "low", "low"),
    ],
    speeches: { all: 4, written: 4, rejected: 0, replaced: 0, nearRepeats: 1 },
    usage: NO_USAGE,
    questions: { asked: 0, cached: 0 },
    milliseconds: 1,
  };
}

/** One letter a seed: `d` a deal, `n` no deal, `f` a failed run. */
export function armOf(endings: string, more: Partial<ArmRecord> = {}): ArmRecord {
  return {
    id: "scenario",
    kind: "scenario",
    name: "scenario",
    model: "ollama:test",
    latitude: "guided",
    players: [],
    planned: endings.length,
    cast: CAST,
    runs: [...endings].map((letter, at) => runOf(at + 1, letter === "d" ? "deal" : letter === "n" ? "none" : "failed")),
    verdict: null,
    ...more,
  };
}

export function studyOf(arms: readonly ArmRecord[], more: Partial<StudyRecord> = {}): StudyRecord {
  const runs = arms[0]?.planned ?? 0;
  return {
    id: "study1",
    title: CAST.title,
    protocol: "conference",
    status: "finished",
    createdAt: "2026-01-01T00:00:00.000Z",
    plan: { file: "lease.yaml", runs, seed: 1, silent: false, spoken: runs, sensitivity: false },
    arms,
    assumptions: [{ actor: "Port", part: "stance", text: "The quay must be rebuilt.", origin: "authored" }],
    sensitivity: null,
    usage: NO_USAGE,
    questions: { asked: 0, cached: 0 },
    milliseconds: 1,
    ...more,
  };
}
