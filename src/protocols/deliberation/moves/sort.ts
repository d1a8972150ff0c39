import { contentWords, overlap } from "../../../mind/text.js";
import type { WritingTurn } from "../policies/policy.js";
import { describeFinding, SURE, system, writeExamples } from "../policies/prompt.js";
import { type DeliberationEvent, type Finding, listQuotations, noteIf, type Objection } from "../rules/events.js";
import { listObjections } from "../rules/state.js";
import { CLERK, SYNTHESISER } from "../scenario.js";

/** Objections that have less in common than this are not worth asking about. */
const LEAST_LIKENESS = 0.2;

function askAboutRepeat(one: string, other: string): string {
  return `A: ${one}\nB: ${other}\nDo A and B name the same problem?`;
}

const REPEAT_EXAMPLES = writeExamples(
  [
    askAboutRepeat("The van is too old to rely on.", "An ageing van will keep breaking down, and cost us orders."),
    "Yes",
  ],
  [askAboutRepeat("The van is too old to rely on.", "The van is not insured."), "No"],
  [askAboutRepeat("The price is too high.", "The price is too low."), "No"],
  [askAboutRepeat("Nobody has asked the staff.", "The staff were not consulted about the new hours."), "Yes"],
);

/** The clerk merges the objections that make one point, and puts the gravest first. */
export async function sort(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const objections = listObjections(turn.view);
  const heads = await findRepeats(turn, objections);
  const distinct = objections.filter(({ number }) => !heads.has(number));
  const { ranked, unread } = await rankByGravity(turn, distinct);
  const groups = ranked.map(({ number }) => [
    number,
    ...[...heads.keys()].filter((each) => heads.get(each) === number),
  ]);
  return [
    { type: "sorted", audience: [SYNTHESISER, CLERK], groups },
    ...noteIf(unread, "The clerk could not rank every objection, so the first may not be the gravest."),
  ];
}

/** The share of words in common, and as much again for quoting the same sentence. */
function measureLikeness(one: Objection, other: Objection): number {
  const shared = listQuotations(one).some(({ text }) => listQuotations(other).some((each) => each.text === text));
  // Two contradictions between different sentences are two things to put right.
  if (one.against && other.against && !shared) return 0;
  return Number(shared) + overlap(contentWords(one.text), contentWords(other.text));
}

/** For each objection that repeats an earlier one, the number of the first to make the point. */
async function findRepeats({ voice }: WritingTurn, objections: readonly Objection[]): Promise<Map<number, number>> {
  const pairs = objections.flatMap((later, index) =>
    objections
      .slice(0, index)
      .map((earlier) => ({ earlier, later, likeness: measureLikeness(later, earlier) }))
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, 2),
  );
  const answers = await voice.weigh(
    "repeats",
    pairs.map(({ earlier, later }) => ({
      context: REPEAT_EXAMPLES,
      text: askAboutRepeat(later.text, earlier.text),
      choices: ["No", "Yes"],
    })),
  );
  const heads = new Map<number, number>();
  for (const [index, { earlier, later }] of pairs.entries()) {
    if (heads.has(later.number) || (answers[index]?.[1] ?? 0) < SURE) continue;
    heads.set(later.number, heads.get(earlier.number) ?? earlier.number);
  }
  return heads;
}

/** Each is weighed alone, so its place in the list cannot sway the model. Equals keep their order. */
export async function rankByGravity<T extends Finding>(
  { view, voice }: WritingTurn,
  findings: readonly T[],
): Promise<{ ranked: T[]; unread: boolean }> {
  if (findings.length < 2) return { ranked: [...findings], unread: false };
  const context = [system(`You judge objections to a plan. The question: ${view.question}`)];
  const answers = await voice.weigh(
    "gravity",
    findings.map((finding) => ({
      context,
      text: `${describeFinding(finding)}\nIs this problem minor, serious or fatal?`,
      lead: "This problem is",
      choices: ["minor", "serious", "fatal"],
    })),
  );
  const ranked = findings
    .map((finding, index) => {
      const [, serious = 1, fatal = 0] = answers[index] ?? [];
      return { finding, gravity: serious + 2 * fatal };
    })
    .sort((a, b) => b.gravity - a.gravity)
    .map(({ finding }) => finding);
  return { ranked, unread: answers.includes(null) };
}
