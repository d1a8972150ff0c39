import type { Logged } from "../../core/event.js";
import { playInMemory, type Setup } from "../../engine/play.fixture.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { conference } from "../../protocols/conference/protocol.js";
import type { RunHistory } from "../fork/history.js";
import { buildHistory } from "../fork/history.js";
import { createExplanation } from "./protocol.js";
import type { DecidedTurn } from "./trial.js";

export function conferenceHistory(log: readonly Logged[]): RunHistory {
  return buildHistory(conference, conferenceLens, log);
}

/** Tests a decision's causes through the real engine. */
export async function explained(history: RunHistory, turn: DecidedTurn, setup: Setup) {
  const { run, calls } = await playInMemory(createExplanation(history, turn), {}, setup);
  if (!run.outcome) throw new Error(`The explanation is ${run.status}: ${(run.failure ?? run.pause)?.reason}`);
  return { ...run.outcome, calls };
}
