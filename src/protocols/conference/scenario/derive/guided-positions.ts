import type { Answer, Message, Question } from "../../../../core/model.js";
import type { Voice } from "../../../../core/protocol.js";
import type { Actor } from "../../../../mind/actor.js";
import type { Topic } from "../../../../mind/topic.js";
import { rankOptions, type Sketch } from "../../../../scenario/sketch.js";

/** What one authored concern for or against an option counts for, in log-odds: more than a small model's usual lead. */
const CONCERN = 2;

/** A best option that leads the next by less than this, in log-odds, is doubtful. */
const CLEAR_LEAD = 1.5;

const EXAMPLE =
  'Beekeeper says: "Spraying in daylight kills my hives, though I know the orchards need some protection."\n' +
  "Issue: When may orchards be sprayed?\n";

const ONE_BY_ONE: readonly Message[] = [
  {
    role: "system",
    content: "Read what someone says, and judge whether a proposal is what they want. Answer yes or no.",
  },
  { role: "user", content: `${EXAMPLE}Do they want this: Spraying at any hour?` },
  { role: "assistant", content: "no" },
  { role: "user", content: "Do they want this: Spraying only at night?" },
  { role: "assistant", content: "yes" },
  { role: "user", content: "Do they want this: No spraying at all?" },
  { role: "assistant", content: "no" },
  {
    role: "user",
    content:
      'Landlord says: "Dogs ruin my floors and keep the neighbours awake."\nIssue: May tenants keep pets?\n' +
      "Do they want this: No pets in the building?",
  },
  { role: "assistant", content: "yes" },
];

const SIDE_BY_SIDE: readonly Message[] = [
  { role: "system", content: "Read what someone says, and pick the option that they want most." },
  { role: "user", content: `${EXAMPLE}- Spraying at any hour\n- Spraying only at night\n- No spraying at all` },
  { role: "assistant", content: "They want: Spraying only at night" },
];

function describeIssue({ name, stance, statements = [] }: Actor, topic: Topic): string {
  return `${name} says: "${[stance, ...statements.map(({ text }) => text)].join(" ")}"\nIssue: ${topic.question}`;
}

function verdictQuestions(card: Actor, topic: Topic): Question[] {
  return Object.values(topic.options).map((words) => ({
    context: ONE_BY_ONE,
    text: `${describeIssue(card, topic)}\nDo they want this: ${words}?`,
    choices: ["yes", "no"],
  }));
}

/** The list is shown in two orders, since a small model favours some places in it. */
function pickQuestions(card: Actor, topic: Topic): Question[] {
  const choices = Object.values(topic.options);
  const half = Math.ceil(choices.length / 2);
  return [choices, [...choices.slice(half), ...choices.slice(0, half)]].map((listed) => ({
    context: SIDE_BY_SIDE,
    text: [describeIssue(card, topic), ...listed.map((words) => `- ${words}`)].join("\n"),
    lead: "They want:",
    choices,
  }));
}

/**
 * Asks a small model in two ways, which err on different cards, and adds up the evidence. The further apart it sets a
 * topic's options, the more the topic is taken to matter. A topic with an unusable answer gets no sketch.
 */
export async function sketchGuided(
  card: Actor,
  topics: readonly Topic[],
  demanded: Readonly<Record<string, string>>,
  voice: Voice,
): Promise<Map<string, Sketch>> {
  async function ask(questionsOn: (card: Actor, topic: Topic) => Question[]): Promise<Answer[][]> {
    const groups = topics.map((topic) => questionsOn(card, topic));
    const answers = [...(await voice.weigh("derive positions", groups.flat()))];
    return groups.map((group) => answers.splice(0, group.length));
  }
  const allVerdicts = await ask(verdictQuestions);
  const allPicks = await ask(pickQuestions);

  const sketches = new Map<string, Sketch>();
  for (const [place, topic] of topics.entries()) {
    const [verdicts = [], picks = []] = [allVerdicts[place], allPicks[place]];
    if ([...verdicts, ...picks].includes(null)) continue;
    const liking = Object.fromEntries(
      Object.keys(topic.options).map((option, index) => {
        const verdict = computeLog(verdicts[index]?.[0]) - computeLog(verdicts[index]?.[1]);
        const picked = picks.reduce((sum, pick) => sum + computeLog(pick?.[index]), 0) / picks.length;
        return [option, verdict + picked + weighConcerns(card, topic, option)];
      }),
    );
    const [best = 0, second = Number.NEGATIVE_INFINITY] = rankOptions(card, topic, liking).map(
      (option) => liking[option],
    );
    // An option that was drawn from the actor's own stance is its position, and is doubtful unless the questions agree.
    const own = demanded[topic.id];
    const sure = best - second >= CLEAR_LEAD && (own === undefined || liking[own] === best);
    if (own !== undefined) liking[own] = best + CLEAR_LEAD;
    const spread = Math.max(...Object.values(liking)) - Math.min(...Object.values(liking));
    sketches.set(topic.id, { liking, importance: 1 + Math.min(spread, 6) / 3, sure });
  }
  return sketches;
}

function computeLog(probability = 0): number {
  return Math.log(Math.max(probability, 1e-4));
}

function weighConcerns({ concerns = [] }: Actor, topic: Topic, option: string): number {
  const own = concerns.filter((concern) => concern.topic === topic.id);
  return CONCERN * own.reduce((sum, each) => sum + Number(each.for === option) - Number(each.against === option), 0);
}
