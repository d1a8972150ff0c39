import { isEnglish } from "../../core/language.js";
import type { Message } from "../../core/model.js";
import { estimateTokens } from "../../core/usage.js";
import type { Voice, VoiceRequest } from "../../core/voice.js";
import type { Advice, Claim, Material, Source } from "./brief.js";
import { createClaimCheck } from "./check.js";
import { chooseOpening, listShortlisted } from "./facts.js";
import { acceptLabels } from "./labels.js";
import {
  answerSchema,
  briefSchema,
  buildThinkingPrompt,
  buildWritingPrompt,
  repairSchema,
  translatedBriefSchema,
  type WrittenClaim,
  writeComplaint,
} from "./prompt.js";
import { listSources } from "./sources.js";

const REPLY_TOKENS = 7000;
const MOST_DOCUMENT_TOKENS = 60_000;

interface Writing {
  readonly voice: Voice;
  readonly material: Material;
  readonly sources: readonly Source[];
  readonly request: VoiceRequest;
}

/** The documents get what the window has left after the rest of the prompt, the notes, the reply and its repair. */
async function beginWriting(voice: Voice, material: Material, earlier?: Advice): Promise<Writing> {
  const { window } = voice.profile;
  const maxTokens = Math.min(REPLY_TOKENS, Math.floor(window / 5));
  const bare = buildWritingPrompt(material, listSources(material, 0), earlier);
  const left = window - 2.5 * maxTokens - estimateTokens(JSON.stringify(bare));
  // Each passage's id and place take room too.
  const sources = listSources(material, Math.min(left / 2, MOST_DOCUMENT_TOKENS));
  const thinking = {
    purpose: "first thoughts",
    messages: buildThinkingPrompt(sources),
    temperature: 0.5,
    mayFail: true,
  };
  const notes = earlier ? "" : (await voice.say({ ...thinking, maxTokens: Math.floor(maxTokens / 2) })).text;
  const messages = buildWritingPrompt(material, sources, earlier, notes);
  return { voice, material, sources, request: { purpose: "brief", messages, maxTokens, temperature: 0.3 } };
}

function toClaim({ section, lead, text, say, quote, quoteFrom, answeredAt, sources }: WrittenClaim): Claim {
  const readId = (typed: string): string => typed.replace(/[[\]\s]/g, "");
  const unquote = (words: string): string => words.trim().replace(/^[“„«"](.*)[”“»"]$/su, "$1");
  const quoted = unquote(quote) === "" ? null : { text: unquote(quote), source: readId(quoteFrom) };
  const answer = readId(answeredAt) || null;
  const cited = [quoted?.source, ...sources.map(readId), answer].filter((id): id is string => Boolean(id));
  const words = { lead: lead.trim(), text: text.trim(), say: unquote(say) };
  return { section, ...words, quote: quoted, answeredAt: answer, sources: [...new Set(cited)] };
}

/** Sends the claims that fail their checks back once, and drops those that fail again. */
async function keepSound(
  { voice, material, sources, request }: Writing,
  reply: { readonly claims: readonly WrittenClaim[] },
  ladder: Advice["ladder"],
): Promise<Pick<Advice, "claims" | "dropped">> {
  const check = createClaimCheck(material, sources, ladder);
  const findFaults = (written: WrittenClaim): string[] => check(toClaim(written), written.sums);
  const failed = reply.claims
    .map((written, at) => ({ number: at + 1, lead: written.lead, faults: findFaults(written) }))
    .filter(({ faults }) => faults.length > 0);
  const messages: Message[] = [
    ...request.messages,
    { role: "assistant", content: JSON.stringify(reply) },
    { role: "user", content: writeComplaint(failed) },
  ];
  const repaired =
    failed.length > 0 ? await voice.sayObject({ ...request, purpose: "brief again", messages }, repairSchema) : null;
  const claims = reply.claims.flatMap((written, at) => {
    if (!failed.some(({ number }) => number === at + 1)) return toClaim(written);
    const repair = repaired?.repairs.find(({ number }) => number === at + 1)?.claim;
    return repair && findFaults(repair).length === 0 ? toClaim({ ...repair, section: written.section }) : [];
  });
  return { claims, dropped: reply.claims.length - claims.length };
}

/** Null when the model gives nothing usable. */
export async function writeModelAdvice(voice: Voice, material: Material): Promise<Advice | null> {
  const writing = await beginWriting(voice, material);
  const schema = isEnglish(material.findings.language) ? briefSchema : translatedBriefSchema;
  const reply = await voice.sayObject({ ...writing.request, mayFail: true }, schema);
  if (!reply) return null;
  const { claims, dropped } = await keepSound(writing, reply, reply.ladder);
  if (claims.length === 0) return null;
  const allowed = listShortlisted(material).filter(({ weighed }) => weighed.bar === null);
  const settle = allowed.find(({ id, maySettle }) => maySettle && id === reply.settle.trim())?.weighed;
  return {
    unseen: listSources(material).length - writing.sources.length,
    ...{ writer: "model", ladder: reply.ladder, dropped, claims: claims.filter(({ section }) => section !== "answer") },
    opening: allowed.find(({ id }) => id === reply.opening.trim())?.weighed ?? chooseOpening(material),
    settle: settle ?? material.findings.settle,
    labels: acceptLabels("labels" in reply ? (reply.labels as object) : {}),
  };
}

/** The claims that answer a follow-up. There are none when the model gives nothing usable. */
export async function writeModelAnswer(
  voice: Voice,
  material: Material,
  earlier: Advice,
): Promise<Pick<Advice, "claims" | "dropped">> {
  const writing = await beginWriting(voice, material, earlier);
  const reply = await voice.sayObject({ ...writing.request, mayFail: true }, answerSchema);
  const { claims, dropped } = await keepSound(writing, reply ?? { claims: [] }, earlier.ladder);
  return { claims: claims.map((claim) => ({ ...claim, section: "answer" })), dropped };
}
