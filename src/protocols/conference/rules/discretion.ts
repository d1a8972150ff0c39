import type { Voice } from "../../../core/protocol.js";
import type { Candidate } from "../../../mind/choose.js";
import type { Discretion } from "../../../mind/discretion.js";
import type { Attempt } from "../../../mind/events.js";
import { findLeaks } from "../../../mind/leaks.js";
import { computeWorth, crossesRedLine, withinMandate } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { listOptions, type Topic } from "../../../mind/topic.js";
import type { Move } from "../moves/move.js";
import type { Room } from "./room.js";

/** What an actor must keep to itself, and what it may say: what is public, its card, and its concerns. */
export function buildDiscretion(mind: Mind, room: Room): Discretion {
  const { actor, concerns, secretConcerns, memories, documents } = mind;
  const sayable = [
    room.setting.situation,
    ...room.setting.seats.map(({ name }) => name),
    ...room.topics.map(({ question }) => question),
    actor.stance,
    ...(actor.statements ?? []).map(({ text }) => text),
    ...concerns.map(({ text }) => text),
    ...memories.flatMap(({ point, confidential }) => (point && !confidential ? [point.text] : [])),
  ];
  return {
    unsayable: [
      ...mind.unsayable,
      ...secretConcerns.map(({ text }) => text),
      ...(actor.fallback ? [actor.fallback] : []),
    ],
    documents,
    limits: [...(actor.walkAway === undefined ? [] : [actor.walkAway]), ...limitsOnRanges(mind, room.topics)],
    sayable: sayable.join("\n"),
    options: room.topics.flatMap(({ options }) => Object.values(options)).join("; "),
  };
}

/** The last value of each range that the actor could sign, if it had its way on everything else. */
function limitsOnRanges({ actor }: Mind, topics: readonly Topic[]): number[] {
  const ranges = topics.filter(({ range }) => range);
  if (ranges.length === 0) return [];
  const favourite = ({ id: topic, options }: Topic): string => {
    const worth = (option: string): number =>
      crossesRedLine(actor, { topic, option }) ? Number.NEGATIVE_INFINITY : computeWorth(actor, { [topic]: option });
    return Object.keys(options).reduce((best, option) => (worth(option) > worth(best) ? option : best));
  };
  const best = Object.fromEntries(topics.map((topic) => [topic.id, favourite(topic)]));
  return ranges.flatMap((topic) => {
    const values = listOptions(topic);
    const signs = values.map((option) => withinMandate(actor, { ...best, [topic.id]: option }));
    return values.filter((_, at) => signs[at] && (signs[at - 1] === false || signs[at + 1] === false)).map(Number);
  });
}

/**
 * Checks the words that a free model put into its moves. A move loses a point that gives something away, and is
 * dropped if its new option does.
 */
export async function withholdLeaks(
  candidates: readonly Candidate<Move>[],
  mind: Mind,
  room: Room,
  voice: Voice,
): Promise<{ candidates: Candidate<Move>[]; withheld: Attempt[] }> {
  const newPoint = (move: Move): string => {
    const point = "point" in move ? move.point : undefined;
    return !point || mind.concerns.includes(point) || mind.known.has(point.id) ? "" : point.text;
  };
  const newOption = (move: Move): string => (move.kind === "argue" && move.adds) || "";
  const texts = candidates.flatMap(({ move }) => [newPoint(move), newOption(move)]);
  const withheld = await findLeaks(texts, buildDiscretion(mind, room), voice);
  const leaks = new Set(withheld.map(({ text }) => text));
  const kept = candidates
    .filter(({ move }) => !leaks.has(newOption(move)))
    .map((candidate) => {
      if (!("point" in candidate.move) || !leaks.has(newPoint(candidate.move))) return candidate;
      const { point: _point, ...move } = candidate.move;
      return { ...candidate, move };
    });
  return { candidates: kept, withheld };
}
