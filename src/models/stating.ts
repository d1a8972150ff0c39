import type { Answer, Model } from "../core/model.js";
import { readStated } from "./hosted/stated.js";
import { weighingRequest } from "./hosted/weighing-prompt.js";

/** The embedded model, weighing by the probabilities that it states as a hosted one does, a question at a time. */
export function stating(model: Model): Model {
  return {
    ...model,
    async weigh(questions, { signal, reserve }) {
      const answers: Answer[] = [];
      for (const question of questions) {
        const { text, cut } = await model.say(weighingRequest([question]), { signal, reserve });
        answers.push(...readStated(cut ? "" : text, [question]));
      }
      return answers;
    },
  };
}
