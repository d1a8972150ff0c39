import { keepFirst, splitIntoGroups, tally } from "../../core/groups.js";
import type { Message } from "../../core/model.js";
import { computeHash } from "../../engine/hash.js";
import { nearlyRepeats, overlap, phrasesOf, splitWords } from "../../mind/text.js";
import type { Candidate, Reason } from "./candidates.js";

/** A better and a worse reply to one prompt. */
export interface Pair {
  readonly prompt: readonly Message[];
  readonly better: string;
  readonly worse: string;
}

/** A held-out debate, with its team's answer. */
export type TestCase = Candidate & { readonly conclusion: string };

export interface Curriculum {
  readonly train: readonly Candidate[];
  readonly pairs: readonly Pair[];
  /** One for each held-out question. */
  readonly test: readonly TestCase[];
  /** How many runs were left out, by reason. */
  readonly omitted: Readonly<Partial<Record<Reason, number>>>;
}

const HELD_OUT_SHARE = 1 / 5;
const MOST_HELD_OUT = 100;

/** More would let one much-studied question crowd out the rest. */
const MOST_DEBATES_A_QUESTION = 4;

/** Two questions are one if either has this share of the other's phrases. */
const SAME_QUESTION = 0.5;

/** A phrase that a third of the questions have is a team's standing preamble, if there are this many to tell by. */
const FEWEST_FOR_PREAMBLE = 12;

function identifyQuestion({ question }: Candidate): string {
  return computeHash(splitWords(question));
}

function createKinshipTest(all: readonly Candidate[]): (one: Candidate, other: Candidate) => boolean {
  const questions = keepFirst(all, identifyQuestion).map(({ question }) => question);
  const counts = tally(questions.flatMap((question) => [...phrasesOf(question)]));
  const isPreamble = (phrase: string): boolean =>
    questions.length >= FEWEST_FOR_PREAMBLE && (counts.get(phrase) ?? 0) > questions.length / 3;
  const traits = new Map(
    all.map((each) => {
      const phrases = new Set([...phrasesOf(each.question)].filter((phrase) => !isPreamble(phrase)));
      return [each, { id: identifyQuestion(each), phrases }];
    }),
  );
  return (one, other) => {
    const [a, b] = [traits.get(one), traits.get(other)];
    if (!a || !b) throw new RangeError("Only the candidates that were given can be compared.");
    return a.id === b.id || Math.max(overlap(a.phrases, b.phrases), overlap(b.phrases, a.phrases)) >= SAME_QUESTION;
  };
}

function isTestable(candidate: Candidate): candidate is TestCase {
  return candidate.conclusion !== undefined;
}

function pickHeldOut(candidates: readonly Candidate[]): Candidate[] {
  const testable = keepFirst(
    candidates.filter((each) => each.borneOut && isTestable(each)),
    identifyQuestion,
  );
  return testable.slice(0, Math.min(MOST_HELD_OUT, Math.floor(testable.length * HELD_OUT_SHARE)));
}

/** A debate that was borne out is better than one that was not, and than itself left uncorrected. */
function listPairs(kept: readonly Candidate[], failed: readonly Candidate[]): Pair[] {
  return kept.flatMap(({ prompt, reply: better, uncorrected }, at) => {
    const rivals = failed.filter((each) => computeHash(each.prompt) === computeHash(prompt));
    return [rivals[at % rivals.length]?.reply, uncorrected].flatMap((worse) =>
      worse && worse !== better ? { prompt, better, worse } : [],
    );
  });
}

/**
 * Splits by question, so that neither a held-out question nor a rewording of one is trained on. `named` are the ids of
 * the runs to hold out; without any, a fifth of the questions are. The order of the runs changes nothing.
 */
export function buildCurriculum(readings: readonly (Candidate | Reason)[], named: ReadonlySet<string>): Curriculum {
  const reasons = readings.filter((each) => typeof each === "string");
  const candidates = readings
    .filter((each) => typeof each !== "string")
    .map((each) => ({ each, key: `${identifyQuestion(each)} ${computeHash(each.reply)}` }))
    .sort((a, b) => a.key.localeCompare(b.key))
    .map(({ each }) => each);
  const heldOut = named.size > 0 ? candidates.filter(({ run }) => named.has(run)) : pickHeldOut(candidates);
  // The team's answer is the yardstick, so a question is tested on its best debate, and never on a refuted one.
  const usable = heldOut.filter(({ refuted }) => !refuted).filter(isTestable);
  const isBest = (each: TestCase): boolean =>
    each.borneOut || !usable.some((other) => other.borneOut && identifyQuestion(other) === identifyQuestion(each));
  const test = keepFirst(usable.filter(isBest), identifyQuestion);
  const areKin = createKinshipTest(candidates);
  const rest = candidates.filter((each) => !test.some(({ run }) => run === each.run));

  const train: Candidate[] = [];
  const pairs: Pair[] = [];
  for (const debates of splitIntoGroups(rest, identifyQuestion)) {
    const kept: Candidate[] = [];
    const findReason = (debate: Candidate): Reason | undefined => {
      if (heldOut.some((other) => areKin(debate, other))) return "near-test";
      if (!debate.borneOut) return "unproven";
      if (kept.some(({ reply }) => nearlyRepeats(debate.reply, reply))) return "repeat";
      return kept.length < MOST_DEBATES_A_QUESTION ? undefined : "plenty";
    };
    for (const debate of debates) {
      const reason = findReason(debate);
      if (reason) reasons.push(reason);
      else kept.push(debate);
    }
    const failed = debates.filter(({ borneOut }) => !borneOut);
    train.push(...kept);
    pairs.push(...listPairs(kept, failed));
  }
  return { train, pairs, test, omitted: Object.fromEntries(tally(reasons)) };
}
