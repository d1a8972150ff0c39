import { sample, seeded } from "../../src/core/random.js";
import type { Received } from "../../src/models/server.fixture.js";
import { NAMES, OPTION_IDS, SPEECHES_A_ROUND } from "./scenario.js";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** The longest that the prompts allow are 60 words of an actor's notes, 70 of the chair's and 350 of a summary. */
const WORDS = { notes: 35, summary: 300, point: 14, sentence: 17 };

export interface Answer {
  readonly text: string;
  /** An actor's turn, and not a vote, a summary or the chair's. */
  readonly isSpeech: boolean;
}

/**
 * One model for all contenders, which gives each the same speech of three sentences. Every word is drawn anew, so no
 * cache of answers helps. The actors never give way, and the chair calls four of them a round until time is up.
 */
export function createPlayer(): (request: Received) => Answer {
  const random = seeded(1, "mock");
  const word = (): string => sample(random, SYLLABLES) + sample(random, SYLLABLES) + sample(random, SYLLABLES);
  const sentence = (words: number): string => `The ${Array.from({ length: words }, word).join(" ")}.`;
  const speak = (): string => [1, 2, 3].map(() => sentence(WORDS.sentence)).join(" ");

  function playActor(system: string, task: string): object {
    const seat = NAMES.findIndex((name) => system.includes(`You are ${name}`));
    const option = `link:${OPTION_IDS[seat]}`;
    const notes = sentence(WORDS.notes);
    if (task.includes("`decision`")) return { notes, decision: "no", speech: sentence(WORDS.sentence) };
    const point = sentence(WORDS.point);
    return {
      notes,
      holds: [option],
      moves: [{ kind: "argue", option, point }],
      alternatives: [{ move: { kind: "pass" }, probability: 0.2 }],
      speech: speak(),
    };
  }

  function playChair(task: string): object {
    const said = { notes: sentence(WORDS.notes), speech: sentence(WORDS.sentence) };
    if (task.includes("Close the meeting")) return { ...said, action: "close" };
    const left = Number(/(\d+) turns are left/.exec(task)?.[1] ?? 0);
    if (left === 0) return { ...said, action: "put", terms: ["link:bridge"] };
    const onTopic = Number(/at most (\d+) for single topics/.exec(task)?.[1] ?? 0);
    const length = Math.min(SPEECHES_A_ROUND, onTopic || left);
    const call = Array.from({ length }, (_, at) => NAMES[(NAMES.length * left - left + at) % NAMES.length]);
    return {
      ...said,
      call,
      ...(onTopic ? { action: "discuss", topic: "link" } : { action: "draft", terms: ["link:bridge"] }),
    };
  }

  function writeMinutes(): object {
    const say = (): string => sentence(WORDS.sentence);
    return {
      summary: speak(),
      clauses: [{ topic: "link", text: say(), turns: [1] }],
      reservations: NAMES.map((party) => ({ party, text: say(), turns: [] })),
      gaps: [{ text: say(), turns: [1] }],
      recommendations: NAMES.slice(0, 3).map((owner) => ({
        action: sentence(8),
        owner,
        firstStep: say(),
        why: say(),
        turns: [1],
      })),
    };
  }

  return ({ body }) => {
    if (!body.response_format) return { text: speak(), isSpeech: true };
    const system = body.messages[0]?.content ?? "";
    const task = body.messages.at(-1)?.content.split("\n\n").at(-1) ?? "";
    const reply = (object: object, isSpeech = false): Answer => ({ text: JSON.stringify(object), isSpeech });
    if (task.includes("your own summary")) return reply({ notes: sentence(WORDS.summary), action: "discuss" });
    if (system.startsWith("You write the resolution")) return reply(writeMinutes());
    if (system.startsWith("You answer multiple-choice")) return reply({ q1: { no: 1, yes: 0 } });
    if (system.includes("who chairs")) return reply(playChair(task));
    if (!system.includes("How to take part")) throw new Error(`The player has no reply to: ${system.slice(0, 200)}`);
    return reply(playActor(system, task), !task.includes("`decision`"));
  };
}
