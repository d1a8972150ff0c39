import type { Logged } from "../../core/event.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens.js";
import { conference } from "../../protocols/conference/protocol.js";
import { type History, historyOf } from "../fork/history.js";
import { explanationOf } from "./protocol.js";
import type { Decided } from "./trial.js";

export function conferenceHistory(log: readonly Logged[]): History {
  return historyOf(conference, conferenceLens, log);
}

/** Tests a decision's causes through the real engine. */
export async function explained(history: History, turn: Decided, setup: Setup) {
  const { run, calls } = await playInMemory(explanationOf(history, turn), {}, setup);
  if (!run.outcome) throw new Error(`The explanation is ${run.status}: ${(run.failure ?? run.pause)?.reason}`);
  return { ...run.outcome, calls };
}
