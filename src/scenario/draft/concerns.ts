import type { DraftBrief, DraftedArgument, Outline } from "../../core/draft.js";
import { ENGLISH } from "../../core/language.js";
import type { Voice } from "../../core/protocol.js";
import { asSentence, contentWords, overlap, splitSentences } from "../../mind/text.js";
import { isClaim } from "../sketch.js";
import { askForLines, buildExamples } from "./ask.js";
import { markInferred } from "./outline.js";

const asked = (stance: string, question: string, name: string, option: string): string =>
  `${stance}\n${question}\nTwo reasons that ${name} would give for this: ${option}`;

/** Only reasons for its own option: asked for reasons against another, a small model often argues for it. */
const REASONS = buildExamples("Give two different reasons, in one short sentence each, as this party would say them.", [
  [
    asked(
      "The beekeepers say that spraying in daylight kills their hives.",
      "When may the orchard spray?",
      "Beekeepers",
      "Spraying only at night",
    ),
    "1. Bees stay in their hives after dark, out of reach of the spray.\n2. A lost colony takes us two summers to rebuild.",
  ],
  [
    asked(
      "Lena says that we have no money for removals.",
      "Should the depot move to York?",
      "Lena",
      "Keeping the depot where it is",
    ),
    "1. A move would use up the cash that we need for wages.\n2. The lease on the present depot is already paid for.",
  ],
]);

const BECAUSE = /\b(?:because(?! of)|since(?! \d| last))\s+(.{12,})$/u;
const REASONS_A_TOPIC = 2;

/** The reasons that the text gives a party, and then the model's. */
export async function draftConcerns(
  brief: DraftBrief,
  outline: Outline,
  index: number,
  voice: Voice,
): Promise<DraftedArgument[]> {
  const party = outline.parties?.[index];
  if (!party) throw new RangeError(`The draft has no party ${index}.`);
  const stands = (outline.questions ?? []).flatMap(({ text: question }, topic) => {
    const { options = [], positions = [] } = outline.choices.get(topic) ?? {};
    const option = positions[index] ?? null;
    return option === null ? [] : { topic, question, option, words: options[option]?.text ?? "" };
  });
  // In another language, a small model's own sentences are mostly nonsense, so only the text's reasons are used.
  const writes = brief.language === ENGLISH || voice.profile.latitude === "free";

  const { source } = party.stance;
  const reason = source && (writes ? BECAUSE.exec(source.text)?.[1] : source.text);
  const claims = [
    ...(source && reason ? [{ text: reason, source }] : []),
    ...party.said.map((each) => ({ text: each.text, source: each })),
  ];
  const all = claims.flatMap(({ text, source }): DraftedArgument[] => {
    const bearing = ({ question }: { question: string }): number =>
      overlap(contentWords(question), contentWords(source.text));
    const [stand] = stands.toSorted((a, b) => bearing(b) - bearing(a));
    return stand ? [{ text: asSentence(text), source, topic: stand.topic, option: stand.option, side: "for" }] : [];
  });

  for (const { topic, question, option, words } of writes ? stands : []) {
    const text = `${asked(party.stance.text, question, party.name.text, words)}${brief.language === ENGLISH ? "" : `\nAnswer in ${brief.language}.`}`;
    const lines = await askForLines(voice, "concerns", { context: REASONS, text, prefill: "1.", maxTokens: 70 });
    for (const [claim = ""] of lines.slice(0, REASONS_A_TOPIC).map(splitSentences)) {
      const earlier = all.map((each) => ({ topic: "", text: each.text }));
      if (isClaim(claim, "", earlier)) all.push({ ...markInferred(asSentence(claim)), topic, option, side: "for" });
    }
  }
  return all;
}
