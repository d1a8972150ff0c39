import type { Answer, Model } from "../core/model.js";
import { readStated } from "./hosted/stated.js";
import { weighingRequest } from "./hosted/weighing-prompt.js";

/** The embedded model, weighing by the probabilities that it states as a hosted one does, a question at a time. */
export function stating(model: Model): Model {
  return {
    ...model,
    async weigh(questions, { signal, reserve, onRefusal }) {
      const answers: Answer[] = [];
      for (const question of questions) {
        const { text, cut, refusal } = await model.say(weighingRequest([question]), { signal, reserve });
        if (refusal) onRefusal?.(refusal);
        answers.push(...readStated(cut ? "" : text, [question]));
      }
      return answers;
    },
  };
}
