import { stemmer } from "stemmer";
import type { Quotation } from "../../core/document.js";
import type { DraftBrief, DraftedOptions, Party, Sourced } from "../../core/draft.js";
import { capitalised, ENGLISH } from "../../core/language.js";
import type { Voice } from "../../core/protocol.js";
import { contentWords, overlap, splitWords } from "../../mind/text.js";
import { askForLines, buildExamples } from "./ask.js";
import { BRIEF, buildClauses, describeExcerpt, keepsLanguage } from "./brief.js";
import { containsPhrase } from "./names.js";
import { type DraftEvent, markInferred, noteIf } from "./outline.js";

const QUESTIONS = buildExamples(
  "List the questions that must be decided, at most three, in the language of the text.",
  [
    [
      "The orchard sprays in daylight, and the beekeepers say that it kills their hives. They want it done at night, and to be paid for last year's losses.",
      "1. When may the orchard spray?\n2. Who pays for the lost hives?",
    ],
    ["Lena wants to move the depot to York. The drivers would like to stay in Leeds.", "1. Where should the depot be?"],
    [
      "The council has proposed a footbridge over the weir. Anglers fear for the salmon. The school supports it.",
      "1. Should the footbridge be built?",
    ],
    [
      "Our choir was given 5,000. Omar would like a tour. Lena says that the piano is falling apart. I would save it.",
      "1. What should be done with the 5,000?",
    ],
  ],
);

const demand = (stance: string, question: string, name: string): string =>
  `${stance}\n${question}\nThe outcome that suits ${name}:`;

const DEMANDS = buildExamples(
  "Name the outcome that this party wants, as a short noun phrase in the language of the text.",
  [
    [
      demand(
        "The beekeepers say that spraying in daylight kills their hives.",
        "When may the orchard spray?",
        "Beekeepers",
      ),
      "Spraying only at night",
    ],
    [
      demand("The tenants can barely afford the rent as it is.", "Who pays for the new roof?", "Tenants"),
      "Payment by the landlord",
    ],
    [
      demand("Omar is against it unless the drivers get a bonus.", "Should the depot move to York?", "Omar"),
      "Moving only with a bonus for drivers",
    ],
    [
      demand("Lena says that we have no money for removals.", "Should the depot move to York?", "Lena"),
      "Keeping the depot where it is",
    ],
  ],
);

const OTHERS = buildExamples(
  "Name another outcome, which those who dislike the first would want, as a short noun phrase in the language of the text.",
  [
    ["Should the depot move to York?\nFirst outcome: Moving to York", "Keeping the depot where it is"],
    ["Who pays for the new roof?\nFirst outcome: Payment by the landlord", "Payment by the tenants"],
  ],
);

/** What an option may hold only if the text does: a number, or a word that a small model carries over from the examples. */
const PARTICULARS =
  /\d+|\b(?:two|three|four|five|six|seven|eight|nine|ten|spraying|landlord|tenants|drivers|depot|York|bonus)\b/giu;

const MOST_QUESTIONS = 3;
const LONGEST_OPTION = 140;
const LEAST_GROUNDING = 0.4;
const WHETHER =
  /\b(?:decid\w+|decision|choos\w+|settl\w+|debating|considering)(?: \w+)? whether (?:or not )?to ([^.;:]+)/iu;
/** Marks a question to be decided, since a small model also writes questions that only ask what the text says. */
const DECIDES = /\b(?:should|shall|may|must|will|pays?|gets?|how (?:much|many|long|often))\b/i;
/** A capital "A" after the start names something, as in "Plan A". */
const ARTICLES = /^(?:An?|The) (?=\p{Ll})|\b(?:an?|the) /gu;

const isQuestion = (text: string): boolean => /[?？؟]$/u.test(text);

/** The same words in the same order, but for endings and articles. Order counts: who pays whom is the whole question. */
export function isSame(one: string, other: string): boolean {
  const [a, b] = [one, other].map((text) => splitWords(text.replace(ARTICLES, "")).map(stemmer).join(" "));
  return a === b;
}

export function dropRepeats(all: readonly Sourced[]): Sourced[] {
  return all.filter(({ text }, at) => all.findIndex((each) => isSame(each.text, text)) === at);
}

/** Words count as taken from a passage only if it holds them, in that order. */
function findSource(text: string, passages: readonly Quotation[]): Sourced {
  return { text, source: passages.find((passage) => containsPhrase(passage.text, text)) ?? null };
}

