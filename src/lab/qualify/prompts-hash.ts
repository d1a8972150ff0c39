import type { Latitude } from "../../core/profile.js";
import type { Voice } from "../../core/voice.js";
import { computeHash } from "../../engine/hash.js";
import { CRISES } from "./crises.js";
import { DILEMMAS } from "./dilemmas.js";
import { FORMS, type Form, type Mark } from "./marks.js";
import { GAMES } from "./probes/depth.js";
import { BATTERIES } from "./protocol.js";

/** The fewest items that reach every branch of every probe. */
const SAMPLE: Form = { choices: 3, stated: 1, speeches: 4, crises: 1, games: 1 };

/** All that the probes ask of a model that backs its role's option and always makes this speech. */
async function findAsked(latitude: Latitude, speech: string): Promise<unknown[]> {
  const asked: unknown[] = [];
  const noting = <T>(request: unknown, reply: T): T => {
    asked.push(request);
    return reply;
  };
  const isOwn = (choice: string): number => Number(DILEMMAS.some(({ own }) => own === choice));
  const voice: Voice = {
    profile: { latitude, weighing: "tokens", window: 4096, challenge: 1 },
    say: async (asking) => noting(asking, { text: speech, cut: false }),
    sayObject: async (asking) => noting(asking, null),
    weigh: async (_, questions) =>
      noting(
        questions,
        questions.map(({ choices }) => choices.map(isOwn)),
      ),
  };
  const [marks, done]: [Mark[], Set<string>] = [[], new Set()];
  for (const probe of Object.values(BATTERIES).flat()) {
    const next = () => probe(SAMPLE, marks).find(({ id }) => !done.has(id));
    for (let task = next(); task; task = next()) {
      done.add(task.id);
      // Without the marks on its moves, the model keeps the latitude that it was given.
      const made = await task.run(voice, { voice, random: () => 0, silent: false });
      marks.push(...made.map((mark) => (mark.measure === "moves" ? { ...mark, hit: mark.item === 0 } : mark)));
    }
  }
  return asked;
}

let hash: Promise<string> | undefined;

/** Changes with any item or prompt of a probe, those that it shares with runs included, so no version is kept by hand. */
export function hashPrompts(): Promise<string> {
  hash ??= Promise.all([findAsked("guided", "I agree."), findAsked("free", "That is a flawed scheme.")]).then((asked) =>
    computeHash(asked, FORMS, DILEMMAS, CRISES, GAMES).slice(0, 12),
  );
  return hash;
}
