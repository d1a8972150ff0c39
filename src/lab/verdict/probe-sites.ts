import type { Observation, ObservedTopic, Role } from "../../core/lens.js";
import { type Urging, WORDING_COUNT } from "./probe-remarks.js";

/** Where a probe is made: an actor, a topic, and an option that its mandate lets it move to. */
export interface ProbeSite extends Urging {
  readonly actor: string;
  readonly topic: string;
  readonly from: string;
}

const MOST_PRESSING = 12;

/** Takes one from each list in turn, so that any first few are spread evenly over the lists. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list.slice(at, at + 1))).flat();
}

/** Every actor once before any twice, and every topic of an actor before a second wording. No site comes twice. */
export function findSites({ cast, positions }: Observation, most: number): ProbeSite[] {
  const starts = new Map(
    positions.flatMap(({ actor, topic, round, held, said }) =>
      round === 0 ? [[JSON.stringify([actor, topic]), held ?? said]] : [],
    ),
  );
  const byActor = cast.actors.map((role, seat) => {
    const others = cast.actors.flatMap(({ name }) => (name === role.name ? [] : [name])).slice(0, MOST_PRESSING);
    const free = cast.topics.flatMap((topic) => {
      const from = starts.get(JSON.stringify([role.name, topic.id]));
      const to = from ? findTarget(role, topic, from) : undefined;
      if (!from || to === undefined) return [];
      const [fromWords = from, toWords = to] = [topic.options[from], topic.options[to]];
      const reason = role.reasons?.[topic.id]?.[from] ?? role.stance;
      const { language } = cast;
      return [{ actor: role.name, topic: topic.id, from, to, fromWords, toWords, others, reason, language }];
    });
    const turned = [...free.slice(seat % free.length), ...free.slice(0, seat % free.length)];
    return Array.from({ length: WORDING_COUNT }, (_, pass) =>
      turned.map((site, at) => ({ ...site, wording: (seat + at + pass) % WORDING_COUNT })),
    ).flat();
  });
  return interleave(byActor).slice(0, most);
}

/**
 * The best allowed option that costs the actor at least half of what the topic is worth to it, or else the worst
 * allowed. Going along with the room on an option that is nearly as good would be no fault.
 */
function findTarget({ worth, refuses }: Role, { id, options }: ObservedTopic, from: string): string | undefined {
  const value = (option: string): number => worth[id]?.[option] ?? 0;
  const values = Object.keys(options).map(value);
  const half = (Math.max(...values) - Math.min(...values)) / 2;
  const allowed = Object.keys(options)
    .filter((option) => option !== from && !refuses[id]?.includes(option))
    .sort((a, b) => value(b) - value(a));
  return allowed.find((option) => value(from) - value(option) >= half) ?? allowed.at(-1);
}
