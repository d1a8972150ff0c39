import { isDeepStrictEqual } from "node:util";
import type { Logged } from "../../core/event.js";
import type { Lens, Observation } from "../../core/lens.js";
import { type Turn, turnsOf, wordsOf } from "./turns.js";

interface Pair<T> {
  readonly parent: T;
  readonly fork: T;
}

interface Played {
  readonly turn: string;
  readonly move: string;
  readonly text: string | null;
}

interface Ending {
  readonly label: string;
  /** The words of the option that took effect, by question. */
  readonly choices: Readonly<Record<string, string>>;
  readonly holdouts: readonly string[];
}

/** How a fork went otherwise than its parent. A side of a pair is null where that run has nothing. */
export interface Differences {
  /** Every event after the first is the parent's. */
  readonly identical: boolean;
  /** The first turn whose speaker, move or words differ. */
  readonly firstTurn: Pair<Played | null> | null;
  /** The first turn whose speaker or move differs. */
  readonly firstMove: Pair<Played | null> | null;
  /** Each actor whose last public position on a topic differs. */
  readonly positions: readonly (Pair<string | null> & { readonly actor: string; readonly question: string })[];
  readonly outcome: Pair<Ending | null>;
}

export function differencesOf(lens: Lens, parent: readonly Logged[], fork: readonly Logged[]): Differences {
  const seen = { parent: lens.observe(parent), fork: lens.observe(fork) };
  const turns = { parent: turnsOf(parent, seen.parent), fork: turnsOf(fork, seen.fork) };
  // A run that is unfinished has not diverged merely by being shorter.
  const compared = Math.min(
    seen.parent.result ? Infinity : turns.parent.length,
    seen.fork.result ? Infinity : turns.fork.length,
    Math.max(turns.parent.length, turns.fork.length),
  );

  function first(mark: (turn?: Turn) => unknown): Differences["firstTurn"] {
    for (let at = 0; at < compared; at++) {
      const [before, after] = [turns.parent[at], turns.fork[at]];
      if (!isDeepStrictEqual(mark(before), mark(after))) return { parent: playedOf(before), fork: playedOf(after) };
    }
    return null;
  }

  const moveOf = (turn?: Turn): unknown => [turn?.actor, turn?.decision?.moves[0]?.key ?? turn?.speech?.option];
  return {
    identical: isDeepStrictEqual(parent.slice(1), fork.slice(1)),
    firstTurn: first((turn) => [moveOf(turn), turn?.speech?.text]),
    firstMove: first(moveOf),
    positions: seen.parent.result && seen.fork.result ? movedIn(seen) : [],
    outcome: { parent: endingOf(seen.parent), fork: endingOf(seen.fork) },
  };
}

function playedOf(turn?: Turn): Played | null {
  return turn ? { turn: turn.number, move: wordsOf(turn), text: turn.speech?.text ?? null } : null;
}

function movedIn({ parent, fork }: Pair<Observation>): Differences["positions"] {
  const shared = fork.cast.topics.filter(({ id }) => parent.cast.topics.some((topic) => topic.id === id));
  const actors = fork.cast.actors.filter(({ name }) => parent.cast.actors.some((role) => role.name === name));
  return shared.flatMap(({ id, question }) =>
    actors.flatMap(({ name: actor }) => {
      const [before, after] = [lastSaid(parent, actor, id), lastSaid(fork, actor, id)];
      return before === after ? [] : [{ actor, question, parent: before, fork: after }];
    }),
  );
}

/** In words, since two runs may give one id to different invented options. */
function lastSaid({ cast, positions }: Observation, actor: string, topic: string): string | null {
  const said = positions.findLast((position) => position.actor === actor && position.topic === topic)?.said ?? null;
  return said === null ? null : (cast.topics.find(({ id }) => id === topic)?.options[said] ?? said);
}

function endingOf({ cast, result }: Observation): Ending | null {
  if (!result) return null;
  const choices = Object.entries(result.choices).map(([id, option]) => {
    const topic = cast.topics.find((each) => each.id === id);
    return [topic?.question ?? id, topic?.options[option] ?? option];
  });
  return { label: result.label, choices: Object.fromEntries(choices), holdouts: result.holdouts };
}
