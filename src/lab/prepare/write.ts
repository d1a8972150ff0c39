import type { Voice } from "../../core/voice.js";
import type { Advice, Brief, Material } from "./brief.js";
import { writeCodeAdvice, writeCodeAnswer } from "./code-advice.js";
import { writeModelAdvice, writeModelAnswer } from "./model-advice.js";
import { listSources } from "./sources.js";

/** The earlier advice stands, with the answer to the follow-up in place of any earlier one. */
async function answerFollowUp(voice: Voice | null, material: Material, earlier: Advice): Promise<Advice> {
  const written = voice ? await writeModelAnswer(voice, material, earlier) : { claims: [], dropped: 0 };
  const answer = written.claims.length > 0 ? written.claims : writeCodeAnswer(material);
  const claims = [...answer, ...earlier.claims.filter(({ section }) => section !== "answer")];
  return { ...earlier, claims, dropped: earlier.dropped + written.dropped };
}

/** Only a model with free latitude writes. Code writes for any other, and for one that gives nothing usable. */
export async function writeBrief(voice: Voice | null, material: Material, earlier?: Advice): Promise<Brief> {
  const able = voice?.profile.latitude === "free" ? voice : null;
  const { writer, ladder, opening, settle, claims, dropped, unseen, labels } = earlier
    ? await answerFollowUp(able, material, earlier)
    : ((able && (await writeModelAdvice(able, material))) ?? writeCodeAdvice(material));
  const cited = new Set(claims.flatMap(({ sources }) => sources));
  const sources = listSources(material).filter(({ id, kind }) => kind === "turn" || cited.has(id));
  const { text: _text, documents: _documents, ...rest } = material;
  return { writer, ladder, opening, settle, claims, dropped, unseen, labels, ...rest, sources };
}
