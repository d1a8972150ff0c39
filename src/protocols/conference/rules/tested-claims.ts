import type { Resolution, Trusted } from "../../../mind/events.js";
import { getTrust, learn } from "../../../mind/trust.js";
import type { ConferenceScenario } from "../schema.js";

import { findAlly } from "./alliances.js";
import type { Room } from "./room.js";
import type { Conference } from "./state.js";

/** How something has turned out, and who can tell. */
interface Witnessed {
  readonly resolution: Resolution;
  readonly by: (actor: string) => boolean;
}

/** The points that some concerns' ids stand for, each with its owner. */
export function findNamedClaims(
  { actors }: ConferenceScenario,
  ids: readonly string[] = [],
): { readonly speaker: string; readonly topic: string; readonly point: string }[] {
  return actors.flatMap(({ name, concerns = [] }) =>
    concerns
      .filter(({ id }) => id !== undefined && ids.includes(id))
      .map(({ id, topic }) => ({ speaker: name, topic, point: `${name}/${id}` })),
  );
}

/** News settles a claim for those who have heard both, in either order. */
function resolveClaims({ scenario, minds }: Conference, delivered: ReadonlySet<string>): Witnessed[] {
  return (scenario?.injects ?? []).flatMap(({ confirms, refutes, to }, index) => {
    const news = `inject/${index + 1}`;
    if (!scenario || !delivered.has(news) || !(confirms || refutes)) return [];
    const settled = (ids: readonly string[] | undefined, result: Resolution["result"]): Witnessed[] =>
      findNamedClaims(scenario, ids).map((claim) => ({
        resolution: { ...claim, result, news },
        by: (actor) => (to?.includes(actor) ?? true) && minds.get(actor)?.known.has(claim.point) === true,
      }));
    return [...settled(confirms, "confirmed"), ...settled(refutes, "refuted")];
  });
}

function buildPromise(id: string, speaker: string, listener: string, kept: boolean): Witnessed {
  const resolution = { speaker, topic: null, result: kept ? "kept" : "broken", point: `${id}/${speaker}` } as const;
  return { resolution, by: (actor) => actor === listener };
}

/** An ally has kept its word once the debate on the topic has closed, and can still break it over a draft. */
function resolveAlliances(room: Room): Witnessed[] {
  return room.alliances.flatMap((alliance, index) => {
    const { members, term, ended } = alliance;
    const id = `alliance/${index + 1}`;
    if (ended) return ended.by ? [buildPromise(`${id}/end`, ended.by, findAlly(alliance, ended.by), false)] : [];
    const tested = room.summaries.has(term.topic) || room.votes.size > 0;
    return tested ? members.map((member) => buildPromise(id, member, findAlly(alliance, member), true)) : [];
  });
}

/** A party to a trade keeps it by signing a draft with the term that it gave, and breaks it by asking to change that term. */
function resolveTrades(room: Room): Witnessed[] {
  return room.trades
    .filter(({ answer }) => answer === "accept")
    .flatMap(({ actor, target, give, get }) =>
      [[actor, target, give] as const, [target, actor, get] as const].flatMap(([party, other, { topic, option }]) => {
        const test = room.answers.find(
          (answer) =>
            answer.actor === party &&
            answer.package[topic] === option &&
            (answer.accepts || (answer.instead?.[topic] ?? option) !== option),
        );
        return test ? [buildPromise(`trade/${topic}`, party, other, test.accepts)] : [];
      }),
    );
}

/** What each actor now makes of the claims and promises that have been put to the test. Each counts once. */
export function reckon(state: Conference, arriving: readonly string[] = []): Trusted[] {
  const delivered = new Set([...state.delivered, ...arriving]);
  const all = [...resolveClaims(state, delivered), ...resolveAlliances(state.room), ...resolveTrades(state.room)];
  if (all.length === 0) return [];
  return [...state.minds].flatMap(([name, mind]) =>
    learn(
      mind,
      all.filter(({ by }) => by(name)).map(({ resolution }) => resolution),
    ),
  );
}

/** How far one actor believes another, on the average topic. */
export function trustBetween({ minds, room }: Conference, listener: string, speaker: string): number {
  const mind = minds.get(listener);
  if (!mind) throw new RangeError(`"${listener}" has no brief.`);
  return room.topics.reduce((sum, { id }) => sum + getTrust(mind, speaker, id), 0) / room.topics.length;
}
