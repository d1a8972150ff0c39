import { z } from "zod";
import { isEnglish } from "../../core/language.js";
import type { Message } from "../../core/model.js";
import { type Advice, type Material, SECTIONS, type Source } from "./brief.js";
import { OPERATIONS } from "./check.js";
import { chooseOpening, isSameTerms, listShortlisted } from "./facts.js";
import { LABELS } from "./labels.js";

const ROLE = `You are a seasoned adviser on negotiations. Your client has a hard meeting tomorrow, and five minutes to read your brief. You have read their papers, had the possible deals worked out, and watched the meeting rehearsed by actors. Now tell them what to do.

Write to them as "you", as a trusted colleague would: plain, direct, specific sentences, with the real names, dates and amounts. Commit to a view, and give the reason. Lead with what they have probably not seen: the clause, deadline, veto or need in their documents that changes the picture, and what it is worth in money or time. Use all your own judgment of how such meetings go: the order in which to give things, what to get in writing, whom to call first, what the agenda leaves out. Leave out whatever would be true of any negotiation, and say each thing once.

Weigh the sources. What the client wrote and the documents are facts. Guesses are guesses, and you say "probably" of them, and "reportedly" of hearsay. The computed findings are arithmetic on those guesses, over a few fixed options: they show which trades are worth making and who can block, and are no forecast of the price. The rehearsals show how the talk may run: take from them the objections that bit, the terms that won a signature, and the mistakes that the client's actor made. Mention one only where it changes the advice, as "in rehearsal", and never pass on a figure that an actor made up. Never speak of points, scores, draws, packages by id, or sources by id in your sentences. Code adds the simulated counts.`;

const FIRST_THOUGHTS = `You are a seasoned adviser on negotiations. Think through your client's meeting from their papers, in notes to yourself of up to 900 words. Work out the money: what each term, each alternative and no deal are worth to each side, in the units in which they think. Set an opening, a realistic aim and a limit for each term, using amounts between the obvious options and terms that are not on the agenda where they help. Then: every demand that the others will make and the best answer, who can block, whom to see first, what to keep back, what could go wrong, and the relationships that must outlast the meeting.`;

const CLAIM_FIELDS = `Each claim has:
- lead: up to eight words, shown in bold, that make the point by themselves.
- text: one to three sentences.
- say: the very words to say, natural enough to speak aloud, without quotation marks; or empty. They must give away nothing that the client should keep back.
- quote and quoteFrom: up to 30 words copied exactly from one turn or passage, and its id; or both empty. Code shows who said them.
- answeredAt: for an objection quoted from a rehearsal, the id of the client's later turn in it that answered the objection, if the objector then came round; otherwise empty.
- sources: the ids of the one or two sources that it rests on.
- sums: the steps to any figure that you worked out yourself, each from figures in those sources, in your ladder or from an earlier step.
Code checks every name, number and quotation against the sources that the claim cites, and drops a claim that fails. So use no figure that is not there, on the agenda, in your ladder, or in your sums. Put quotation marks only around words that you copied.`;

const LADDER = `First give the \`ladder\`, the table that the client takes into the room: a row for each term, with a few words in each cell, in the client's own units. \`open\` is the first proposal. It is credible, and leaves something to give each party whose yes is needed. \`aim\` is what to settle for: one whole package that the others could really sign, and no rosier than the rehearsals and the documents bear out. \`limit\` is the worst to accept, and never passes a limit of the client's. Where the client says that the options are fixed, keep to them; otherwise you may use amounts between them, and add a row for their worth in money.`;

const WHOLE_BRIEF = `Then write the brief as claims that do not repeat the ladder, in these sections and this order, in at most 950 words in all. Lose none of the fallbacks, figures, dangers and lines in your notes that would matter at the table, and correct them where the findings or the rehearsals show better:
- summary: one claim. What to go for, and the one thing that will decide the meeting.
- plan: four or five claims. How to open, with the words. What to settle for, in what order to give ground and for what, with any term that must go with it. When to walk away, by the client's own limits, with the words. Each fallback, with what it would really cost.
- objections: the three to five hardest, each from a named person, covering every main demand that the documents show. Quote their words, briefly, for the two hardest, if a passage or a turn has them. In text, one sentence on what lies behind it. In say, the answer: the one that worked in rehearsal or, if none did, your best.
- people: three or four claims. Who can block and why, who is better off with no deal, whom to see beforehand and to ask what, and which trades cost the client little and matter much to others, with what each costs.
- withhold: one or two claims. What not to reveal, and what to say if asked.
- questions: three or four. The guesses and assumed answers that the advice hangs on, each as a question to a named real person, with what to change if the answer is the other way.
- trust: one short claim. Where this advice is most likely to be wrong, and which figures are your own judgement.`;

const claimSchema = z.object({
  section: z.enum(SECTIONS),
  lead: z.string(),
  text: z.string(),
  say: z.string(),
  quote: z.string(),
  quoteFrom: z.string(),
  answeredAt: z.string(),
  sources: z.array(z.string()),
  sums: z.array(z.object({ left: z.number(), operation: z.enum(OPERATIONS), right: z.number() })),
});

export type WrittenClaim = z.infer<typeof claimSchema>;

