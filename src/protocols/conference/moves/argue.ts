import { type Topic, topicById } from "../../../mind/topic.js";
import { type MoveDefinition, textField } from "./definition.js";
import type { Stand } from "./move.js";
import { buildPoint, findOption, isSameName } from "./read.js";
import { readBacking, readNewOption, STAND, standFields } from "./stand.js";
import { takePosition } from "./talks.js";

const MOST_OPTIONS = 20;
const LONGEST_OPTION = 200;

const PROMPT =
  "argue: back `option`, as topic:option. To add an answer that nobody has listed, put the topic in `option` and its words in `newOption`; " +
  "later in the same turn it is topic:new. If the topic counts towards a total, give its `amount` as a plain number";

/** Makes the case for an option. */
export interface ArgueMove extends Stand {
  readonly kind: "argue";
  /** The words of the option, if it is a new one. */
  readonly adds?: string;
  /** What a new option adds to the total that its topic counts towards, by its proposer's word. */
  readonly amount?: number;
}

const fields = { ...standFields, amount: textField };

export const argue: MoveDefinition<ArgueMove, typeof fields> = {
  ...STAND,
  schema: fields,
  stages: {
    topic: {
      prompt: PROMPT,
      menu: [
        "To take a position: an option or a figure alone, or I back OPTION. YOUR REASON.",
        "To answer another actor: their name alone, or I agree with THEIR NAME.",
        "To add an answer to an open topic: new option: ITS WORDS. YOUR REASON.",
      ],
    },
    draft: { prompt: PROMPT },
  },
  read(written, speaker) {
    if (written.kind === "argue") {
      const { topics, round } = speaker.talks;
      const [named = ""] = written.option.split(":");
      const topic = topics.find(({ id }) => isSameName(id, named)) ?? topics.find(({ id }) => id === round.topic);
      const adds = readNewOption(written);
      if (topic && adds !== "" && findOption(topic, adds) === undefined) {
        const term = { topic: topic.id, option: createOptionId(topic) };
        const amount = topic.amounts &&
          /^-?\d+(?:\.\d+)?$/.test(written.amount.trim()) && { amount: Number(written.amount) };
        return { kind: "argue", ...term, adds, ...amount, ...buildPoint(written.point, speaker, term, "for") };
      }
    }
    const backing = readBacking(written, speaker);
    if (!backing || backing.from !== undefined || backing.ally !== undefined) return undefined;
    return { kind: "argue", ...backing.term, ...backing.made };
  },
  forbid(talks, _, { topic, adds, amount }) {
    if (adds === undefined) return undefined;
    const { closed, options, amounts = {} } = topicById(talks.topics, topic);
    const totals = Object.keys(amounts);
    if (totals.length > 1) return "No option can be added to a topic that counts towards several totals.";
    if (totals.length === 1 && amount === undefined)
      return `A new option needs its amount towards ${totals[0]}, as a plain number.`;
    if (closed || Object.keys(options).length >= MOST_OPTIONS) return "No option can be added to this topic.";
    return adds.length > LONGEST_OPTION ? `A new option may have at most ${LONGEST_OPTION} characters.` : undefined;
  },
  apply(talks, actor, move) {
    talks.topics = addOption(talks.topics, move);
    takePosition(talks, actor, move);
  },
  temper: "steady",
  noun: "argument",
  say: (move, name) => `I ${move.adds === undefined ? "am for" : "propose"} ${name(move)}.`,
  recount: (move, name) => `argued for ${name(move)}`,
  caption: (move, name) => `${move.adds ? "proposes a new option," : "argues for"} ${name(move)}`,
};

function createOptionId({ options }: Topic): string {
  let id = `new-${Object.keys(options).length + 1}`;
  while (id in options) id += "a";
  return id;
}

export function addOption(
  topics: readonly Topic[],
  { topic: id, option, adds, amount = 0 }: ArgueMove,
): readonly Topic[] {
  if (adds === undefined) return topics;
  return topics.map((topic) => {
    if (topic.id !== id) return topic;
    const amounts = Object.entries(topic.amounts ?? {}).map(([total, each]) => [
      total,
      { ...(each as object), [option]: amount },
    ]);
    return {
      ...topic,
      options: { ...topic.options, [option]: adds },
      ...(topic.amounts && { amounts: Object.fromEntries(amounts) }),
    };
  });
}
