import type { Adviser } from "../../../core/advice.js";
import type { ConferenceLog } from "../report/record/log.js";
import type { ConferenceScenario } from "../schema.js";
import { createTrial, drawTable, toWeighed } from "./draws.js";
import { findAdvice } from "./findings.js";
import { readRehearsal, stageOpening } from "./rehearsal.js";

export const conferenceAdviser: Adviser<ConferenceScenario> = {
  find: findAdvice,
  weigh: (scenario, user, seed, terms) => toWeighed(createTrial(drawTable(scenario, user, seed))(terms)),
  stage: stageOpening,
  read: (log, user) => readRehearsal(log as ConferenceLog, user),
};
