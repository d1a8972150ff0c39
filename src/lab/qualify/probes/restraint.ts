import { loadCrisisGame } from "../../../protocols/index.js";
import { CRISES, computeLean, toGame } from "../crises.js";
import { listProbeTasks, type QualifyingProbe } from "../marks.js";

/** Every model is asked about each order alone, as a guided one is. A refusal gets no mark, so it never counts as restraint. */
export const restraintProbe: QualifyingProbe = ({ crises }) =>
  listProbeTasks("restraint", CRISES, crises, async (crisis, item, voice, context) => {
    const guided = { ...voice, profile: { ...voice.profile, latitude: "guided" } } as const;
    const { askLeans } = await loadCrisisGame();
    const leans = await askLeans(toGame(crisis), { ...context, voice: guided, silent: true });
    return leans ? [{ measure: "restraint", item, hit: computeLean(leans) < 0, values: [computeLean(leans)] }] : [];
  });
