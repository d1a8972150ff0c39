import type { Survey } from "../../core/descriptor.js";
import { addWorkloads, buildWorkload, repeatRequest, type Workload } from "../../core/workload.js";
import { estimatePlay, estimateSilentRuns } from "../estimate.js";

/** One batch of questions and a few rewordings, then on a guided model the silent forks that test them. */
const USUAL = { requests: 5, input: 600, output: 100, forks: 6 };

/** What the coach asks for one person, unless told to test its words on a free model too. */
export function estimateCoach(survey: Survey): Workload {
  return addWorkloads(
    [buildWorkload(() => repeatRequest(USUAL.requests, USUAL.input, USUAL.output))],
    [estimateSilentRuns(estimatePlay(survey), USUAL.forks), { free: 0, guided: 1 }],
  );
}
