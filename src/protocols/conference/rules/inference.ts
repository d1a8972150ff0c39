import { sortByKey } from "../../../core/groups.js";
import type { Random } from "../../../core/random.js";
import { findNearestOption, listOptions, type Term, type Topic, thinRange } from "../../../mind/topic.js";
import { listTerms, type Package } from "../moves/move.js";
import { getOpeningReach } from "./bargain.js";
import type { Seat } from "./events.js";
import { computeChance, type InterestEvidence } from "./evidence.js";
import { listVoters } from "./ratification.js";
import type { Room } from "./room.js";
import { sampleSheets } from "./score-sheets.js";
import { getDraftAllowance } from "./turn-allowance.js";

/** For each voter, in the order of `voters`: the chance that it signs a package, and its share of its ideal. */
export interface Outlook {
  readonly chances: readonly number[];
  readonly worths: readonly number[];
}

/** What public acts say of the voters' interests. Nobody's real scores enter it. */
export interface Guess {
  readonly voters: readonly Seat[];
  /** The options worth considering: all that are listed, and of a range, a grid and the values named lately. */
  readonly menu: readonly { readonly topic: string; readonly options: readonly string[] }[];
  /** What a term is expected to be worth to each voter. */
  appeal(term: Term): readonly number[];
  /** The outlook of a package or, cheaply, of that package with one term changed. */
  around(base: Package): (change?: Term) => Outlook;
}

const GRID = 21;
const ANSWERS_WEIGHED = 12;
const VALUES_NAMED = 12;

/** The number of score sheets to sample for all voters together, and the bounds on each voter's share. */
const SHEETS = { all: 300, least: 8, most: 48 };

/** Nothing can correct the last guess, so it takes so many times the sheets. */
const LAST_CARE = 3;

/** Guesses each voter's interests from what it has done in public. `also` is a package whose terms must be on the menu. */
export function inferAcceptance(room: Room, random: Random, also?: Package): Guess {
  const voters = sortByKey(listVoters(room.setting.seats), ({ name }) => name);
  const topics = sortByKey(room.topics, ({ id }) => id);
  let size = 0;
  const layout = topics.map((topic) => {
    const { range } = topic;
    const options = range
      ? listOptions(thinRange(topic, GRID, [...listNamedOptions(room, topic), also?.[topic.id]]))
      : sortByKey(listOptions(topic));
    const start = size;
    size += options.length;
    const places = range && options.map((option) => (Number(option) - range.from) / (range.to - range.from || 1));
    const columns = new Map(options.map((option, at) => [option, start + at]));
    return { topic, options, start, size: options.length, places, columns };
  });
  const byTopic = new Map(layout.map((each) => [each.topic.id, each]));

  /** A value that is off the menu stands for its nearest neighbour there. */
  function columnOf({ topic, option }: Term): number {
    const { columns, options = [], start = 0 } = byTopic.get(topic) ?? {};
    const known = columns?.get(option);
    if (known !== undefined) return known;
    const gaps = options.map((each) => Math.abs(Number(each) - Number(option)));
    return start + Math.max(gaps.indexOf(Math.min(...gaps)), 0);
  }

  const share = Math.min(Math.max(Math.floor(SHEETS.all / voters.length), SHEETS.least), SHEETS.most);
  const count = room.drafting && getDraftAllowance(room).turns === 0 ? LAST_CARE * share : share;
  const evidence = voters.map(({ name }) => buildEvidence(room, topics, name, columnOf));
  const sheets = sampleSheets(layout, evidence, count, random).flat();
  // By column, then voter, then sheet, so that a change of one term reads two runs of numbers.
  const table = new Float64Array(size * sheets.length);
  sheets.forEach(({ worths }, at) => {
    for (let column = 0; column < size; column += 1) table[column * sheets.length + at] = worths[column] ?? 0;
  });
  const floors = Float64Array.from(sheets, ({ floor }) => floor);
  const rowOf = (term: Term): number => columnOf(term) * sheets.length;

  return {
    voters,
    menu: layout.map(({ topic, options }) => ({ topic: topic.id, options })),
    appeal(term) {
      const row = rowOf(term);
      return voters.map((_, voter) => {
        let sum = 0;
        for (let at = voter * count; at < (voter + 1) * count; at += 1) sum += table[row + at] ?? 0;
        return sum / count;
      });
    },
    around(base) {
      const sums = new Float64Array(sheets.length);
      for (const row of topics.map(({ id }) => rowOf({ topic: id, option: base[id] ?? "" }))) {
        for (let at = 0; at < sums.length; at += 1) sums[at] = (sums[at] ?? 0) + (table[row + at] ?? 0);
      }
      return (change) => {
        const gained = change ? rowOf(change) : 0;
        const lost = change ? rowOf({ topic: change.topic, option: base[change.topic] ?? "" }) : 0;
        const outlook = { chances: [] as number[], worths: [] as number[] };
        for (let first = 0; first < sums.length; first += count) {
          let chance = 0;
          let worth = 0;
          for (let at = first; at < first + count; at += 1) {
            const sum = (sums[at] ?? 0) + (table[gained + at] ?? 0) - (table[lost + at] ?? 0);
            worth += sum;
            chance += computeChance(sum - (floors[at] ?? 0));
          }
          outlook.chances.push(chance / count);
          outlook.worths.push(worth / count);
        }
        return outlook;
      };
    },
  };
}

