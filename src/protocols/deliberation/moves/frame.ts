import { z } from "zod";
import { capitalised } from "../../../core/language.js";
import { splitSentences } from "../../../mind/text.js";
import { type DeliberationEvent, noted } from "../rules/events.js";
import { FEWEST_ROLES, isTaken, LONGEST_ROLE } from "../scenario/schema.js";
import { background } from "./background.js";
import { isGuided, user, type WritingTurn, write } from "./write.js";

const STANDING_ROLES = ["Finance", "Operations", "Customers", "Legal", "Staff", "Engineering", "Sales", "Safety"];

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

export async function frame(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const named = turn.view.roles;
  const missing = Math.max(0, (turn.view.size ?? FEWEST_ROLES) - named.length);
  const suggested = missing > 0 ? await suggestRoles(turn) : [];
  const roles: string[] = [];
  for (const name of [...suggested, ...STANDING_ROLES]) {
    if (roles.length < missing && !isTaken(name, [...named, ...roles])) roles.push(name);
  }
  const standing = roles.filter((name) => !suggested.includes(name));
  const proposal = isYesOrNo(turn.view.question) ? "" : await propose(turn);
  return [
    { type: "framed", audience: "all", roles, ...(proposal ? { proposal } : {}) },
    ...noted(standing.length > 0, `The model named too few roles, so general ones stood in: ${standing.join(", ")}.`),
  ];
}

async function suggestRoles(turn: WritingTurn): Promise<string[]> {
  const names = isGuided(turn.voice) ? await completeRoles(turn) : await listRoles(turn);
  return names
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter((name) => /^\p{L}/u.test(name) && name.length <= LONGEST_ROLE)
    .map(capitalised);
}

async function completeRoles(turn: WritingTurn): Promise<string[]> {
  const prefill = "The three people to ask are the";
  const messages = [background(turn), user("Which three people know most about this? Give only their job titles.")];
  const { text, cut } = await turn.voice.say({
    purpose: "roles",
    messages,
    prefill,
    maxTokens: 32,
    temperature: 0.2,
  });
  if (!text.startsWith(prefill)) return [];
  return listTitles(text.slice(prefill.length), cut);
}

/** The job titles in a sentence or a numbered list, without any gloss. Of a reply that was cut, the last is not whole. */
export function listTitles(text: string, cut: boolean): string[] {
  const lines = [...text.matchAll(/^\s*(?:\d[.)]|[-*]) +(.*)/gm)].map((match) => match[1] ?? "");
  const [sentence = "", ...rest] = splitSentences(text);
  const parts = lines.length > 0 ? lines : sentence.replace(/\(.*?\)/g, "").split(/,|\band\b/);
  return parts
    .slice(0, cut && (lines.length > 0 || rest.length === 0) ? -1 : undefined)
    .map((name) => name.replace(/(?:[(:]| - ).*/, "").trim())
    .map((name) => name.replace(/^(?:the|an?) |\.$/gi, ""))
    .filter((name) => /^[\p{L}'’-]+(?: [\p{L}'’-]+){0,4}$/u.test(name));
}

async function listRoles(turn: WritingTurn): Promise<string[]> {
  const { roles } = turn.view;
  const task = `Name three roles whose knowledge and interests bear on this question and differ the most, in one to four words each.${roles.length > 0 ? ` Already present: ${roles.join(", ")}.` : ""} Reply as JSON, with "roles".`;
  const asking = { purpose: "roles", messages: [background(turn), user(task)], maxTokens: 200, temperature: 0.3 };
  return (await turn.voice.sayObject(asking, z.object({ roles: z.array(z.string()) })))?.roles ?? [];
}

/** Gives the starting positions something to be for and against. */
function propose(turn: WritingTurn): Promise<string> {
  return write(turn.voice, {
    purpose: "proposal",
    messages: [
      background(turn),
      user("Give the most obvious answer in one short sentence, with no reasons. Choose one thing."),
    ],
    ...(isGuided(turn.voice) ? { prefill: "We should", sentences: 1, maxTokens: 40 } : { maxTokens: 120 }),
    temperature: 0.2,
  });
}
