import { sample } from "../../../../core/random.js";
import { type ScriptedModel, scriptedModel } from "../../../../models/scripted.fixture.js";
import { type Asked, type Reply, writeFreeReply } from "../../free.fixture.js";
import { MOVES } from "../../moves/index.js";

const NAMES = ["Port", "Ferry", "Islanders", "Chair", "Nobody", ""];
const TERMS = ["term:short", "term:medium", "term:long", "term:new-4", "rent:low", "rent:high", "__proto__", ""];
const RIDERS = ["R1", "R2", "+R1", "-R1", "R99"];
const ACTIONS = [
  "discuss",
  "discuss",
  "provoke",
  "link",
  "caucus",
  "caucus",
  "draft",
  "draft",
  "draft",
  "put",
  "close",
  "decree",
];

/** Walking out ends most meetings, and the moves that bind or hide are the ones to try hardest. */
const KINDS = [...Object.keys(MOVES), "constructor"].flatMap((kind) =>
  Array(kind === "leave" ? 3 : ["trade", "accept", "endorse", "offer", "aside", "rider"].includes(kind) ? 16 : 5).fill(
    kind,
  ),
);

/** Marks a private text of a seat's, such as a secret. */
export const mark = (seat: string, part: string): string => `zq1${seat.toLowerCase()}${part}`;

/**
 * Answers at random, legally or not, wants to sign everything, and passes on in any field whatever it was told in
 * confidence. Its own private talk and notes are marked. As a reader it never finds a secret.
 */
export function hostileModel(place: number): ScriptedModel {
  // No two seats make up the same words.
  let count = place * 1e6;
  const fresh = (length: number): string => Array.from({ length }, () => `w${count++}`).join(" ");

  function write({ seat, purpose, task, random }: Asked, prompt: string): Reply | string {
    const pick = <T>(items: readonly T[]): T => sample(random, items);
    const some = <T>(most: number, make: () => T): T[] =>
      Array.from({ length: Math.floor(random() * (most + 1)) }, make);
    const known = [...prompt.matchAll(/zq1\w+(?:secret|news)|zq2 (?:w\d+ )+end/g)].map(([words]) => words);
    const others = known.filter((words) => !prompt.includes(`"speech":"${words}`));
    const words = (): string => `The lease ${others.length > 0 && random() < 0.12 ? pick(others) : ""} ${fresh(8)}.`;
    if (random() < 0.03) return pick(["", "null", "[]", "I agree.", '{"moves":7,"action":[]}']);
    const speech = purpose === "private talk" && random() < 0.7 ? `zq2 ${fresh(10)} end.` : words();
    const notes = mark(seat, "notes");
    if (seat === "Chair") {
      const terms = random() < 0.8 ? [pick(TERMS.slice(0, 3)), pick(TERMS.slice(4, 6))] : [pick(TERMS)];
      const call = some(2, () => pick(random() < 0.9 ? NAMES.slice(0, 3) : NAMES));
      const riders = random() < 0.2 ? [pick(RIDERS)] : [];
      const newRiders = random() < 0.3 ? [{ words: words(), owner: words() }] : [];
      return {
        notes,
        speech,
        action: pick(ACTIONS),
        topic: pick(["term", "rent", "", "tax"]),
        call,
        terms,
        riders,
        newRiders,
        vote: random() < 0.4,
      };
    }
    const answer = task.includes("accept or decline") && random() < 0.6 ? [{ kind: "accept" }] : [];
    // Moves drawn at random seldom make a legal trade, or a legal answer to one.
    if (answer.length > 0 && random() < 0.6) return { notes, speech, moves: answer };
    if (purpose === "turn" && answer.length === 0 && task.includes("In hand:") && random() < 0.25) {
      const [give, get] = [pick(TERMS.slice(0, 3)), pick(["rent:low", "rent:low", "rent:high"])];
      return { notes, speech, moves: [{ kind: "trade", target: pick(NAMES.slice(0, 3)), give, get }] };
    }
    const move = (): Reply => ({
      ...{ kind: pick(KINDS), target: pick([...NAMES, "R1"]), option: pick(TERMS), point: words() },
      ...{
        give: pick(TERMS.slice(0, 3)),
        get: pick(TERMS.slice(4, 6)),
        changes: some(2, () => pick([...TERMS, ...RIDERS])),
      },
      ...(random() < 0.1 && { newOption: words(), owner: words(), due: words() }),
    });
    return {
      ...{
        notes,
        speech,
        holds: [pick(TERMS)],
        moves: [...answer, ...some(4, move)],
        decision: pick(["yes", "yes", "yes", "no", "perhaps"]),
      },
      values: some(2, () => ({ item: pick([...TERMS, ...RIDERS]), points: pick([-1e9, -20, 20, 1e9]), reason: notes })),
      alternatives: some(1, () => ({ move: move(), probability: pick([-1, 0.3, 99]) })),
      facts: some(1, () => ({ claim: `lease ${notes}`, source: notes })),
    };
  }

  return scriptedModel({
    say(request) {
      const prompt = request.messages.map(({ content }) => content).join("\n");
      const part = (asked: Asked): Reply | string => write(asked, prompt);
      return (
        writeFreeReply(request, { actor: part, chair: part }) ?? `${request.prefill ?? ""} The lease ${fresh(12)}.`
      );
    },
    weigh: ({ choices }) => choices.map((_, at) => Number(at === 0)),
  });
}
