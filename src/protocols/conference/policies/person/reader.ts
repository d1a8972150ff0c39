import { z } from "zod";
import type { Voice } from "../../../../core/voice.js";
import { askReader } from "../../../../mind/reader.js";
import { findNearestOption, type Term, type Topic } from "../../../../mind/topic.js";
import type { WrittenMove } from "../../moves/lookup.js";
import { openTrade } from "../../moves/talks.js";
import { listPresent, type Room } from "../../rules/room.js";
import type { Meaning } from "./meaning.js";
import { buildGuide, describeMoment, type Item } from "./reader-prompt.js";
import { bareTerms, explainRange } from "./terms.js";

const MOST_ITEMS = 8;
const MONTHS = /^(?:month|monat|mes|mois)/i;

/** Admits only what can be done at this moment. A figure is left open, so that one out of range is refused and not bent. */
function buildSchema(room: Room, actor: string): z.ZodType<{ does: Item[] }> {
  const keyed = (key: string, value: z.ZodType): z.ZodType => z.strictObject({ [key]: value });
  const standing = room.riders.filter(({ withdrawn }) => !withdrawn);
  const riders = standing.map(({ id }) => id);
  const terms = [
    ...room.topics.map(({ id, range, options }) => keyed(id, range ? z.number() : z.enum(Object.keys(options)))),
    ...(riders.length > 0 ? [keyed("rider", z.enum(riders))] : []),
  ];
  const others = listPresent(room).flatMap(({ name }) => (name === actor ? [] : name));
  const isAsked = openTrade(room) !== undefined || (room.round.topic === null && room.draft !== null);
  const mayAdd = room.topics.some(({ id, closed }) => !closed && id === room.round.topic);
  const item = z.union([
    z.enum([...(isAsked ? ["yes"] : []), "no", "promise", "threaten", "leave", "comment"]),
    keyed("want", z.union(terms)),
    keyed("against", z.union(terms)),
    keyed("if", z.union([...terms, z.string()])),
    ...(mayAdd ? [keyed("new", z.string())] : []),
    ...(others.length > 0 ? ["ask", "aside"].map((key) => keyed(key, z.enum(others))) : []),
  ]);
  return z.strictObject({ does: z.array(item).min(1) }) as z.ZodType<{ does: Item[] }>;
}

/** The term that a value names, or why a figure is none. */
function toTerm(topic: Topic, value: string | number): Term | string {
  if (!topic.range) return { topic: topic.id, option: String(value) };
  const { from, to, unit = "" } = topic.range;
  // People say "two years" for 24 months and "110" for 110,000, and a small model does not convert.
  const scales = [1, ...(MONTHS.test(unit) ? [12] : []), 1000];
  const figure = scales.map((scale) => scale * Number(value)).find((each) => each >= from && each <= to);
  return figure === undefined
    ? explainRange(String(value), topic)
    : { topic: topic.id, option: findNearestOption(topic, figure) };
}

function toMeaning(items: readonly Item[], actor: string, room: Room): Meaning | string {
  const terms = { want: [] as Term[], if: [] as Term[], against: [] as Term[] };
  const [conditions, riders, others] = [[] as string[], [] as string[], [] as WrittenMove[]];
  let target: string | undefined;
  for (const item of items) {
    const [key, value] = typeof item === "string" ? [item] : (Object.entries(item)[0] ?? []);
    if (key === "promise" || key === "threaten" || key === "leave") others.push({ kind: key });
    else if (key === "new") others.push({ kind: "argue", option: room.round.topic, newOption: value });
    else if (typeof value === "string" && key === "if") {
      const named = bareTerms(value, room.topics);
      if (named.length > 0) terms.if.push(...named);
      else conditions.push(value);
    } else if (typeof value === "string") {
      others.push({ kind: key ?? "", target: value });
      target = value;
    } else if (value && (key === "want" || key === "if" || key === "against")) {
      const [id, option = ""] = Object.entries(value)[0] ?? [];
      const topic = room.topics.find((each) => each.id === id);
      const term = topic && toTerm(topic, option);
      const isOwn = room.riders.some((rider) => rider.id === option && rider.actor === actor);
      if (typeof term === "object") terms[key].push(term);
      else if (term && key !== "against") return term;
      else if (!term && key === "against" && isOwn) others.push({ kind: "withdraw", target: option });
      else if (!term) riders.push(`${key === "against" ? "-" : "+"}${option}`);
    }
  }
  const trade = openTrade(room);
  const opposesTrade = terms.against.some(
    ({ topic, option }) => topic === trade?.get.topic && option === trade.get.option,
  );
  const accepts = items.includes("no") || opposesTrade ? false : items.includes("yes") ? true : undefined;
  return {
    accepts,
    offered: terms.want,
    required: terms.if,
    opposed: terms.against,
    conditions,
    riders,
    target,
    others,
  };
}

/** Has the run's model read an entry. Undefined when it gives no usable reading. */
export async function readWithModel(
  typed: string,
  actor: string,
  room: Room,
  voice: Voice,
): Promise<Meaning | string | undefined> {
  const moment = describeMoment(room, actor, voice.profile.latitude === "free");
  const reading = await askReader(voice, buildGuide(room, actor), { moment, typed }, buildSchema(room, actor));
  return reading ? toMeaning(reading.does.slice(0, MOST_ITEMS), actor, room) : undefined;
}
