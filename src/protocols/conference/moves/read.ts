import { nearlyRepeats, splitWords } from "../../../mind/text.js";
import { findNearestOption, type Point, type Term, type Topic } from "../../../mind/topic.js";
import type { Speaker } from "./definition.js";
import type { Exchange } from "./move.js";
import { openTrade, type Talks } from "./talks.js";

/** What models write in a field that they must fill and have no use for. */
export const FILLER = /^(?:n\/?a|none|null)?[\p{P}\s]*$/iu;

export const LONGEST_POINT = 600;

export function isSameName(a: string, b: string): boolean {
  return splitWords(a).join(" ") === splitWords(b).join(" ");
}

/** By its id or its words, with or without its topic before it. Exactness comes first, to tell "C++" from "C#". */
export function findOption(topic: Topic, name: string): string | undefined {
  if (topic.range) return findValue(topic, name);
  const options = Object.entries(topic.options);
  // An actor cannot know the id of the option that it has just added.
  const latest = name === `${topic.id}:new` && options.findLast(([id]) => id.startsWith("new-"));
  if (latest && !("new" in topic.options)) return latest[0];
  const spellings = (option: readonly string[]): string[] => option.flatMap((each) => [each, `${topic.id}:${each}`]);
  return (options.find(([id]) => id === name) ??
    options.find((option) => spellings(option).includes(name)) ??
    options.find((option) => spellings(option).some((each) => isSameName(each, name))))?.[0];
}

/** A number within the range, alone or after the topic's id, and with any unit, is read as the nearest step. */
function findValue(topic: Topic, name: string): string | undefined {
  const [, prefix, figure] = /^(?:([^:=]*)[:=])?[^\d:=-]*(-?\d[\d,]*(?:\.\d+)?)[^\d]*$/.exec(name) ?? [];
  const value = Number(figure?.replaceAll(",", ""));
  const { from = 0, to = 0 } = topic.range ?? {};
  return (prefix === undefined || isSameName(prefix, topic.id)) && value >= from && value <= to
    ? findNearestOption(topic, value)
    : undefined;
}

/** By its whole name, or by a part that is nobody else's, such as a first name. */
export function findSeat(talks: Talks, name: string): string | undefined {
  const names = talks.setting.seats.map((seat) => seat.name);
  const wanted = splitWords(name);
  const partly = names.filter((each) => wanted.length > 0 && wanted.every((word) => splitWords(each).includes(word)));
  return names.find((each) => isSameName(each, name)) ?? (partly.length === 1 ? partly[0] : undefined);
}

export function findTerm(talks: Talks, name: string): Term | undefined {
  const terms = talks.topics.flatMap((topic) => {
    const option = findOption(topic, name);
    return option === undefined ? [] : [{ topic: topic.id, option }];
  });
  return terms.length === 1 ? terms[0] : undefined;
}

/** A claim that has been made before keeps its id, so that it counts once however it is repeated. */
export function buildPoint(
  text: string,
  { mind, talks }: Speaker,
  about: Term,
  side: "for" | "against",
): { readonly point?: Point } {
  const claim = text.trim();
  if (FILLER.test(claim) || claim.length > LONGEST_POINT) return {};
  const heard = mind.memories.flatMap(({ point, confidential }) => (point && !confidential ? [point] : []));
  const old = [...mind.concerns, ...heard].find(
    (point) => point.topic === about.topic && nearlyRepeats(claim, point.text),
  );
  const { name } = mind.actor;
  return {
    point: old ?? {
      id: `${name}/turn ${talks.turns + 1}`,
      topic: about.topic,
      option: about.option,
      side,
      text: claim,
      source: name,
    },
  };
}

/** The other actor whom a written move names. */
export function findTarget(name: string, { mind, talks }: Speaker): string | undefined {
  const seat = findSeat(talks, name);
  return seat === mind.actor.name ? undefined : seat;
}

/** The terms of the trade that awaits an answer, from the side of the actor who answers. */
export function readOpenTrade(talks: Talks): Exchange | undefined {
  const trade = openTrade(talks);
  return trade && { target: trade.actor, give: trade.get, get: trade.give };
}

/** Text of the actor's own, on one line. Undefined if it is empty or too long. */
export function readText(text: string): string | undefined {
  return FILLER.test(text) || text.length > LONGEST_POINT ? undefined : text.trim().replace(/\s+/g, " ");
}

/** The words of a question, a promise or a rider. */
export function readWords({ point }: { readonly point: string }): string | undefined {
  return readText(point);
}

/** Whose question a move is about: the actor that it names, or else whoever asked last, or else the chair. */
export function findAsker(name: string, speaker: Speaker): string | undefined {
  const { questions, setting } = speaker.talks;
  const asker = questions.findLast(({ target }) => target === speaker.mind.actor.name)?.actor;
  const chair = setting.chair.absent ? undefined : setting.chair.name;
  return findTarget(name, speaker) ?? (chair && isSameName(chair, name) ? chair : (asker ?? chair));
}

/** The id of a rider that still stands, from a name such as "R2" or "+R2". */
export function findRider({ riders }: Talks, name: string): string | undefined {
  const [, number] = /^[\s+-]*(?:rider\s*:?\s*)?R(\d+)\s*$/i.exec(name) ?? [];
  return riders.find(({ id, withdrawn }) => id === `R${number}` && !withdrawn)?.id;
}
