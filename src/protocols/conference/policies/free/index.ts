import type { Question } from "../../../../core/model.js";
import type { Voice } from "../../../../core/protocol.js";
import { freeAppraiser } from "../../../../mind/appraisers.js";
import { writeFreely } from "../../../../mind/writers.js";
import { createPolicy } from "../guided/index.js";
import type { Assent } from "../guided/judgement.js";
import { writtenCandidates } from "./moves.js";
import { allianceQuestion, voteQuestion } from "./prompt.js";
import { writeFreeScript } from "./speech-prompt.js";

/** The model agrees only if it finds the first choice the likelier. A draw would sometimes record the opposite. */
async function askAssent(voice: Voice | null, purpose: string, question: Question): Promise<Assent> {
  const [stated] = (await voice?.weigh(purpose, [question])) ?? [];
  if (!stated) return { agrees: false, by: "fallback" };
  const [yes = 0, no = 0] = stated;
  return { agrees: yes > no, by: "model", stated };
}

/** The model writes its own moves, and decides what to sign and promise. Code only advises it. */
export const free = createPolicy({
  appraiser: freeAppraiser,
  async proposeMoves(mind, room, recalled, advised, voice) {
    if (!voice) throw new RangeError("The free policy needs a model.");
    const written = await writtenCandidates(mind, room, recalled, advised, voice);
    return { ...written, by: written.candidates.every(({ outvoted }) => outvoted) ? "fallback" : "model" };
  },
  decideSignature: (mind, room, advised, voice) => askAssent(voice, "vote", voteQuestion(mind, room, advised)),
  decidePromise(mind, room, term, keenness, { voice }) {
    const advised = room.caucus?.members[0] === mind.actor.name || keenness >= 0.5;
    return askAssent(voice, "ally", allianceQuestion(mind, room, term, advised));
  },
  scriptSpeech: writeFreeScript,
  pickRewriter: () => writeFreely,
});
