import { seeded, shuffled } from "../../../../core/random.js";
import { type ScriptedModel, scriptedModel } from "../../../../models/scripted.fixture.js";

/** Gives replies of a realistic length that pass the checks, by shuffling the words of each request's task. */
export function talker(words: number): ScriptedModel {
  return scriptedModel({
    say({ messages, seed, schema, prefill = "" }) {
      const task = messages.at(-1)?.content.match(/[a-z]{3,}/g) ?? [];
      const text = (count: number) =>
        `${shuffled(seeded(seed, `${count}`), task)
          .slice(0, count)
          .join(" ")}.`;
      if (!schema) return `${prefill} ${text(words)}`.trim();
      const blank = { option: "", newOption: "", target: "", give: "", get: "", changes: [] };
      const moves = ["argue", "decline", "endorse"].map((kind, index) => {
        return { kind, ...blank, point: text(18 + index), reason: text(15), probability: 0.3 };
      });
      return JSON.stringify({ moves });
    },
    // It finds no secret in a speech, since an estimate is of a run that retries nothing.
    weigh: ({ choices }) =>
      choices[0] === "no" ? [1, 0] : choices.map((_, index) => (index === 0 ? 0.4 : 0.6 / (choices.length - 1))),
  });
}
