import { groupBy, tally } from "../../../core/groups.js";
import type { Leaning } from "../../../core/negotiation.js";
import type { Topic } from "../../../mind/topic.js";
import { listMoves } from "../rules/events.js";
import type { Room } from "../rules/room.js";
import type { Moment } from "./moments.js";

/** In a large room nearly every pair has some tie. */
const MOST_FOR_AN_ACTOR = 10;

const toKey = (actor: string, towards: string): string => JSON.stringify([actor, towards]);

function isNearer({ range }: Topic, from: string, to: string, theirs: string | undefined): boolean {
  if (theirs === undefined) return false;
  return range ? Math.abs(Number(to) - Number(theirs)) < Math.abs(Number(from) - Number(theirs)) : to === theirs;
}

/**
 * On how many topics each actor has moved towards each other. To take up a draft is to move towards those who backed
 * its term when it was tabled, and not towards whoever happened to accept it first.
 */
function countApproaches(moments: readonly Moment[], topics: readonly Topic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const topic of topics) {
    const pairs = new Set<string>();
    let whenTabled = moments[0];
    for (const [at, { stands, draft }] of moments.entries()) {
      const before = moments[at - 1];
      if (!before) continue;
      for (const [actor, { [topic.id]: to }] of stands) {
        const from = before.stands.get(actor)?.[topic.id];
        if (from === undefined || to === undefined || from === to) continue;
        const others = (to === before.draft?.[topic.id] && whenTabled ? whenTabled : before).stands;
        for (const [other, stand] of others) {
          if (other !== actor && isNearer(topic, from, to, stand[topic.id])) pairs.add(toKey(actor, other));
        }
      }
      if (draft?.[topic.id] !== before.draft?.[topic.id]) whenTabled = moments[at];
    }
    for (const key of pairs) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

function listBackings({ history }: Room): string[] {
  return history.flatMap(({ event }) =>
    event.type !== "spoke"
      ? []
      : listMoves(event).flatMap((move) => {
          const backed = move.kind === "support" ? move.target : move.kind === "concede" ? move.persuader : undefined;
          return backed === undefined || backed === event.actor ? [] : toKey(event.actor, backed);
        }),
  );
}

export function listLeanings(moments: readonly Moment[], room: Room): Leaning[] {
  const approaches = countApproaches(moments, room.topics);
  const bothWays = (one: string, other: string): string[] => [toKey(one, other), toKey(other, one)];
  const backed = tally(listBackings(room));
  const traded = tally(
    room.trades.flatMap(({ actor, target, answer }) => (answer === "accept" ? bothWays(actor, target) : [])),
  );
  const allied = new Map(
    room.alliances.flatMap(({ members, ended }) =>
      bothWays(...members).map((key) => [key, ended ? "ended" : "standing"] as const),
    ),
  );
  const all = [...new Set([approaches, backed, traded, allied].flatMap((pairs) => [...pairs.keys()]))]
    .map((key): Leaning => {
      const [actor, towards] = JSON.parse(key) as [string, string];
      const [topics = 0, backings = 0, trades = 0] = [approaches, backed, traded].map((counts) => counts.get(key));
      const alliance = allied.get(key) ?? null;
      const strength = topics + backings + trades + Number(alliance === "standing");
      return { actor, towards, topics, backings, trades, alliance, strength };
    })
    .sort((a, b) => b.strength - a.strength);
  const kept = new Set(
    [...groupBy(all, ({ actor }) => actor).values()].flatMap((own) => own.slice(0, MOST_FOR_AN_ACTOR)),
  );
  return all.filter((leaning) => kept.has(leaning));
}
