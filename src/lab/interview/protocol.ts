import type { Protocol, Step } from "../../core/protocol.js";
import { buildRequest, type InterviewExchange } from "./prompt.js";
import type { Recollection } from "./recollection.js";

interface InterviewAnswered extends InterviewExchange {
  readonly type: "answered";
  readonly audience: readonly [string];
}

/** An interview, as a run of its own. Each answer is given knowing the earlier ones. */
export function createInterview(
  mind: Recollection,
  questions: readonly string[],
): Protocol<unknown, InterviewExchange[], InterviewAnswered, Step, readonly InterviewExchange[]> {
  return {
    name: "interview",
    initial: () => [],
    fold(exchanges, event) {
      if (event.type !== "answered") return;
      const { question, answer, leftOut } = event;
      exchanges.push({ question, answer, leftOut });
    },
    next: ({ length }) => (length < questions.length ? [{ id: `question/${length + 1}`, actor: mind.name }] : []),
    async act({ actor }, exchanges, { voice }) {
      const question = questions[exchanges.length];
      if (!voice || question === undefined) throw new RangeError("An interview needs a model and a question.");
      const { asking, leftOut } = buildRequest(mind, exchanges, question, voice.profile);
      const { text, cut } = await voice.say(asking);
      // A small model writes a script, with its own name first.
      const whole = text.trim();
      const words = whole.startsWith(`${actor}:`) ? whole.slice(actor.length + 1).trim() : whole;
      const answer = cut && words !== "" ? `${words}…` : words;
      return [{ type: "answered", audience: [actor], question, answer, leftOut }];
    },
    rule: () => [],
    outcome: (exchanges) => exchanges,
  };
}
