import { slipsIntoEnglish } from "../../../../core/language.js";
import type { Message } from "../../../../core/model.js";
import type { Voice } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import { asSentence } from "../../../../mind/text.js";
import type { Topic } from "../../../../mind/topic.js";
import { cleaned, isClaim, rankOptions, type SketchedConcern } from "../../../../scenario/sketch.js";
import type { Background } from "./events.js";

type ConcernSide = "for" | "against";

/** One reason for the actor's position and one against its worst option, on each topic. A bad one is left out. */
export async function voiceConcerns(card: Actor, background: Background, voice: Voice): Promise<SketchedConcern[]> {
  const concerns: SketchedConcern[] = [];
  for (const topic of background.topics) {
    for (const [side, option] of listSides(card, topic)) {
      const words = topic.options[option] ?? option;
      const { text, cut } = await voice.say({
        purpose: "derive concern",
        messages: concernPrompt(card, background, topic, side, words),
        maxTokens: 80,
        temperature: 0.5,
        sentences: 1,
      });
      const claim = cleaned(text);
      const about = [words, topic.question, card.stance, background.situation].join(" ");
      if (cut || !isClaim(claim, about, concerns) || slipsIntoEnglish(claim, background.language)) continue;
      concerns.push({ topic: topic.id, [side]: option, text: asSentence(claim).normalize("NFC") });
    }
  }
  return concerns;
}

/** An actor that has no view on a topic gets no concerns there. */
function listSides(card: Actor, topic: Topic): [ConcernSide, string][] {
  const scores = card.scores?.[topic.id];
  const allowed = rankOptions(card, topic, scores ?? {});
  const best = card.positions?.[topic.id] ?? (scores ? allowed[0] : undefined);
  const worst = card.redLines?.[topic.id]?.[0] ?? allowed.findLast((option) => option !== best);
  if (best === undefined || worst === undefined) return [];
  return [
    ["for", best],
    ["against", worst],
  ];
}

/** The card comes first, so that the embedded model reads it once for all of the actor's concerns. */
function concernPrompt(card: Actor, background: Background, topic: Topic, side: ConcernSide, words: string): Message[] {
  const task = side === "for" ? "one concrete thing that you gain from it" : "one concrete harm that it does to you";
  const role =
    `${background.situation}\nYou are ${card.name}. ${card.stance}\n` +
    `Answer in one spoken sentence of at most 20 words, in ${background.language}. Invent no statistic.`;
  return [
    { role: "system", content: role },
    {
      role: "user",
      content: `${topic.question}\nYou are ${side} this: ${asSentence(words)}\nSay ${task}, in ${background.language}.`,
    },
  ];
}