/** The values of a range in the latest drafts and counter-offers, and the middle of each gap between them. */
function listNamedOptions(room: Room, topic: Topic): string[] {
  const packages = room.answers.flatMap((answer) => [answer.package, answer.instead ?? {}]);
  const latest = [...new Set([room.draft ?? {}, ...packages.reverse()].flatMap((choice) => choice[topic.id] ?? []))];
  const values = latest
    .slice(0, VALUES_NAMED)
    .map(Number)
    .sort((a, b) => a - b);
  const middles = values.slice(1).map((value, at) => findNearestOption(topic, (value + (values[at] ?? value)) / 2));
  return [...values.map(String), ...middles];
}

function buildEvidence(
  room: Room,
  topics: readonly Topic[],
  actor: string,
  columnOf: (term: Term) => number,
): InterestEvidence {
  const columnsOf = (choice: Package): number[] =>
    topics.map(({ id }) => columnOf({ topic: id, option: choice[id] ?? "" }));
  const placeOf = ({ topic }: Term): number => topics.findIndex(({ id }) => id === topic);
  const answers = room.answers.filter((answer) => answer.actor === actor).slice(-ANSWERS_WEIGHED);
  const first = room.first.get(actor) ?? {};
  return {
    peaks: topics.map(({ id }) => (first[id] === undefined ? undefined : columnOf({ topic: id, option: first[id] }))),
    answers: answers.map(({ package: asked, accepts, instead, time }) => ({
      columns: columnsOf(asked),
      accepts,
      instead: instead && columnsOf(instead),
      // In direct talks a counter-offer also gives something back.
      isNearest: !room.setting.chair.absent,
      reach: getOpeningReach(room) * (1 - time),
    })),
    likes: [
      ...listTerms(room.said.get(actor) ?? {})
        .filter(({ topic, option }) => first[topic] !== option)
        .map((term) => [columnOf(term), 1] as const),
      ...room.remarks.flatMap(({ actor: speaker, move }) =>
        speaker === actor && move?.kind === "challenge"
          ? [[columnOf({ topic: move.topic, option: move.against }), -1] as const]
          : [],
      ),
    ],
    priorities: room.trades.flatMap(({ actor: proposer, target, give, get, answer }) => {
      if (proposer !== actor && (target !== actor || !answer)) return [];
      const [more, less] = proposer !== actor && answer === "accept" ? [give, get] : [get, give];
      return [[placeOf(more), placeOf(less)] as const];
    }),
  };
}
