import { capitalised } from "../../../core/language.js";
import { splitSentences } from "../../../mind/text.js";
import type { WritingTurn } from "../policies/policy.js";
import { user, write } from "../policies/prompt.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";
import { FEWEST_ROLES, isTaken, LONGEST_ROLE } from "../scenario.js";

const GENERAL_ROLES = ["Finance", "Operations", "Customers", "Legal", "Staff", "Engineering", "Sales", "Safety"];

/** Whether the question can be answered yes or no. A statement can: it is a proposal. Only English is recognised. */
export function isYesOrNo(question: string): boolean {
  const sentences = splitSentences(question);
  const asked = sentences.findLast((sentence) => /[?？]$/u.test(sentence)) ?? sentences.at(-1) ?? "";
  if (/^(?:what|which|who|where|when|why|how)\b/i.test(asked)) return false;
  if (/\bor\b(?! not\b)/i.test(asked) && /^should\b|\?$/i.test(asked)) return false;
  return (
    !/[?？]$/u.test(asked) ||
    /(?:^|[,:;] )(?:should|shall|is|are|do|does|can|could|will|would|must|has|have)\b/i.test(asked)
  );
}

/** The clerk names any missing roles and, for a question that is not one of yes or no, an answer to test. */
export async function frame(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const named = turn.view.roles;
  const missing = Math.max(0, (turn.view.size ?? FEWEST_ROLES) - named.length);
  const suggested = missing > 0 ? await suggestRoles(turn) : [];
  const roles: string[] = [];
  for (const name of [...suggested, ...GENERAL_ROLES]) {
    if (roles.length < missing && !isTaken(name, [...named, ...roles])) roles.push(name);
  }
  const general = roles.filter((name) => !suggested.includes(name));
  const proposal = isYesOrNo(turn.view.question) ? "" : await propose(turn);
  return [
    { type: "framed", audience: "all", roles, ...(proposal ? { proposal } : {}) },
    ...noteIf(general.length > 0, `The model named too few roles, so general ones stood in: ${general.join(", ")}.`),
  ];
}

async function suggestRoles(turn: WritingTurn): Promise<string[]> {
  const names = await turn.policy.frame.suggestRoles(turn);
  return names
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter((name) => /^\p{L}/u.test(name) && name.length <= LONGEST_ROLE)
    .map(capitalised);
}

/** Gives the starting positions something to be for and against. */
function propose(turn: WritingTurn): Promise<string> {
  return write(turn, {
    purpose: "proposal",
    messages: [
      turn.policy.writeBackground(turn),
      user("Give the most obvious answer in one short sentence, with no reasons. Choose one thing."),
    ],
    ...turn.policy.frame.proposalLimits,
    temperature: 0.2,
  });
}
