import type { Message } from "../../../../core/model.js";
import { findQuotation, type PlacedPassage } from "../../../../mind/passages.js";
import type { DocumentReview, WritingTurn } from "../policy.js";
import { assistant, describeRole, dropStem, user, write } from "../prompt.js";
import { keepUsable } from "./noise.js";

/** The model begins a sentence of the portion, and code finds the rest of it. */
export async function readPortion(
  turn: WritingTurn,
  text: Message,
  portion: readonly PlacedPassage[],
): Promise<DocumentReview> {
  const { voice } = turn;
  const opening = 'The riskiest sentence is: "';
  const asked = [
    text,
    user(`${describeRole(turn)} Quote the one sentence of the document that is most likely to cause trouble.`),
  ];
  const reply = await voice.say({
    purpose: "quotation",
    messages: asked,
    prefill: opening,
    maxTokens: 12,
    temperature: 0.6,
  });
  const begun = reply.text
    .replace(opening, "")
    .replace(/^\s*\[.*?\]/, "")
    .trim();
  const [words = "", after] = begun.split(/["”]/);
  const quoted = reply.cut && after === undefined ? words.replace(/\s+\S*$/, "") : words;
  const quotation = findQuotation(quoted, portion);
  if (!quotation) return { findings: [], refused: keepUsable(quoted) ? [quoted] : [], failed: !keepUsable(quoted) };

  const why = [
    ...asked,
    assistant(`${opening}${quotation.text}"`),
    user("What could go wrong because of it? One short sentence."),
  ];
  const stem = "The problem is that";
  const said = await write(turn, {
    purpose: "objection",
    messages: why,
    prefill: stem,
    sentences: 1,
    maxTokens: 60,
    live: true,
  });
  if (said === "") return { findings: [], refused: [], failed: true };
  const messages = [...why, assistant(said), user("How would you fix that? One short sentence.")];
  const fix = await write(turn, { purpose: "fix", messages, prefill: "We should", sentences: 1, maxTokens: 50 });
  return { findings: [{ quotation, text: dropStem(said, stem), fix }], refused: [], failed: false };
}
