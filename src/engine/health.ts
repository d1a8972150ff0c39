import { DissensusError, Pause } from "../core/errors.js";
import type { Call, Stop } from "../core/store.js";

const REFUSED = "model.refused";
const FAILING = "model.failing";

/** How many failed replies it takes to judge a model: usually, when none has been usable, and with no more to come. */
const ENOUGH = { usual: 8, unbroken: 5, atEnd: 3 };

/** A model that has given one reply to this many requests is stuck. */
const REPEATS = 6;

/** Counts how each model's replies turn out in one sitting. */
export interface Health {
  /** The run last stopped because its model mostly failed, so failed calls are made again instead of replayed. */
  readonly wasFailing: boolean;
  count(call: Call): void;
  /** Throws a `Pause` if most of a model's replies have failed. */
  check(): void;
  /** The same for a run that has nothing left to play, and so fails. */
  checkAtEnd(): void;
}

interface HealthCounts {
  replies: number;
  /** It has answered a question, or written the JSON that was asked for. */
  followsForms: boolean;
  readonly faults: Map<string, number>;
  readonly texts: Map<string, number>;
}

/** What was wrong with a call's reply, in words that follow "were". */
export function findFault(call: Call): string | undefined {
  if (call.kind === "command" || call.reply === null) return undefined;
  if (call.kind === "weigh") {
    if (call.refusal) return `refused by ${call.refusal}`;
    return call.reply.some((answer) => answer !== null) ? undefined : "not the probabilities that were asked for";
  }
  const { text, cut, refusal } = call.reply;
  if (refusal) return `refused by ${refusal}`;
  if (text.trim() === "") return cut ? "cut off before any answer" : "empty";
  if (call.request.schema) return isJson(text) ? undefined : "not the JSON that was asked for";
  return isNoise(text) ? "garbled" : undefined;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Nearly all signs, or a few words over and over. */
function isNoise(text: string): boolean {
  const words = text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const isLoop = words.length >= 20 && new Set(words).size <= 3;
  return isLoop || words.join("").length < text.replace(/\s/g, "").length / 4;
}

function sum(counts: ReadonlyMap<string, number>): number {
  return [...counts.values()].reduce((total, count) => total + count, 0);
}

function increment(counts: Map<string, number>, key: string): number {
  counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts.get(key) ?? 0;
}

function explain(model: string, { replies, faults }: HealthCounts): { code: string; reason: string; advice: string } {
  const causes = [...faults].sort((a, b) => b[1] - a[1]);
  const [commonest = ""] = causes[0] ?? [];
  const listed = causes.map(([fault, count]) => `${count} ${count === 1 ? "was" : "were"} ${fault}`).join("; ");
  const isRefused = commonest.startsWith("refused");
  return {
    code: isRefused ? REFUSED : FAILING,
    reason: `Do not rely on this run: ${model} mostly failed. Of ${replies} replies, ${listed}.`,
    advice: isRefused
      ? "Reword the scenario, or have the provider relax its filter."
      : commonest.startsWith("cut")
        ? "Try a lower --effort or a larger --window."
        : "Check that it is a chat model and that its server works; `dissensus qualify` measures it.",
  };
}

/** Whether more than half failed, in enough cases to judge by. */
export function hasMostlyFailed(failed: number, total: number): boolean {
  return failed > total / 2 && failed >= (failed === total ? ENOUGH.unbroken : ENOUGH.usual);
}

export function openHealth(lastStop?: Stop): Health {
  const wasFailing = lastStop?.code === REFUSED || lastStop?.code === FAILING;
  const tallies = new Map<string, HealthCounts>();
  let hasPlayed = false;

  function findFailing(isFailing: typeof hasMostlyFailed): ReturnType<typeof explain> | undefined {
    const failing = [...tallies].find(([, { faults, replies }]) => isFailing(sum(faults), replies));
    return failing && explain(...failing);
  }

  return {
    wasFailing,
    count(call) {
      if (call.kind === "command" || call.reply === null) return;
      const tally = tallies.get(call.model) ?? { replies: 0, followsForms: false, faults: new Map(), texts: new Map() };
      tallies.set(call.model, tally);
      tally.replies++;
      const fault = findFault(call);
      if (fault) increment(tally.faults, fault);
      else if (call.kind === "weigh" || call.request.schema) tally.followsForms = true;
      else if (!tally.followsForms && increment(tally.texts, call.reply.text) > REPEATS) {
        increment(tally.faults, "the same words yet again");
      }
    },
    check() {
      hasPlayed = true;
      const found = findFailing(hasMostlyFailed);
      if (found)
        throw new Pause(found.code, found.reason, `${found.advice} Then resume, or resume with another --model.`);
    },
    checkAtEnd() {
      // After an earlier stop one failure is enough. Otherwise, resuming often would finish the run on a broken model.
      const found = findFailing((failed, total) => failed > total / 2 && failed >= (wasFailing ? 1 : ENOUGH.atEnd));
      if (found) throw new DissensusError(found.code, found.reason, `${found.advice} Then start a new run.`);
      if (wasFailing && !hasPlayed) throw new DissensusError(lastStop.code, lastStop.reason, lastStop.remedy);
    },
  };
}
