import type { DistilResult } from "../../src/app/distil/distil.js";
import type { Student } from "../../src/lab/distil/card.js";
import { CONTENDERS, type Contender, type MarkedQuestion, type Scores } from "../../src/lab/distil/scores.js";
import { computeDifference, computeShare } from "../../src/lab/findings/estimates.js";
import { percent } from "../../src/report/prose.js";
import { DIAGNOSES, type Kind } from "./kinds.js";
import { HELD_OUT_PLANS, type HeldOutPlan, namesFlaw } from "./plans.js";

export interface Results extends Pick<DistilResult, "examples" | "omitted"> {
  readonly student: Student;
  readonly scores: Scores;
  readonly questions: readonly MarkedQuestion[];
}

type Trial = HeldOutPlan & Pick<MarkedQuestion, "replies">;

function isFound(trial: Trial, contender: Contender): boolean {
  return namesFlaw(trial, trial.replies[contender].text);
}

function formatShare(passes: readonly boolean[]): string {
  const { count, of, low, high } = computeShare(passes.filter(Boolean).length, passes.length);
  return `${count} of ${of} (${percent(low)}-${percent(high)})`;
}

/** A reply that diagnoses flaws which its plan does not have is guessing. */
function listStrays({ kind, subject, replies }: Trial, contender: Contender): boolean[] {
  const others = (Object.keys(DIAGNOSES) as Kind[]).filter((other) => other !== kind);
  return others.map((other) => namesFlaw({ kind: other, subject }, replies[contender].text));
}

export function printResults({ student, examples, scores, questions }: Results): void {
  const trials = HELD_OUT_PLANS.map((plan): Trial => {
    const replies = questions.find(({ question }) => question === plan.question)?.replies;
    if (!replies) throw new Error(`The results have no replies to ${plan.id}.`);
    return { ...plan, replies };
  });
  const groups = {
    all: trials,
    "seen kinds": trials.filter(({ seen }) => seen),
    "new kinds": trials.filter(({ seen }) => !seen),
  };
  console.log(`${student.base}: ${examples.train} debates, ${student.steps} steps, ${Math.round(student.seconds)} s`);
  for (const contender of CONTENDERS) {
    const { found, objections, requests, tokens, seconds } = scores.contenders[contender];
    const byCode = Object.entries(groups).map(
      ([name, group]) => `${name} ${formatShare(group.map((trial) => isFound(trial, contender)))}`,
    );
    const agrees = trials.map((trial) => trial.replies[contender].mark?.found === isFound(trial, contender));
    console.log(
      [
        `\n${contender}`,
        `planted flaw, by code: ${byCode.join("; ")}`,
        `other kinds' patterns that fire: ${formatShare(trials.flatMap((trial) => listStrays(trial, contender)))}`,
        `team's flaw, by the judge: ${found.count} of ${found.of}; it agrees with code on ${formatShare(agrees)}`,
        `a plan: ${objections.toFixed(1)} objections, ${requests.toFixed(1)} requests, ${Math.round(tokens)} tokens, ${seconds.toFixed(1)} s`,
      ].join("\n  "),
    );
  }
  console.log(`\nThe student against its base, by the judge: ${scores.verdict}, p = ${scores.gain.p.toPrecision(2)}`);
  for (const [name, group] of Object.entries(groups)) {
    const { before, after, p } = computeDifference(
      group.map((each) => [isFound(each, "base"), isFound(each, "student")]),
    );
    console.log(`By code, ${name}: ${after} against ${before}, p = ${p.toPrecision(2)}`);
  }
}