async function askQuestions(brief: DraftBrief, read: readonly Quotation[], voice: Voice): Promise<string[]> {
  const isEnglish = brief.language === ENGLISH;
  const ask = async (prefill: string): Promise<string[]> =>
    (
      await askForLines(voice, "questions", { context: QUESTIONS, text: describeExcerpt(read), prefill, maxTokens: 70 })
    ).filter((text) => isQuestion(text) && (isEnglish ? DECIDES.test(text) : keepsLanguage(text, brief)));
  const written = await ask("1.");
  return written.length === 0 && isEnglish ? ask("1. Should") : written;
}

/** The brief's own questions, or else the model's, or else its first sentence. */
export async function draftQuestions(brief: DraftBrief, voice: Voice): Promise<DraftEvent[]> {
  const { read } = buildClauses(brief);
  const own = read.flatMap((clause): Sourced[] => {
    if (clause.place !== BRIEF) return [];
    // "What should we do?" says nothing without what went before it.
    if (isQuestion(clause.text)) return contentWords(clause.text).size > 1 ? [findSource(clause.text, read)] : [];
    const choice = WHETHER.exec(clause.text)?.[1];
    return choice ? [{ text: `Should we ${choice.replace(/\b(?:its|their)\b/, "our")}?`, source: clause }] : [];
  });
  const found = dropRepeats(
    own.length > 0 ? own : (await askQuestions(brief, read, voice)).map((text) => findSource(text, read)),
  );
  const first = findSource(read[0]?.text ?? brief.text.slice(0, LONGEST_OPTION), read);
  return [
    {
      type: "framed",
      audience: "all",
      questions: found.length > 0 ? found.slice(0, Math.max(MOST_QUESTIONS, own.length)) : [first],
    },
    ...noteIf(
      found.length === 0,
      "The model wrote no usable question, so the brief's first sentence stands in. Reword it.",
    ),
  ];
}

function readOption(line: string | undefined, brief: DraftBrief): string | null {
  const words = (line ?? "").replace(/^(?:yes|no),\s+|[.。]$/giu, "");
  const usable = /[\p{L}\p{N}]/u.test(words) && words.length <= LONGEST_OPTION && keepsLanguage(words, brief);
  return usable ? capitalised(words) : null;
}

/** An answer that has little to do with the party's own words is the model's opinion, so it is asked in another way too. */
async function askDemand(
  brief: DraftBrief,
  name: string,
  said: string,
  question: string,
  voice: Voice,
): Promise<string | null> {
  const ask = async (about: string): Promise<string | null> =>
    readOption(
      (await askForLines(voice, "option", { context: DEMANDS, text: demand(said, about, name), maxTokens: 30 }))[0],
      brief,
    );
  const given = `${said} ${question}`;
  const invents = (words: string | null): boolean =>
    (words?.match(PARTICULARS) ?? []).some((word) => !containsPhrase(given, word));
  const grounding = (words: string | null): number =>
    invents(words) ? 0 : overlap(contentWords(words ?? ""), contentWords(given));
  const first = await ask(question);
  if (first === null || grounding(first) >= LEAST_GROUNDING) return first;
  const second = await ask(`${question} What does ${name} ask for?`);
  const best = grounding(second) > grounding(first) ? second : first;
  return invents(best) ? null : best;
}

/** Each party's demand is an option, so every option has somebody behind it. */
export async function draftOptions(
  brief: DraftBrief,
  parties: readonly Party[],
  question: string,
  voice: Voice,
): Promise<DraftedOptions & { notes: DraftEvent[] }> {
  const demands: (Sourced | null)[] = [];
  for (const { name, stance, said } of parties) {
    const words = await askDemand(
      brief,
      name.text,
      describeExcerpt([{ text: stance.text, place: "" }, ...said]),
      question,
      voice,
    );
    const own = stance.source ? [stance.source, ...said] : [];
    // The party's own sentence reads clumsily as an option, but is true to the text and in the right language.
    demands.push(words ? findSource(words, own) : stance.source && { text: stance.text, source: stance.source });
  }
  const options = dropRepeats(demands.filter((each) => each !== null));
  const positions = demands.map((each) => each && options.findIndex(({ text }) => isSame(text, each.text)));
  if (options.length > 1) return { options, positions, notes: [] };

  const first = options[0] ?? markInferred("Making the change");
  const [line] = await askForLines(voice, "option", {
    context: OTHERS,
    text: `${question}\nFirst outcome: ${first.text}`,
    maxTokens: 30,
  });
  const rivals = [readOption(line, brief) ?? [], "Leaving things as they are", "Making the change"]
    .flat()
    .map(markInferred);
  const notes = noteIf(true, `The model found no disagreement on “${question}”. Give somebody another position.`);
  return { options: dropRepeats([first, ...rivals]).slice(0, 2), positions, notes };
}
