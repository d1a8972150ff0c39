import { eng } from "stopword";
import { groupBy, tally } from "../core/groups.js";
import { listPhrases, type Utterance } from "./word-counts.js";

/** A turn of phrase that several speakers share. `uses` are indexes of the utterances that hold it. */
export interface Tic {
  readonly phrase: string;
  readonly speakers: readonly string[];
  readonly uses: readonly number[];
}

const COMMON = new Set(eng);
const TIC_LENGTH = 3;
const FEWEST_TIC_USES = 3;

/**
 * The words that each speaker uses in two speeches or more, and at least twice as often as all others together. Those
 * in `given` are left out: the name of an option tells of a side, not of a voice.
 */
export function findOwnTerms(
  utterances: readonly Utterance[],
  given: readonly (readonly string[])[],
  most = 5,
): Map<string, string[]> {
  const expected = new Set(given.flat());
  const spread = (some: readonly Utterance[]): Map<string, number> =>
    tally(some.flatMap(({ words }) => [...new Set(words)]));
  const everyone = spread(utterances);
  return new Map(
    [...groupBy(utterances, ({ speaker }) => speaker)].map(([speaker, own]) => {
      const terms = [...spread(own)]
        .map(([word, uses]) => ({ word, uses, others: (everyone.get(word) ?? uses) - uses }))
        .filter(({ word, uses, others }) => uses >= 2 && uses >= 2 * others && isTerm(word) && !expected.has(word))
        .sort((a, b) => b.uses - b.others - (a.uses - a.others) || b.word.length - a.word.length);
      return [speaker, terms.slice(0, most).map(({ word }) => word)];
    }),
  );
}

function isTerm(word: string): boolean {
  return !COMMON.has(word) && /\p{L}/u.test(word) && !/^[a-z]{1,3}$|'/.test(word);
}

/**
 * Phrases used three times or more, by two speakers or more, commonest first. Those found in `given`, such as the
 * words of the agenda, are left out: everybody has to say them.
 */
export function findSharedTics(
  utterances: readonly Utterance[],
  given: readonly (readonly string[])[],
  most = 5,
): Tic[] {
  const expected = new Set(given.flatMap((words) => listPhrases(words, TIC_LENGTH)));
  const found = utterances.flatMap(({ words, speaker }, at) =>
    [...new Set(listPhrases(words, TIC_LENGTH))].map((phrase) => ({ phrase, speaker, at })),
  );
  const candidates = [...groupBy(found, ({ phrase }) => phrase)]
    .filter(([phrase, uses]) => uses.length >= FEWEST_TIC_USES && !expected.has(phrase))
    .map(([phrase, uses]) => ({
      phrase,
      speakers: [...new Set(uses.map(({ speaker }) => speaker))],
      uses: uses.map(({ at }) => at),
    }))
    .filter(({ speakers }) => speakers.length >= 2)
    .sort((a, b) => b.uses.length - a.uses.length);

  const tics: Tic[] = [];
  for (const candidate of candidates) {
    const at = tics.findIndex((tic) => isContained(candidate, tic));
    const longer = tics[at];
    if (!longer) {
      if (tics.length === most) break;
      tics.push(candidate);
    } else if (longer.uses.length === candidate.uses.length) {
      const phrase = `${longer.phrase} ${candidate.phrase.split(" ").at(-1)}`;
      const inAll = longer.uses.every((use) => ` ${utterances[use]?.words.join(" ")} `.includes(` ${phrase} `));
      if (inAll) tics[at] = { ...longer, phrase };
    }
  }
  return tics;
}

/** A long phrase shows up as several short ones, in the same speeches. */
function isContained(part: Tic, whole: Tic): boolean {
  const uses = new Set(whole.uses);
  const words = whole.phrase.split(" ");
  return part.uses.every((use) => uses.has(use)) && part.phrase.split(" ").some((word) => words.includes(word));
}
