import { slipsIntoEnglish } from "../../../../core/language.js";
import type { Voice } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import { teach } from "../../../../mind/lesson.js";
import { asSentence } from "../../../../mind/text.js";
import type { Topic } from "../../../../mind/topic.js";
import { cleaned, isClaim, rankOptions, type SketchedConcern } from "../../../../scenario/sketch.js";
import type { Background } from "./events.js";
import { type ConcernSide, REASON } from "./guided-lessons.js";

/** One reason for the actor's position and one against its worst option, on each topic. A bad one is left out. */
export async function voiceConcerns(card: Actor, background: Background, voice: Voice): Promise<SketchedConcern[]> {
  const concerns: SketchedConcern[] = [];
  const party = [`${card.name}.`, card.stance, ...(card.statements ?? []).map(({ text }) => text)].join(" ");
  for (const topic of background.topics) {
    for (const [side, option] of listSides(card, topic)) {
      const words = topic.options[option] ?? option;
      const { text, cut } = await voice.say({
        purpose: "derive concern",
        messages: teach(REASON, { party, question: topic.question, side, option: words }, background.language),
        maxTokens: 80,
        temperature: 0.3,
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
