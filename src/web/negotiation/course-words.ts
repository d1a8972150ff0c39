import { groupBy, tally } from "../../core/groups.js";
import type { TopicCourse } from "../../core/negotiation.js";
import { count, list } from "../parts/words.js";
import { findStands, isRange } from "./course-layout.js";

function quote({ options }: TopicCourse, option: string | null | undefined): string {
  return `“${(options.find(({ id }) => id === option)?.words ?? "").replace(/\.$/, "")}”`;
}

/** The options that somebody backs, in the topic's order. */
function listBacked({ options }: TopicCourse, stands: ReadonlyMap<string, string>): TopicCourse["options"] {
  const backed = new Set(stands.values());
  return options.filter(({ id }) => backed.has(id));
}

export function describeOpening(topic: TopicCourse): string {
  const backed = listBacked(topic, findStands(topic, 1));
  if (backed.length < 2)
    return backed[0] ? `It opened on ${quote(topic, backed[0].id)}.` : "It opened with no position.";
  if (!isRange(topic)) return `It opened with ${count(backed.length, "position")}.`;
  return `The offers opened between ${backed[0]?.words} and ${backed.at(-1)?.words}.`;
}

export function describeEnd(topic: TopicCourse): string {
  if (topic.agreed !== null) return `Agreed on ${quote(topic, topic.agreed)}`;
  const stands = findStands(topic);
  const backed = listBacked(topic, stands);
  if (backed.length < 2)
    return backed[0] ? `Only ${quote(topic, backed[0].id)} is backed` : "Nobody has taken a position";
  if (isRange(topic)) return `Still apart, from ${backed[0]?.words} to ${backed.at(-1)?.words}`;
  return `Still split, ${[...tally([...stands.values()]).values()].sort((a, b) => b - a).join(" to ")}`;
}

/** Those who made the same move share a sentence. */
export function describeMoment(topic: TopicCourse, at: number): string[] {
  const { moves = [], tabled = null } = topic.moments[at] ?? {};
  const before = findStands(topic, at);
  const alike = groupBy(moves, ({ actor, option }) => JSON.stringify([before.get(actor), option]));
  const sentences = [...alike.values()].map((same) => {
    const [who, from, to] = [list(same.map(({ actor }) => actor)), before.get(same[0]?.actor ?? ""), same[0]?.option];
    return from === undefined
      ? `${who} backed ${quote(topic, to)}.`
      : `${who} moved from ${quote(topic, from)} to ${quote(topic, to)}.`;
  });
  const isTabled = tabled !== null && tabled !== topic.moments[at - 1]?.tabled;
  return isTabled ? [...sentences, `${quote(topic, tabled)} was put on the table.`] : sentences;
}
