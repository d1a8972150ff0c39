// Do actors built from half of a real record sound like their speakers in the other half? (Federal Open Market Committee)
//   npx tsx bench/fomc.ts DATA [--model NAME] [--most N]
// Resumable, a conference at a time. A text is attributed to the speaker whose other turns are nearest by TF-IDF.
// Only attributions are kept, since the speeches may quote the record.
import { groupBy } from "../src/core/groups.js";
import { contentWords, splitSentences } from "../src/mind/text.js";
import { listEvents } from "../src/protocols/conference/report/record/log.js";
import { conferenceOf, playConference } from "./conference.js";
import { dataRows } from "./data.js";
import { measure, share } from "./resumable.js";

type Vector = ReadonlyMap<string, number>;

const SPEAKERS = 5;
const STATEMENTS = 3;

const turns = (await dataRows("fomc", "turns.csv")).map(({ meeting = "", speaker = "", text = "" }) => ({
  meeting,
  speaker,
  text,
}));
const meetings = [...new Set(turns.map(({ meeting }) => meeting))].sort();
const halves = [0, 1].map((half) =>
  groupBy(
    turns.filter(({ meeting }) => meetings.indexOf(meeting) % 2 === half),
    ({ speaker }) => speaker,
  ),
);
const textsOf = (half: number, speaker: string): string[] => halves[half]?.get(speaker)?.map(({ text }) => text) ?? [];
const fewest = (speaker: string): number => Math.min(textsOf(0, speaker).length, textsOf(1, speaker).length);
const speakers = [...new Set(turns.map(({ speaker }) => speaker))]
  .sort((a, b) => fewest(b) - fewest(a))
  .slice(0, SPEAKERS);

const frequency = groupBy(
  turns.flatMap(({ text }) => [...contentWords(text)]),
  (word) => word,
);
const names = contentWords(turns.map(({ speaker }) => speaker).join(" "));

function vectorOf(texts: readonly string[]): Vector {
  const words = texts
    .flatMap((text) => [...contentWords(text)])
    .filter((word) => frequency.has(word) && !names.has(word));
  const weights = [...groupBy(words, (word) => word)].map(
    ([word, { length }]) => [word, length * Math.log(turns.length / (frequency.get(word)?.length ?? 1))] as const,
  );
  const norm = Math.hypot(...weights.map(([, weight]) => weight));
  return new Map(weights.map(([word, weight]) => [word, weight / norm]));
}

const likeness = (a: Vector, b: Vector): number =>
  [...a].reduce((sum, [word, weight]) => sum + weight * (b.get(word) ?? 0), 0);
const [known = [], unseen = []] = [0, 1].map((half) => speakers.map((speaker) => vectorOf(textsOf(half, speaker))));

function attributed(text: string): number {
  const scores = unseen.map((centre) => likeness(vectorOf([text]), centre));
  return scores.indexOf(Math.max(...scores));
}

/** The whole sentences that are most this speaker's and least the others', from the first half alone. */
function cardOf(speaker: string, seat: number): string[] {
  const own = (sentence: string): number => {
    const scores = known.map((centre) => likeness(vectorOf([sentence]), centre));
    return (scores[seat] ?? 0) - Math.max(...scores.filter((_, at) => at !== seat));
  };
  return textsOf(0, speaker)
    .flatMap((text) => splitSentences(text).slice(1, -1))
    .filter(({ length }) => length > 80 && length < 220)
    .map((sentence) => ({ sentence, score: own(sentence) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 1 + STATEMENTS)
    .map(({ sentence }) => sentence);
}

const cards = speakers.map(cardOf);
const seats = speakers.map((_, at) => `Member ${"ABCDEFGH"[at]}`);
const scenario = conferenceOf({
  title: "A rate-setting meeting",
  situation: "A central bank's committee meets to set its policy.",
  rounds: 2,
  minRounds: 2,
  topics: [
    { question: "What should happen to interest rates?", options: ["A rise now", "No change yet"] },
    { question: "What should the statement say of the path ahead?", options: ["Firm guidance", "No guidance"] },
  ],
  actors: cards.map(([stance, ...statements], at) => ({ name: seats[at], stance, statements })),
});

const trials = await measure(
  "fomc",
  [1, 2].map((seed) => ({ id: `${seed}`, seed })),
  async ({ seed }, setup) =>
    listEvents(await playConference(scenario, { ...setup, seed }), "spoke").map(
      ({ actor, text }) => attributed(text) === seats.indexOf(actor),
    ),
);
const real = (texts: readonly (readonly string[])[]): boolean[] =>
  texts.flatMap((own, seat) => own.map((text) => attributed(text) === seat));
share("Simulated speeches attributed to their speaker", trials.flat(), Boolean);
share("The cards' own sentences", real(cards), Boolean);
share("Real turns of the first half", real(speakers.map((speaker) => textsOf(0, speaker))), Boolean);
console.log(`Chance is 1 in ${SPEAKERS}.`);
