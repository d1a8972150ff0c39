import type { Quotation } from "../../core/document.js";
import type { DraftBrief, Party, Sourced } from "../../core/draft.js";
import { keepFirst } from "../../core/groups.js";
import { ENGLISH } from "../../core/language.js";
import type { Voice } from "../../core/protocol.js";
import { asSentence, splitSentences } from "../../mind/text.js";
import { askForLines, buildExamples } from "./ask.js";
import { BRIEF, buildClauses, describeExcerpt, keepsLanguage, listPassages, WISH } from "./brief.js";
import {
  containsPhrase,
  findLookalikes,
  findNaming,
  groupByParty,
  type NamedParty,
  PROPER,
  pickNameOfSameParty,
  readName,
  restoreQualifiers,
  separateNamesakes,
} from "./names.js";
import { type DraftEvent, MOST_PARTIES, markInferred, noteIf } from "./outline.js";

const WHO = buildExamples(
  "Copy the name of the person or group whose wish or opinion the sentence reports. If it reports none, say Nobody.",
  [
    ["The roof must be replaced before winter.", "Nobody"],
    ["Lena Park, our head of sales, insists on a discount for schools.", "Lena Park"],
    ["The tenants fear a higher rent.", "The tenants"],
    ["The board has to choose between Leeds and York for the depot.", "Nobody"],
    ["El alcalde Ruiz quiere cerrar el puente.", "El alcalde Ruiz"],
    ["The Port Authority (PA) is interested only in getting the quay repaired by May.", "The Port Authority"],
    ["Solar panels would save 900 a year.", "Nobody"],
    ["According to Legal, the contract is too risky.", "Legal"],
  ],
);

const KINDS = ["person", "group", "thing"] as const;

const KIND = buildExamples("Say whether the words name a person, a group of people, or a thing.", [
  ['Lena Park wants the depot in York.\nWhat is "York"?', "thing"],
  ['The drivers and Omar will vote on Friday.\nWhat is "Omar"?', "person"],
  ['Legal says that the contract is too risky.\nWhat is "Legal"?', "group"],
  ['Remote work is popular with the staff.\nWhat is "Remote work"?', "thing"],
  ['Northwind wants a higher price for its Falcon engine.\nWhat is "Northwind"?', "group"],
  ['We could replace Excel with Falcon.\nWhat is "Falcon"?', "thing"],
]);

const STAKES = buildExamples(
  "Name three groups with opposed interests in the question, and what each wants and why, in the language of the text.",
  [
    [
      "May the orchard spray in daylight?",
      "1. Fruit growers: We want to spray by day, because night work costs double.\n2. Beekeepers: We want no spraying by day, because it kills our hives.\n3. Neighbours: We want a day's warning, because the spray drifts into our gardens.",
    ],
  ],
);

const WANTS = buildExamples("Say in one sentence what this person most likely wants, and why.", [
  [
    "The depot may move to York. Omar leads the drivers, and Lena does the accounts.\nWhat does Omar want?",
    "Omar wants the depot to stay, because the drivers live nearby.",
  ],
]);

const NARRATOR = "Author";
const FIRST_PERSON = /^(?:I|Personally|My (?:own )?(?:view|preference))\b/u;
const THIRD_PERSON = /^(?:he|she|they)\b/iu;
const NO_NAME =
  /^(?:nobody|none|no one|we|it|you|some|others|everyone|this|that|ich|wir|er|sie|yo|nosotros|je|nous|on|il|elle)$/iu;
