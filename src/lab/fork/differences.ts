import { isDeepStrictEqual } from "node:util";
import type { Logged } from "../../core/event.js";
import type { Lens, Observation } from "../../core/lens.js";
import { splitIntoTurns, type Turn, toWords } from "../../core/turns.js";

interface BeforeAndAfter<T> {
  readonly parent: T;
  readonly fork: T;
}

interface PlayedTurn {
  readonly turn: string;
  readonly move: string;
  readonly text: string | null;
}

interface ForkEnding {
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
  readonly firstTurn: BeforeAndAfter<PlayedTurn | null> | null;
  /** The first turn whose speaker or move differs. */
  readonly firstMove: BeforeAndAfter<PlayedTurn | null> | null;
  /** Each actor whose last public position on a topic differs. */
  readonly positions: readonly (BeforeAndAfter<string | null> & {
    readonly actor: string;
    readonly question: string;
  })[];
  readonly outcome: BeforeAndAfter<ForkEnding | null>;
}

export function computeDifferences(lens: Lens, parent: readonly Logged[], fork: readonly Logged[]): Differences {
  const seen = { parent: lens.observe(parent), fork: lens.observe(fork) };
  const turns = { parent: splitIntoTurns(parent, seen.parent), fork: splitIntoTurns(fork, seen.fork) };
  // A run that is unfinished has not diverged merely by being shorter.
  const compared = Math.min(
    seen.parent.result ? Infinity : turns.parent.length,
    seen.fork.result ? Infinity : turns.fork.length,
    Math.max(turns.parent.length, turns.fork.length),
  );

  function first(mark: (turn?: Turn) => unknown): Differences["firstTurn"] {
    for (let at = 0; at < compared; at++) {
      const [before, after] = [turns.parent[at], turns.fork[at]];
      if (!isDeepStrictEqual(mark(before), mark(after))) return { parent: findPlayed(before), fork: findPlayed(after) };
    }
    return null;
  }

  const moveOf = (turn?: Turn): unknown => [turn?.actor, turn?.decision?.moves[0]?.key ?? turn?.speech?.option];
  return {
    identical: isDeepStrictEqual(parent.slice(1), fork.slice(1)),
    firstTurn: first((turn) => [moveOf(turn), turn?.speech?.text]),
    firstMove: first(moveOf),
    positions: seen.parent.result && seen.fork.result ? listMoved(seen) : [],
    outcome: { parent: findEnding(seen.parent), fork: findEnding(seen.fork) },
  };
}

function findPlayed(turn?: Turn): PlayedTurn | null {
  return turn ? { turn: turn.number, move: toWords(turn), text: turn.speech?.text ?? null } : null;
}

function listMoved({ parent, fork }: BeforeAndAfter<Observation>): Differences["positions"] {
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

function findEnding({ cast, result }: Observation): ForkEnding | null {
  if (!result) return null;
  const choices = Object.entries(result.choices).map(([id, option]) => {
    const topic = cast.topics.find((each) => each.id === id);
    return [topic?.question ?? id, topic?.options[option] ?? option];
  });
  return { label: result.label, choices: Object.fromEntries(choices), holdouts: result.holdouts };
}
