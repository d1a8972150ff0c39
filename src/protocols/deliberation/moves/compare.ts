import { z } from "zod";
import type { Quotation } from "../../../core/document.js";
import { findQuotation, formatPassage, listPlacedPassages, type PlacedPassage } from "../../../mind/passages.js";
import { splitSentences } from "../../../mind/text.js";
import { listSentences, pickCarried } from "../policies/carry.js";
import { keepLegible } from "../policies/checks.js";
import type { WritingTurn } from "../policies/policy.js";
import { boundList, planReading } from "../policies/portions.js";
import { askForLanguage, system, user, writeExamples } from "../policies/prompt.js";
import { findWrongSum } from "../rules/arithmetic.js";
import { type DeliberationEvent, type DocumentFinding, listQuotations, noteIf } from "../rules/events.js";
import { CLERK } from "../scenario.js";

const conflictSchema = z.object({ first: z.string(), second: z.string(), problem: z.string() });
const sumSchema = z.object({
  what: z.string(),
  quotations: z.array(z.string()),
  terms: z.array(z.array(z.number())),
  stated: z.number(),
});

function buildSchema(turn: WritingTurn, last: boolean) {
  const { most } = turn.policy;
  const found = z.object({
    conflicts: boundList(turn, z.array(conflictSchema), most.conflicts),
    sums: boundList(turn, z.array(sumSchema), most.sums),
  });
  return last ? found : found.extend({ claims: boundList(turn, z.array(z.string()), most.claims) });
}

type Comparison = z.infer<ReturnType<typeof buildSchema>> & { readonly claims?: readonly string[] };

function writeTask(turn: WritingTurn, last: boolean): string {
  const { most, words } = turn.policy;
  return [
    "Check the document against itself, however far apart the statements stand. Reply as JSON. Copy every quotation exactly.",
    `In "conflicts", give up to ${most.conflicts} pairs of sentences that cannot both be true or both be carried out, the gravest first: "first" and "second" (the quotations), and "problem" (at most ${words.objection} words). Give none if there is none. A risk or an omission is no conflict, nor is a difference that the text explains.`,
    `In "sums", give up to ${most.sums} figures that the text derives from other figures, any that you doubt first. Code will do the arithmetic. Each has "what" (a few words), "quotations" (the sentences or rows that hold all of its figures), "terms" (lists of numbers to multiply, which are then added: [[3, 40], [15]] is 3 × 40 + 15) and "stated" (the result as the text gives it).`,
    last
      ? ""
      : `In "claims", copy the first eight words of up to ${most.claims} sentences, from this part or the earlier ones, that a later part might contradict, and no others: promises, rules, physical limits, dates and key figures.`,
    askForLanguage(turn),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The clerk reads the documents against themselves. Past its window, it takes earlier claims and figures along. */
export async function compare(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { room, portions } = planReading(turn, listPlacedPassages(turn.view.documents));
  const earlier: PlacedPassage[] = [];
  const noted = new Map<string, number>();
  const found: DocumentFinding[] = [];
  const refused: string[] = [];
  let failed = 0;
  for (const [index, { passages, opening }] of portions.entries()) {
    const last = index === portions.length - 1;
    const carried = pickCarried(earlier, noted, passages, room.carried);
    const task = user(
      carried.length > 0 ? `From earlier parts:\n${formatPassage(carried)}` : "",
      writeTask(turn, last),
    );
    const asking = { purpose: "conflicts", messages: [opening, task], maxTokens: room.reply, temperature: 0.2 };
    const reply: Comparison | null = await turn.voice.sayObject(asking, buildSchema(turn, last));
    earlier.push(...listSentences(passages));
    if (!reply) {
      failed += 1;
      continue;
    }
    const lookUp = (quoted: string): Quotation[] => {
      const quotation = findQuotation(quoted, passages) ?? findQuotation(quoted, carried);
      if (!quotation) refused.push(quoted);
      return quotation ? [quotation] : [];
    };
    found.push(...checkComparison(reply, lookUp));
    for (const claim of reply.claims ?? []) {
      const { text = "" } = findQuotation(claim, [...passages, ...carried]) ?? {};
      for (const sentence of splitSentences(text)) noted.set(sentence, (noted.get(sentence) ?? 0) + 1);
    }
  }
  const findings = await confirm(turn, found.filter(isFirstToQuote));
  return [
    { type: "compared", audience: [CLERK], findings, refused, portions: portions.length },
    ...noteIf(failed > 0, `The clerk could not check ${failed} of the ${portions.length} parts for contradictions.`),
  ];
}

/** Keeps the sums that code finds wrong, and the conflicts whose two quotations are both there. */
function checkComparison({ conflicts, sums }: Comparison, lookUp: (quoted: string) => Quotation[]): DocumentFinding[] {
  const quote = (texts: readonly string[]): Quotation[] => [
    ...new Map(texts.flatMap(lookUp).map((quotation) => [quotation.text, quotation])).values(),
  ];
  const wrong = sums.flatMap(({ what, quotations, ...sum }) => {
    const quoted = quote(quotations);
    const [quotation, ...against] = quoted;
    const arithmetic = findWrongSum(sum, quoted.map(({ text }) => text).join(" | "));
    if (!quotation || !arithmetic) return [];
    return [
      { quotation, against, arithmetic, text: [keepLegible(what), arithmetic].filter(Boolean).join(": "), fix: "" },
    ];
  });
  const opposed = conflicts.flatMap(({ first, second, problem }) => {
    const [quotation, ...against] = quote([first, second]);
    const text = keepLegible(problem);
    return quotation && against.length > 0 && text ? [{ quotation, against, text, fix: "" }] : [];
  });
  return [...wrong, ...opposed];
}

function isFirstToQuote(finding: DocumentFinding, index: number, all: readonly DocumentFinding[]): boolean {
  const isQuotedBy = (other: DocumentFinding): boolean =>
    listQuotations(finding).every(({ text }) => listQuotations(other).some((each) => each.text === text));
  return !all.slice(0, index).some(isQuotedBy);
}

function askAboutClash(statements: readonly string[], remark = ""): string {
  return [...statements.map((text) => `“${text}”`), remark, "Do these statements contradict each other?"]
    .filter(Boolean)
    .join("\n");
}

const CLASH_EXAMPLES = [
  system(
    "You check a document. Its statements contradict each other only if they cannot all be true, or all be carried out.",
  ),
  ...writeExamples(
    [askAboutClash(["The hall seats 200.", "Tickets go on sale in June."]), "No"],
    [askAboutClash(["The hall seats 200.", "All 350 guests will dine in the hall together."]), "Yes"],
    [askAboutClash(["Printing starts on Monday.", "The paper comes on the Friday after."]), "Yes"],
    [askAboutClash(["Printing starts on Monday.", "Ink is dear this year."]), "No"],
  ),
];

/** Real quotations may still agree, and real figures may never have been meant to add up, so each gets a second look. */
async function confirm({ voice, policy }: WritingTurn, found: readonly DocumentFinding[]): Promise<DocumentFinding[]> {
  const answers = await voice.weigh(
    "conflicts",
    found.map((finding) => {
      const statements = listQuotations(finding).map(({ text }) => text);
      const remark = policy.showsObjections || finding.arithmetic ? `A reviewer says: ${finding.text}` : "";
      return { context: CLASH_EXAMPLES, text: askAboutClash(statements, remark), choices: ["Yes", "No"] };
    }),
  );
  return found.filter((_, index) => (answers[index]?.[0] ?? 1) > 0.5);
}
