import { type Answer, LEAST_CHANCE } from "../../../../core/model.js";
import type { Voice } from "../../../../core/voice.js";
import type { Actor } from "../../../../mind/actor.js";
import { findFigures } from "../../../../mind/figures.js";
import { splitWords } from "../../../../mind/text.js";
import type { Topic } from "../../../../mind/topic.js";
import { rankOptions, type Sketch } from "../../../../scenario/sketch.js";
import { askFit, BLANK_STANCE, readWish } from "./guided-lessons.js";

/** The model's best option counts 1 and its worst -1, so one authored concern outweighs its whole opinion. */
const CONCERN = 3;

/** A topic on which the card is clear matters more than one on which the model had to guess. */
const IMPORTANCE = { sure: 2, guessed: 1 };

/** A card is clear if the best option's log-odds lead the next one's by this. */
const CLEAR_LEAD = 1;

/** By how much the stance raises the log-odds that an option is wanted. */
interface Fit {
  readonly option: string;
  readonly odds: number;
}

/**
 * A small model likes some options whoever the party is, so what it says of a party with no views is taken off
 * (Zhao et al., 2021). A topic with an unusable answer, and no concern, gets no sketch.
 */
export async function sketchGuided(card: Actor, topics: readonly Topic[], voice: Voice): Promise<Map<string, Sketch>> {
  const proposals = topics.flatMap(listProposals);
  const questions = [card.stance, BLANK_STANCE].flatMap((stance) =>
    proposals.map(({ words }) => askFit(stance, words)),
  );
  const odds = (await voice.weigh("derive positions", questions)).map(readOdds);
  const fits = proposals.map((each, at) => ({ ...each, odds: Number(odds[at]) - Number(odds[proposals.length + at]) }));

  const sketches = new Map<string, Sketch>();
  for (const topic of topics) {
    const own = fits.filter((fit) => fit.topic === topic.id);
    const judged = own.some(({ odds }) => Number.isNaN(odds)) ? [] : rank(own);
    const ranked = await settleDoubt(card, topic, judged, voice);
    const ids = Object.keys(topic.options);
    const liking = Object.fromEntries(
      ids.map((id) => [id, rate(topic, ranked, id, card.positions?.[topic.id]) + weighConcerns(card, topic, id)]),
    );
    if (Object.values(liking).every((each) => each === 0)) continue;
    const [best = ""] = rankOptions(card, topic, liking, ids.toSorted());
    const sure = (judged[0]?.option === best && isClear(judged)) || weighConcerns(card, topic, best) > 0;
    sketches.set(topic.id, { liking, importance: sure ? IMPORTANCE.sure : IMPORTANCE.guessed, sure });
  }
  return sketches;
}

function rank(fits: readonly Fit[]): Fit[] {
  return fits.toSorted((a, b) => b.odds - a.odds);
}

function isClear([first, second]: readonly Fit[]): boolean {
  return first !== undefined && first.odds - (second?.odds ?? 0) >= CLEAR_LEAD;
}

/** Where the lead is narrow and the card says no more, a second opinion decides among the options that are close. */
async function settleDoubt(card: Actor, topic: Topic, judged: readonly Fit[], voice: Voice): Promise<readonly Fit[]> {
  const isAuthored = card.positions?.[topic.id] !== undefined || card.concerns?.some((each) => each.topic === topic.id);
  if (judged.length === 0 || isClear(judged) || topic.range || isAuthored) return judged;
  const wished = await readWish(card.stance, topic, voice);
  return rank(judged.map((fit) => (fit.option === wished ? { ...fit, odds: fit.odds + CLEAR_LEAD } : fit)));
}

/** A small model cannot judge an amount, so a range is put as its two ends. */
function listProposals({
  id: topic,
  options,
  range,
  question,
}: Topic): { topic: string; option: string; words: string }[] {
  const all = Object.entries(options).map(([option, words]) => ({ topic, option, words }));
  if (!range)
    return all.some(({ words }) => isBare(words))
      ? all.map((each) => ({ ...each, words: `${question} ${each.words}` }))
      : all;
  const sorted = all.toSorted((a, b) => Number(a.option) - Number(b.option));
  return [
    ...sorted.slice(0, 1).map((end) => ({ ...end, words: `${question} As little as possible: ${end.words}` })),
    ...sorted.slice(-1).map((end) => ({ ...end, words: `${question} As much as possible: ${end.words}` })),
  ];
}

/** Such as "Yes" or "Two years", which mean nothing without their question. */
function isBare(label: string): boolean {
  return splitWords(label).length <= (findFigures(label).length > 0 ? 3 : 1);
}

function readOdds(answer: Answer): number {
  const [yes = Number.NaN, no = Number.NaN] = answer ?? [];
  return Math.log(Math.max(yes, LEAST_CHANCE) / Math.max(no, LEAST_CHANCE));
}

/** From 1 for the first of the `ranked` options to -1 for the last; 0 if none fits better than another. An authored amount is the peak. */
function rate({ range }: Topic, ranked: readonly Fit[], id: string, position?: string): number {
  if (range && position !== undefined)
    return 1 - (2 * Math.abs(Number(id) - Number(position))) / (range.to - range.from);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst || best.odds === worst.odds) return 0;
  const place = (option: string): number =>
    range ? Number(option) : (ranked.find((fit) => fit.option === option)?.odds ?? worst.odds);
  return (2 * (place(id) - place(worst.option))) / (place(best.option) - place(worst.option)) - 1;
}

function weighConcerns({ concerns = [] }: Actor, topic: Topic, option: string): number {
  const own = concerns.filter((concern) => concern.topic === topic.id);
  return CONCERN * own.reduce((sum, each) => sum + Number(each.for === option) - Number(each.against === option), 0);
}
