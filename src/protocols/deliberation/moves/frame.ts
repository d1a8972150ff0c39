import { z } from "zod";
import { capitalised } from "../../../core/language.js";
import type { WritingTurn } from "../policies/policy.js";
import { askForLanguage, user, write, writeBackground, writeExamples } from "../policies/prompt.js";
import { type DeliberationEvent, noteIf } from "../rules/events.js";
import { FEWEST_ROLES, isTaken, LONGEST_ROLE } from "../scenario.js";

const GENERAL_ROLES = ["Finance", "Operations", "Customers", "Legal", "Staff", "Engineering", "Sales", "Safety"];

const rolesSchema = z.object({ roles: z.array(z.string()) });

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
  const proposal = (await isYesOrNo(turn)) ? "" : await propose(turn);
  return [
    { type: "framed", audience: "all", roles, ...(proposal ? { proposal } : {}) },
    ...noteIf(general.length > 0, `The model named too few roles, so general ones stood in: ${general.join(", ")}.`),
  ];
}

/** A statement counts, since it is a proposal. */
async function isYesOrNo({ view, voice }: WritingTurn): Promise<boolean> {
  const ask = (question: string): string => `"${question}"\nCould someone answer this with a plain yes or no?`;
  const context = writeExamples(
    [ask("Costs are up. Do we close the shop?"), "Yes"],
    [ask("Should we rent or buy?"), "No"],
    [ask("¿Debemos contratar a otro conductor?"), "Yes"],
    [ask("Comment réduire le loyer ?"), "No"],
    [ask("Sell the old van in May."), "Yes"],
  );
  const [answer] = await voice.weigh("kind", [{ context, text: ask(view.question), choices: ["Yes", "No"] }]);
  return (answer?.[0] ?? 0) > 0.5;
}

/** These roles are dealt a side, so none may be someone who already has one. */
async function suggestRoles(turn: WritingTurn): Promise<string[]> {
  const { roles } = turn.view;
  const task = user(
    "Name three kinds of adviser whose knowledge bears on this question and differs the most, in one to four words each. Name no person or party from the text.",
    roles.length > 0 ? `Already present: ${roles.join(", ")}.` : "",
    `Reply as JSON, with "roles". ${askForLanguage(turn)}`,
  );
  const asking = { purpose: "roles", messages: [writeBackground(turn), task], maxTokens: 200, temperature: 0.3 };
  return ((await turn.voice.sayObject(asking, rolesSchema))?.roles ?? [])
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter((name) => /^\p{L}/u.test(name) && name.length <= LONGEST_ROLE)
    .map(capitalised);
}

/** Gives the starting positions something to be for and against. */
function propose(turn: WritingTurn): Promise<string> {
  const task = `Give the most obvious answer in one short sentence, with no reasons. Choose one thing. ${askForLanguage(turn)}`;
  const messages = [writeBackground(turn), user(task)];
  return write(turn, { purpose: "proposal", messages, maxTokens: 120, temperature: 0.2 });
}
