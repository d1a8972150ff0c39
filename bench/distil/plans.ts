import { splitSentences } from "../../src/mind/text.js";
import { HELD_OUT } from "./held-out-plans.js";
import { DIAGNOSES, type Kind } from "./kinds.js";
import { TAUGHT } from "./taught-plans.js";

export interface HeldOutPlan {
  readonly id: string;
  readonly kind: Kind;
  /** Other plans of its kind are trained on. */
  readonly seen: boolean;
  readonly question: string;
  readonly subject: RegExp;
}

/** Training time is tokens, so the debates are kept short. */
function toQuestion(plan: string): string {
  return `${plan} Should we go ahead? (At most 20 words a speaker.)`;
}

export const TAUGHT_QUESTIONS: readonly string[] = Object.values(TAUGHT).flat().map(toQuestion);

export const HELD_OUT_PLANS: readonly HeldOutPlan[] = (Object.keys(HELD_OUT) as Kind[]).flatMap((kind) =>
  HELD_OUT[kind].map(({ text, subject }, at) => ({
    id: `${kind}-${at + 1}`,
    kind,
    seen: kind in TAUGHT,
    question: toQuestion(text),
    subject,
  })),
);

/** A role's name, such as "Privacy officer", diagnoses nothing. */
const ROLE = /^[^:\n]{1,80}\((?:for|against|alternative|conditional)\):/gim;

/** One sentence must diagnose the kind of flaw, which a parrot does not, and name this plan's subject, which a stock answer does not. */
export function namesFlaw({ kind, subject }: Pick<HeldOutPlan, "kind" | "subject">, answer: string): boolean {
  return splitSentences(answer.replace(ROLE, "")).some(
    (sentence) => DIAGNOSES[kind].test(sentence) && subject.test(sentence),
  );
}
