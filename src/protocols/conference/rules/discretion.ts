import type { Discretion } from "../../../mind/discretion.js";
import { computeWorth, crossesRedLine, withinMandate } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { listOptions, type Topic } from "../../../mind/topic.js";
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