const OURSELVES = /\b(?:of|for) us$/u;
/** "See the memo" and "The minutes are attached" speak of the documents. */
const POINTER = /^(?:see|read|please (?:see|read|find))\b|\b(?:is|are) (?:attached|enclosed|below)\W*$/iu;
/** The words before a plain verb of wishing, for when the model names nobody. */
const SUBJECT =
  /^(?!We\b)((?:[^\s,]+ ){1,4}?)(?<!\b(?:not|also|would|all|both|still|only) |n['’]t )(?:want|prefer|refuse|oppose|insist|demand|fear|propose)s?\b/u;
const MOST_CANDIDATES = 12;
const LONGEST_SITUATION = 700;
const ENOUGH_PARTIES = 3;
const SURELY_A_THING = 0.7;
const LIKELY_A_PERSON = 0.6;

interface Mention extends NamedParty {
  readonly clause: Quotation;
  /** The clause says what the party wants, and does not only name it. */
  readonly speaks: boolean;
  /** The words that gave the name, which for "They fear…" are an earlier clause. */
  readonly naming?: string;
}

/** The chance of each kind; with no usable answer, a group, which neither drops a name nor adds one. */
async function askKinds(voice: Voice, mentions: readonly Mention[]): Promise<Record<(typeof KINDS)[number], number>[]> {
  const questions = mentions.map(({ name, clause }) => ({
    context: KIND,
    text: `${clause.text}\nWhat is "${name}"?`,
    choices: KINDS,
  }));
  const answers = await voice.weigh("draft kinds", questions);
  return answers.map((answer) => {
    const [person = 0, group = 1, thing = 0] = answer ?? [];
    return { person, group, thing };
  });
}

/** A first sentence that says who must decide reports nobody's wish, though a small model takes it for theirs. */
function setsScene(text: string): boolean {
  return /\b(?:d[eé]cid|entscheid|choose|choisir|elegir|beslis)/iu.test(text) && !WISH.test(text);
}

/** Whose wish each clause reports. An answer counts only if its words are in the clause. */
async function findSpeakers(clauses: readonly Quotation[], { language }: DraftBrief, voice: Voice): Promise<Mention[]> {
  const mentions: Mention[] = [];
  for (const clause of clauses) {
    const earlier = mentions.at(-1);
    if (THIRD_PERSON.test(clause.text) && earlier) mentions.push({ ...earlier, clause });
    else if (language === ENGLISH && FIRST_PERSON.test(clause.text) && clause.place === BRIEF)
      mentions.push({ name: NARRATOR, clause, speaks: true });
    else if (
      !/[?？]$/u.test(clause.text) &&
      !POINTER.test(clause.text) &&
      !(clause === clauses[0] && setsScene(clause.text))
    ) {
      const [answer = ""] = await askForLines(voice, "speaker", { context: WHO, text: clause.text, maxTokens: 20 });
      const isParty = (name: string | null): boolean =>
        name !== null &&
        containsPhrase(clause.text, name) &&
        ![NO_NAME, OURSELVES, THIRD_PERSON].some((rule) => rule.test(name));
      const name = [answer, SUBJECT.exec(clause.text)?.[1] ?? ""].map(readName).find(isParty);
      if (name)
        mentions.push({ name: restoreQualifiers(name, clause.text), clause, speaks: true, naming: clause.text });
    }
  }
  return mentions;
}

/** People whom the brief names, whether or not it says what they want. In German every noun has a capital. */
function findCandidates(clauses: readonly Quotation[], { language }: DraftBrief): Mention[] {
  const all = clauses
    .filter(({ place }) => place === BRIEF && language === ENGLISH)
    .flatMap((clause) =>
      [...clause.text.matchAll(PROPER)].flatMap(({ 0: words, index }) => {
        const name = readName(words.replace(/['’]s$/u, ""));
        const opens = index === 0 && !/^\S+(?: \p{Lu}|,| and | \()/u.test(clause.text);
        // "Omar from Legal" is one party.
        const isEmployer = /\p{Lu}\p{L}* (?:from|in|at|of) $/u.test(clause.text.slice(0, index));
        return name && !opens && !isEmployer && !/^I\b/.test(name) && !NO_NAME.test(name)
          ? { name, clause, speaks: false }
          : [];
      }),
    );
  return keepFirst(all, ({ name }) => name).slice(0, MOST_CANDIDATES);
}

/** Finds the parties clause by clause, so that each keeps the name and the words that the text gives it. */
export async function findParties(brief: DraftBrief, voice: Voice): Promise<DraftEvent[]> {
  const { read, unread } = buildClauses(brief);
  const speakers = separateNamesakes(await findSpeakers(read, brief, voice));
  const candidates = findCandidates(read, brief).filter(
    ({ name, clause }) =>
      !speakers.some(
        (each) =>
          each.name === name || (each.clause === clause && each.name.includes("(") && containsPhrase(each.name, name)),
      ),
  );
  const doubted = keepFirst(speakers, ({ name }) => name).filter(({ name }) => name !== NARRATOR);
  const kinds = await askKinds(voice, [...doubted, ...candidates]);
  const things = doubted.filter((_, at) => (kinds[at]?.thing ?? 0) > SURELY_A_THING).map(({ name }) => name);
  const persons = [...doubted, ...candidates].filter((_, at) => (kinds[at]?.person ?? 0) > LIKELY_A_PERSON);
  const people = candidates.filter((each) => persons.includes(each));
  // "Ann and Bo want…" is two people, but "Research and Development wants…" is one party.
  const kept = speakers
    .filter(({ name }) => !things.includes(name))
    .flatMap((mention) => {
      const names = mention.name.split(/,? and |, /);
      const split = names.length > 1 && names.some((name) => people.some((person) => person.name === name));
      return split ? names.flatMap((name) => ({ ...mention, name: readName(name) ?? name })) : mention;
    });

  const groups = groupByParty(
    [...kept, ...people].map((each) => ({ ...each, isPerson: persons.some(({ name }) => name === each.name) })),
    describeExcerpt(read, Number.POSITIVE_INFINITY),
  );
  const names = groups.map(({ name }) => name);
  const parties: Party[] = [];
  for (const { name, mentions } of groups.slice(0, MOST_PARTIES)) {
    const [first, ...said] = [...new Set(mentions.filter(({ speaks }) => speaks).map(({ clause }) => clause))];
    const stance = first
      ? { text: asSentence(first.text), source: first }
      : await findStance(name, describeExcerpt(read), voice);
    const naming = findNaming(
      name,
      names,
      mentions.map(({ clause }) => clause),
    );
    parties.push({ name: { text: name, source: naming }, stance, said });
  }
  // Every prompt holds the situation, and actors would repeat a rival's words from it, so it keeps only clauses of no party.
  const neutral = read.filter((clause) => clause.place === BRIEF && !kept.some((each) => each.clause === clause));
  const [opening = brief.text] = splitSentences(brief.text);
  return [
    {
      type: "cast",
      audience: "all",
      parties,
      situation: describeExcerpt(neutral, LONGEST_SITUATION) || opening.slice(0, LONGEST_SITUATION),
    },
    ...noteIf(
      unread > 0,
      `${unread} of ${unread + read.length} sentences or clauses were not read for the draft. Look for missing parties.`,
    ),
    ...writeCastNotes(names),
  ];
}

export function writeCastNotes(names: readonly string[]): DraftEvent[] {
  return [
    ...noteIf(
      names.length > MOST_PARTIES,
      `A draft seats ${MOST_PARTIES} at most. Left out: ${names.slice(MOST_PARTIES).join(", ")}.`,
    ),
    ...findLookalikes(names.slice(0, MOST_PARTIES)).flatMap(([short, long]) =>
      noteIf(true, `${short} and ${long} are two actors. If they are one party, delete one.`),
    ),
  ];
}

async function findStance(name: string, excerpt: string, voice: Voice): Promise<Sourced> {
  const asking = {
    context: WANTS,
    text: `${excerpt}\nWhat does ${name} want?`,
    prefill: `${name} wants`,
    maxTokens: 50,
  };
  const [line] = await askForLines(voice, "stance", asking);
  return markInferred(splitSentences(line ?? "")[0] ?? `${name} has a say in the decision.`);
}

/** Where the text names fewer than two parties, adds those that would have a stake. */
export async function addStakeholders(
  brief: DraftBrief,
  known: readonly Party[],
  question: string,
  voice: Voice,
): Promise<DraftEvent[]> {
  const text =
    `${describeExcerpt(buildClauses(brief).read.filter((clause) => clause.text !== question))}\n${question}`.trim();
  const lines = await askForLines(voice, "parties", { context: STAKES, text, prefill: "1.", maxTokens: 130 });
  const parties = [...known];
  const add = (name: string, stance: string): void => {
    if (parties.some((party) => pickNameOfSameParty({ name: party.name.text }, { name }, brief.text) !== null)) return;
    const naming = listPassages(brief).flatMap(({ text, place }) =>
      splitSentences(text).map((each) => ({ text: each, place })),
    );
    const source = naming.find((sentence) => containsPhrase(sentence.text, name)) ?? null;
    parties.push({ name: { text: name, source }, stance: markInferred(asSentence(stance)), said: [] });
  };
  const proposed = lines.flatMap((line): Mention[] => {
    const [, label = "", stance = ""] = /^(.+?)[:：]\s*(.+)$/u.exec(line) ?? [];
    const name = readName(label);
    return name && keepsLanguage(stance, brief) ? [{ name, clause: { text: stance, place: "" }, speaks: true }] : [];
  });
  const kinds = await askKinds(voice, proposed);
  for (const [at, { name, clause }] of proposed.entries()) {
    if (parties.length < ENOUGH_PARTIES && (kinds[at]?.thing ?? 0) <= SURELY_A_THING) add(name, clause.text);
  }
  const lacking = parties.length < 2;
  if (lacking) add("Opponents", "We want things to stay as they are");
  if (parties.length < 2) add("Supporters", "We want the change to go ahead");
  return [
    { type: "widened", audience: "all", parties: parties.slice(known.length) },
    ...noteIf(lacking, "The model named too few parties, so general ones stand in. Replace them with the real ones."),
  ];
}
