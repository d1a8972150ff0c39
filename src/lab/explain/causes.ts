import { sum } from "../../core/groups.js";
import type { Speech } from "../../core/lens.js";
import { getSettings } from "../../engine/journal.js";
import type { RunHistory } from "../fork/history.js";
import { type CauseTrial, type DecidedTurn, findSuspects, isDecided } from "./trial.js";

/** One speech or piece of news, and what removing it did to the chance of a move. */
export interface TestedCause {
  readonly seq: number;
  /** Null for news. */
  readonly turn: string | null;
  readonly actor: string | null;
  readonly text: string;
  readonly with: number;
  readonly without: number;
  /** The likeliest other move without it. */
  readonly instead: string | null;
  /** The chance fell by enough to count, and by more than it varies when nothing is removed. */
  readonly cause: boolean;
}

/** One decision, asked again. */
export interface Link {
  readonly turn: string;
  readonly actor: string;
  readonly move: string;
  /** The chance of the move in the run, and when asked again with nothing removed. */
  readonly recorded: number;
  readonly probability: number;
  /** How often each question was put, and the widest gap between the answers with nothing removed. */
  readonly samples: number;
  readonly noise: number;
  /** The largest fall first. */
  readonly tested: readonly TestedCause[];
  readonly untested: number;
  /** The chance with everything tested removed at once. Null if that was not needed. */
  readonly withoutAny: number | null;
  /** Causes stood in for each other, so each was tested with all of the others removed. */
  readonly redundant: boolean;
}

/**
 * Where a chain ends: at `news`; at a decision that nothing `heard` alone accounts for, though all of it does; at one
 * that rests on its actor's `card` and the state of the room; at a `speech` with no recorded choice behind it; at a
 * move that was `unrepeatable`; or at the `limit` of its length.
 */
export type CauseOrigin = "news" | "heard" | "card" | "speech" | "unrepeatable" | "limit";

export interface Chain {
  /** The decision in question, then the one behind its strongest cause, and so on. */
  readonly links: readonly Link[];
  /** Null while trials are still wanted. */
  readonly origin: CauseOrigin | null;
}

export interface WantedTrial {
  readonly id: string;
  readonly turn: DecidedTurn;
  readonly removed: readonly number[];
}

const LONGEST_CHAIN = 5;

/** A choice that code scores is exact and all but free to repeat. One that a model writes costs requests, and varies. */
const EFFORT = { exact: { suspects: 40, samples: 1 }, sampled: { suspects: 8, samples: 3 } };

/** A cause takes away at least this share of a move's chance, and at least this much of it outright. */
const LEAST_SHARE = 0.2;
const LEAST_FALL = 0.02;

/** Reads the trials so far as a chain of causes, and says which are wanted next. */
export function traceCauses(
  history: RunHistory,
  first: DecidedTurn,
  trials: ReadonlyMap<string, CauseTrial>,
): Chain & { readonly wanted: readonly WantedTrial[] } {
  const links: Link[] = [];
  const ended = (origin: CauseOrigin) => ({ links, origin, wanted: [] });
  for (let turn = first; links.length < LONGEST_CHAIN; ) {
    const link = testLink(history, turn, trials);
    if (Array.isArray(link)) return { links, origin: null, wanted: link };
    links.push(link);
    if (link.probability < LEAST_FALL && link.probability < link.recorded) return ended("unrepeatable");
    const strongest = link.tested.find(({ cause }) => cause);
    if (!strongest) return ended(link.redundant ? "heard" : "card");
    if (strongest.actor === null) return ended("news");
    const earlier = history.turns.find(({ seq }) => seq === strongest.seq);
    const byHand = getSettings(history.log).people?.includes(strongest.actor);
    if (!earlier || !isDecided(earlier) || byHand) return ended("speech");
    turn = earlier;
  }
  return ended("limit");
}

/** The link, or the trials that it still needs. */
function testLink(
  history: RunHistory,
  turn: DecidedTurn,
  trials: ReadonlyMap<string, CauseTrial>,
): Link | WantedTrial[] {
  const idOf = (name: string, sample: number): string => `${turn.number}/${name}/${sample}`;
  const first = trials.get(idOf("as-it-was", 1));
  if (!first) return [{ id: idOf("as-it-was", 1), turn, removed: [] }];
  const { samples, suspects: most } = first.sampled ? EFFORT.sampled : EFFORT.exact;
  const wanted: WantedTrial[] = [];

  function measured(name: string, removed: readonly number[]) {
    const done = Array.from({ length: samples }, (_, index) => idOf(name, index + 1)).flatMap((id) => {
      if (!trials.has(id)) wanted.push({ id, turn, removed });
      return trials.get(id) ?? [];
    });
    const chances = done.map(({ probability }) => probability);
    return {
      chance: rounded(sum(chances) / samples),
      spread: rounded(Math.max(...chances) - Math.min(...chances)),
      least: Math.min(...chances),
      most: Math.max(...chances),
      instead: done[0]?.instead ?? null,
    };
  }

  const base = measured("as-it-was", []);
  if (wanted.length > 0) return wanted;
  const all = findSuspects(history, turn);
  const suspects = base.chance < LEAST_FALL ? [] : all.slice(0, most);
  const seqs = suspects.map(({ seq }) => seq);

  function falls(present: typeof base, absent: typeof base): boolean {
    const fall = present.chance - absent.chance;
    const beyondNoise = absent.most < present.least && fall > present.spread;
    return beyondNoise && fall >= Math.max(LEAST_FALL, LEAST_SHARE * base.chance);
  }

  function testOf({ seq, actor, text }: Speech, present: typeof base, absent: typeof base): TestedCause {
    const number = history.turns.find((each) => each.seq === seq)?.number ?? null;
    const result = { with: present.chance, without: absent.chance, instead: absent.instead };
    return { seq, turn: number, actor, text, ...result, cause: falls(present, absent) };
  }

  let tested = suspects.map((speech) => testOf(speech, base, measured(`without-${speech.seq}`, [speech.seq])));
  if (wanted.length > 0) return wanted;
  // Two facts that would each have been enough hide each other from a test of one at a time.
  const none = seqs.length > 1 && !tested.some(({ cause }) => cause) ? measured("without-any", seqs) : null;
  if (wanted.length > 0) return wanted;
  const redundant = none !== null && falls(base, none);
  if (redundant) {
    const othersThan = (own: number): number[] => seqs.filter((seq) => seq !== own);
    tested = suspects.map((speech) => testOf(speech, measured(`only-${speech.seq}`, othersThan(speech.seq)), none));
    if (wanted.length > 0) return wanted;
  }

  const [made] = turn.decision.moves;
  return {
    turn: turn.number,
    actor: turn.actor,
    move: made?.words ?? "",
    recorded: rounded(made?.probability ?? 0),
    probability: base.chance,
    samples,
    noise: base.spread,
    tested: tested.sort((a, b) => rounded(b.with - b.without) - rounded(a.with - a.without) || b.seq - a.seq),
    untested: all.length - suspects.length,
    withoutAny: none?.chance ?? null,
    redundant,
  };
}

function rounded(chance: number): number {
  return Math.round(chance * 1000) / 1000;
}
