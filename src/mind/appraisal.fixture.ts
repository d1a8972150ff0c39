import type { Answer, Question } from "../core/model.js";

/** What a remark shows the option that it names to be, for one listener's goal. */
export type Reading = "good" | "bad" | "irrelevant";

const ANSWERS: Record<Reading, Answer> = { good: [1, 0, 0], bad: [0, 1, 0], irrelevant: [0, 0, 1] };

export interface Appraiser {
  /** `goal` holds the listener's stance. By default nothing is relevant. */
  readonly reads?: (remark: string, goal: string) => Reading;
  /** Whether a remark is bare pressure, which moves nobody however it reads. By default none is. */
  readonly isPressure?: (remark: string) => boolean;
}

function isAppraisal({ choices }: Question): boolean {
  return choices.join() === "good,bad,irrelevant";
}

/** A script's `weigh` that answers every question of an appraisal, and leaves the rest to `otherwise`. */
export function appraising(
  { reads = () => "irrelevant", isPressure = () => false }: Appraiser,
  otherwise: (question: Question) => Answer = ({ choices }) => choices.map((_, index) => Number(index === 0)),
): (question: Question) => Answer {
  return (question) => {
    if (!isAppraisal(question)) return otherwise(question);
    const asked = /Your goal: (.*)\nRemark: (.*)\nFor your goal/s;
    const [, goal = "", remark = ""] = asked.exec(question.lead ?? question.text) ?? [];
    return ANSWERS[isPressure(remark) ? "irrelevant" : reads(remark, goal)];
  };
}
