import { stringify } from "yaml";
import { aside, type Block, bullets, mainHeading, present, text } from "../../report/blocks.js";
import { renderMarkdown } from "../../report/markdown.js";
import { count, figure, list, percent } from "../../report/prose.js";
import { renderLines } from "../../report/terminal.js";
import { formatDuration } from "../findings/figures.js";
import type { Reason } from "./candidates.js";
import type { Curriculum } from "./curriculum.js";
import { CONTENDERS, type Contender, type Scores } from "./scores.js";

/** How a student was made. It is kept beside the weights. */
export interface Student {
  /** Of the examples and the settings, so that the same command knows its own student. */
  readonly recipe: string;
  readonly base: string;
  /** The base's, or null where its card states none. */
  readonly licence: string | null;
  readonly teachers: readonly string[];
  readonly steps: number;
  readonly device: string;
  /** The training loss at each step. */
  readonly losses: readonly number[];
  readonly seconds: number;
}

const REASONS: Readonly<Record<Reason, string>> = {
  unseen: "the protocol has no debate to read",
  control: "a control is no debate to learn from",
  unfinished: "failed, unfinished or without an answer",
  speechless: "nothing was said in public",
  documents: "the debate rests on documents, which are never trained on",
  "one-pass": "written in one pass, by no team",
  template: "mostly template speech",
  private: "it could give away something private, or holds a credential",
  long: "too long for a small model",
  unproven: "no verdict, ledger or known answer bears it out",
  repeat: "it repeats another debate",
  plenty: "the question has four debates already",
  "near-test": "the question is held out, or is like one that is",
};

const NAMES: Readonly<Record<Contender, string>> = {
  student: "The student",
  base: "Its untrained base",
  teacher: "The teacher alone",
  team: "The teacher's team",
};

/** With fewer questions, only a very large gain could show. */
const FEW_QUESTIONS = 30;

export function describeData({ train, test, pairs, omitted }: Curriculum): string[] {
  const questions = new Set(train.map(({ question }) => question)).size;
  return [
    `${count(train.length, "debate")} on ${count(questions, "question")} to train on, ${count(pairs.length, "pair")} of a better and a worse reply, and ${count(test.length, "question")} held out.`,
    ...Object.entries(omitted).map(([reason, runs]) => `Left out ${count(runs, "run")}: ${REASONS[reason as Reason]}.`),
  ];
}

function describeVerdict(scores: Scores | null): string {
  if (!scores) return "The student has not been tested, so nothing shows that it is better than its base.";
  const { verdict, gain, contenders } = scores;
  if (gain.pairs === 0)
    return "The judge marked no question, so nothing shows that the student is better than its base.";
  const p = gain.p < 0.001 ? "p < 0.001" : `p = ${gain.p.toFixed(3)}`;
  return [
    `The student is ${verdict} than its base${verdict === "no better" ? ", as far as this test can tell" : ""}.`,
    `It found the flaw in ${gain.after} of ${count(gain.pairs, "held-out question")}, and its base in ${gain.before} (paired sign test, ${p}).`,
    `The teacher alone found ${contenders.teacher.found.count}, and the team ${contenders.team.found.count}.`,
    ...(gain.pairs < FEW_QUESTIONS && verdict === "no better" ? ["So few questions can show only a large gain."] : []),
  ].join(" ");
}

function describeScores({ contenders, judge, unmarked }: Scores): Block[] {
  const rows = CONTENDERS.map((contender) => {
    const { found, objections, requests, tokens, seconds } = contenders[contender];
    return [
      NAMES[contender],
      `${found.count} of ${found.of} (${percent(found.low)} to ${percent(found.high)})`,
      objections.toFixed(1),
      requests.toFixed(1),
      figure(Math.round(tokens)),
      seconds.toFixed(1),
    ];
  });
  const columns = ["", "Flaws found (95% interval)", "Distinct objections", "Requests", "Tokens", "Seconds"];
  return present(
    { kind: "table", figures: true, columns, rows },
    unmarked > 0 && text(`The judge left ${count(unmarked, "question")} unmarked, which count for nobody.`),
    aside(
      `The flaw is the one that the team's own answer turns on, so the team's row is the ceiling, and a flaw that it missed counts for nobody. The marks are model-labelled: ${judge} gave them, without being told who wrote what. Objections are counted up to four. Seconds are the wait for one question's answer; the team's are from when it played.`,
    ),
  );
}

/** The verdict and the scores, for a terminal. */
export function summarise(scores: Scores | null): string[] {
  return [describeVerdict(scores), ...(scores ? ["", ...renderLines(describeScores(scores))] : [])];
}

/** The model card, which is also the report. It quotes no question, so it can go wherever the weights go. */
export function writeCard(student: Student, curriculum: Curriculum, scores: Scores | null): string {
  const { base, licence, teachers, steps, device, losses, seconds } = student;
  const [first = 0, last = 0] = [losses[0], losses.at(-1)];
  const blocks = [
    text([{ strong: describeVerdict(scores) }]),
    ...(scores ? [mainHeading("Scores"), ...describeScores(scores)] : []),
    mainHeading("Model"),
    bullets([
      `Base: ${base}. Its licence${licence ? ` is ${licence}` : " is not stated, so find it before you share this model"}.`,
      `Teacher: ${list(teachers)}. A provider's terms may limit training on its model's words.`,
      `Training: LoRA with TRL and PEFT, merged into the base; ${count(steps, "step")} in ${formatDuration(seconds * 1000)} on ${device}. The loss went from ${first.toFixed(2)} to ${last.toFixed(2)}.`,
    ]),
    mainHeading("Data"),
    bullets(describeData(curriculum)),
    mainHeading("Limits"),
    bullets([
      "It writes every part of a debate in one reply, so its perspectives are not independent. Read them as things to check.",
      "It may object to a sound plan, which the test does not measure.",
      "It can repeat what it was trained on. Share it only with those who may read the debates.",
    ]),
  ];
  const header = stringify({ base_model: base, license: licence ?? "unknown", tags: ["dissensus", "trl", "sft"] });
  return `---\n${header}---\n\n${renderMarkdown({ title: "A debate in one small model", blocks })}`;
}