export const answerSchema = z.object({ claims: z.array(claimSchema) });
export const briefSchema = z.object({
  ladder: z.array(z.object({ term: z.string(), open: z.string(), aim: z.string(), limit: z.string() })),
  opening: z.string(),
  settle: z.string(),
  claims: z.array(claimSchema),
});
export const translatedBriefSchema = briefSchema.extend({
  labels: z.object(Object.fromEntries(Object.keys(LABELS).map((key) => [key, z.string()]))),
});
export const repairSchema = z.object({ repairs: z.array(z.object({ number: z.int(), claim: claimSchema })) });

const HEADINGS: Readonly<Record<string, string>> = {
  user: "What the client told you",
  document: "The documents",
  guess: "What the actors were told, with where it comes from",
  finding: "Computed findings",
  rehearsal: "The rehearsals, in which an actor played the client too",
};

function formatSources(sources: readonly Source[]): string[] {
  const getGroup = ({ id, kind }: Source): string => (/^R\d/.test(id) ? "rehearsal" : kind);
  return Object.entries(HEADINGS).flatMap(([group, heading]) => {
    const lines = sources
      .filter((source) => getGroup(source) === group)
      .map(({ id, kind, place, text, turn }) => {
        const label = turn ? `${turn.speaker} (${turn.action}): ` : kind === "finding" ? "" : `(${place}) `;
        return `[${id}] ${label}${text.replace(/\s+/g, " ")}`;
      });
    return lines.length > 0 ? `## ${heading}\n${lines.join("\n")}` : [];
  });
}

function writeBriefTask(material: Material): string[] {
  const shortlist = listShortlisted(material).filter(({ weighed }) => weighed.bar === null);
  const opening = shortlist.find(({ weighed }) => isSameTerms(weighed.terms, chooseOpening(material)?.terms ?? {}));
  const settlements = shortlist.filter(({ maySettle }) => maySettle).map(({ id }) => id);
  const { language } = material.findings;
  return [
    LADDER,
    WHOLE_BRIEF,
    `Give as \`opening\` the id of the weighed package nearest to your opening (arithmetic advises ${opening?.id ?? "none"}), and as \`settle\` ${
      settlements.length > 0
        ? `the one nearest to your aim: ${settlements.join(", ")} (arithmetic advises ${settlements[0]})`
        : "an empty text: nothing on the agenda can pass, so say what would have to change"
    }.`,
    ...(isEnglish(language)
      ? []
      : [`As \`labels\`, translate these, and keep what is in braces: ${JSON.stringify(LABELS)}`]),
  ];
}

function writeFollowUpTask({ proposal }: Material, { ladder, claims }: Advice): string[] {
  const earlier = [
    ...ladder.map(({ term, open, aim, limit }) => `- ${term}: open with ${open}; settle for ${aim}; limit ${limit}`),
    ...claims.filter(({ section }) => section !== "answer").map(({ lead, text }) => `- ${lead} ${text}`),
  ];
  const task = proposal
    ? "The client has a proposal of their own [Q], which has been read as terms and weighed [MINE], and is the opening of the last rehearsals if any were played for it. Say whether to make it, who would refuse it and why, and the smallest change that would improve it."
    : "The client has a question [Q]. Answer it first and plainly. If the sources cannot answer it, say so, and say who could.";
  return [
    `You have already advised this:\n${earlier.join("\n")}`,
    `${task} Write one to four claims in the section "answer", in at most 200 words.`,
  ];
}

/** The adviser forms its own view from the facts alone. Shown the arithmetic first, it takes guesses for facts. */
export function buildThinkingPrompt(sources: readonly Source[]): Message[] {
  const facts = sources.filter(({ kind }) => kind === "user" || kind === "document");
  return [
    { role: "system", content: FIRST_THOUGHTS },
    { role: "user", content: formatSources(facts).join("\n\n") },
  ];
}

/** With `earlier` advice, it asks only for the answer to a follow-up. `notes` are the adviser's first thoughts. */
export function buildWritingPrompt(
  material: Material,
  sources: readonly Source[],
  earlier?: Advice,
  notes = "",
): Message[] {
  const { user, others, language } = material.findings;
  const content = [
    `The client is ${user.name}. The others: ${others.map(({ name, stance }) => `${name} (${stance})`).join("; ")}`,
    ...formatSources(sources),
    ...(notes
      ? [`## Your own notes, made before you saw the findings and the rehearsals. They are no source\n${notes}`]
      : []),
    "## Your task",
    ...(earlier ? writeFollowUpTask(material, earlier) : writeBriefTask(material)),
    `Write in ${language}. Reply with one JSON object.`,
  ];
  return [
    { role: "system", content: `${ROLE}\n\n${CLAIM_FIELDS}` },
    { role: "user", content: content.join("\n\n") },
  ];
}

export function writeComplaint(failed: readonly { number: number; lead: string; faults: readonly string[] }[]): string {
  return [
    "These claims failed their checks:",
    ...failed.map(({ number, lead, faults }) => `${number}. ${lead}: ${faults.join(" ")}`),
    "Give each again as a repair under its number: cite the right source, add the sum, or reword it without what cannot be shown. One that fails again is dropped.",
  ].join("\n");
}
