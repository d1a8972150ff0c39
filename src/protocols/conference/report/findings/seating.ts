import { groupBy } from "../../../../core/groups.js";
import { SHARING_NOTICES } from "../../../../core/sharing.js";
import type { Markup } from "../../../../drawings/markup.js";
import { drawTable, type Tie, type TieKind } from "../../../../drawings/seating.js";
import { count } from "../../../../report/prose.js";
import type { TopicSides } from "../record/positions.js";
import type { Proceedings } from "../record/proceedings.js";
import { describeRunKind, listRefusers, writeAnswer } from "./outcome.js";

/** `strength` counts the trades, the speeches in support, or the topics shared. */
export interface SeatedAlliance extends Tie {
  readonly strength: number;
  readonly speeches: readonly number[];
}

const LEGEND: Readonly<Record<TieKind, string>> = {
  trade: "Struck a trade",
  support: "Spoke in support",
  shared: "Mostly on the same side",
};

/** More lines than this cannot be told apart. */
const MOST_DRAWN = 24;

function findSpokenAlliances(
  { moves, actors }: Proceedings,
  move: "accept" | "support",
  kind: TieKind,
): SeatedAlliance[] {
  const acts = moves.flatMap((speech) => {
    if (speech.move.kind !== move) return [];
    const pair = [actors.indexOf(speech.actor), actors.indexOf(speech.move.target)];
    return [{ between: [Math.min(...pair), Math.max(...pair)] as const, number: speech.number }];
  });
  return [...groupBy(acts, ({ between }) => between.join()).values()].flatMap((group) => {
    const between = group[0]?.between;
    if (!between || between[0] < 0 || between[0] === between[1]) return [];
    return [{ kind, between, strength: group.length, speeches: group.map(({ number }) => number) }];
  });
}

/** Pairs who agree on at least half of the topics that still divide the room. If none does, first positions count. */
function findLikeMindedPairs({ positions, actors }: Proceedings): SeatedAlliance[] {
  const divided = (all: Iterable<TopicSides>): TopicSides[] =>
    [...all].filter((sides) => new Set(sides.values()).size > 1);
  const atEnd = divided(positions.last.values());
  const topics = atEnd.length > 0 ? atEnd : divided(positions.first.values());
  return actors.flatMap((one, a) =>
    actors.slice(a + 1).flatMap((other, offset): SeatedAlliance[] => {
      const strength = topics.filter((sides) => sides.has(one) && sides.get(one) === sides.get(other)).length;
      const allied = strength > 0 && strength * 2 >= topics.length;
      return allied ? [{ kind: "shared", between: [a, a + 1 + offset], strength, speeches: [] }] : [];
    }),
  );
}

/**
 * Trades, then support, then shared positions; the strongest of each first. Among equals, near seats come first, so
 * that a chart which cannot draw them all does not make one actor look like a hub.
 */
export function findAlliances(proceedings: Proceedings): SeatedAlliance[] {
  const distance = ({ between }: SeatedAlliance): number => between[1] - between[0];
  return [
    findSpokenAlliances(proceedings, "accept", "trade"),
    findSpokenAlliances(proceedings, "support", "support"),
    findLikeMindedPairs(proceedings),
  ].flatMap((kind) => kind.sort((a, b) => b.strength - a.strength || distance(a) - distance(b)));
}

export function drawSeating(proceedings: Proceedings): Markup {
  const { setting, count: counted, departed } = proceedings;
  const alliances = findAlliances(proceedings);
  const hidden = alliances.length - MOST_DRAWN;
  const notes = [
    alliances.length === 0 && "No alliance formed.",
    hidden > 0 && `${count(hidden, "further tie is", "further ties are")} not drawn.`,
    describeRunKind(proceedings),
    SHARING_NOTICES[proceedings.sharing],
  ];
  const refusers = listRefusers(proceedings);
  const yes = counted?.passed ? "Signed" : "Voted for";
  return drawTable({
    title: setting.title,
    subtitle: writeAnswer(proceedings).headline,
    chair: setting.chair.absent ? "Nobody: direct talks" : setting.chair.name,
    sitters: setting.seats.map(({ name, stance, veto, votes = 1 }) => ({
      name,
      stance,
      note: [
        votes === 0
          ? "Consulted"
          : departed.includes(name)
            ? "Walked out"
            : counted &&
              (counted.accepted.includes(name) ? yes : refusers.includes(name) ? "Refused" : "No usable vote"),
        veto && "Holds a veto",
        votes > 1 && `${votes} votes`,
      ]
        .filter(Boolean)
        .join(" · "),
    })),
    ties: alliances.slice(0, MOST_DRAWN).reverse(),
    legend: LEGEND,
    footnote: notes.filter(Boolean).join(" "),
  });
}
