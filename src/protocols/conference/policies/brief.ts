import { crossesRedLine } from "../../../mind/mandate.js";
import type { Mind } from "../../../mind/mind.js";
import { describeTemperament } from "../../../mind/temperament.js";
import { listOptions, type Topic, thinRange } from "../../../mind/topic.js";
import { listed } from "../moves/phrase.js";
import { describeBounds, formatAmount, getAmount } from "../moves/totals.js";
import { needed, totalWeight } from "../rules/ratification.js";
import type { Room } from "../rules/room.js";
import { writeSection } from "./card.js";

/** How many values of a range stand for all of it. */
export const VALUES_SHOWN = 7;

/** A topic with its options under their ids. `note` adds to an option what only this reader may know. */
export function describeTopic(topic: Topic, note: (option: string) => string = () => ""): string {
  const { id, question, range, closed } = topic;
  const options = listOptions(thinRange(topic, VALUES_SHOWN)).map(
    (option) => `\n  ${id}:${option} = ${topic.options[option]}${describeAmounts(topic, option)}${note(option)}`,
  );
  const kind = range
    ? ` Any number from ${range.from} to ${range.to} in steps of ${range.step}, such as:`
    : closed
      ? " No option may be added."
      : "";
  return `${question}${kind}${options.join("")}`;
}

export function describeAmounts(topic: Topic, option: string): string {
  return Object.keys(topic.amounts ?? {})
    .map((total) => ` [${total}: ${formatAmount(getAmount(topic, total, option))}]`)
    .join("");
}

export function describeRule({ setting: { seats, rule, totals = {} } }: Room): string {
  const vetoes = seats.filter(({ veto }) => veto).map(({ name }) => name);
  const consulted = seats.filter(({ votes }) => votes === 0).map(({ name }) => name);
  const isWeighted = rule === "majority" || typeof rule === "number";
  const weights = seats.flatMap(({ name, votes = 1 }) => (isWeighted && votes > 1 ? [`${name} has ${votes}`] : []));
  return [
    `A deal is one option on every topic, with any riders. It needs ${needed(rule, seats)} of ${totalWeight(rule, seats)} votes`,
    weights.length > 0 ? ` (${listed(weights)})` : "",
    vetoes.length > 0 ? `, including ${listed(vetoes)}.` : ".",
    consulted.length > 0 ? ` Consulted, with no vote: ${listed(consulted)}.` : "",
    ...Object.entries(totals).map(
      ([name, total]) =>
        ` The options' amounts of ${name} must add up to ${describeBounds(total)}, or no vote can pass the package. Riders do not count towards it.`,
    ),
  ].join("");
}

/** Scores may be fractions of 1, and a sum of them has a tail of rounding error. */
export function round(score: number): number {
  return Number(score.toFixed(2));
}

/** Some of a topic's options. On a range, each unbroken run of them is given by its ends. */
export function describeOptions(topic: Topic, options: readonly string[], name = (option: string) => option): string {
  if (!topic.range) return options.map(name).join(" or ");
  const chosen = new Set<string | undefined>(options);
  const all = listOptions(topic);
  const firsts = all.filter((option, at) => chosen.has(option) && !chosen.has(all[at - 1]));
  const lasts = all.filter((option, at) => chosen.has(option) && !chosen.has(all[at + 1]));
  const runs = firsts.map((first, at) => [...new Set([first, lasts[at] ?? first])].map(name).join(" to "));
  return runs.join(" or ") || "nothing";
}

/** How a card names topics and options. */
export interface CardWording {
  topic(topic: Topic, note: (option: string) => string): string;
  condition(topic: Topic, options: readonly string[]): string;
  redLine(topic: Topic, options: readonly string[]): string;
}

/** A model needs the ids, since it writes its moves with them. */
const WITH_IDS: CardWording = {
  topic: describeTopic,
  condition: (topic, options) => `${topic.id} is ${describeOptions(topic, options)}`,
  redLine: (topic, options) => `${topic.id} at ${describeOptions(topic, options)}, in those words or others`,
};

/** What only the actor knows, in sections. */
export function listBriefSections(mind: Mind, { setting: { topics } }: Room, wording = WITH_IDS): string[] {
  const { actor, concerns, secretConcerns } = mind;
  const describeOwn = (topic: Topic): string =>
    wording.topic(topic, (option) => {
      const isBarred = crossesRedLine(actor, { topic: topic.id, option });
      return ` (${round(actor.scores?.[topic.id]?.[option] ?? 0)}${isBarred ? ", a red line" : ""})`;
    });
  const adjustments = (actor.adjust ?? []).map(({ when, add }) => {
    const terms = topics.flatMap((topic) => (when[topic.id] ? wording.condition(topic, when[topic.id] ?? []) : []));
    return `${add > 0 ? "+" : ""}${add} when ${listed(terms)}`;
  });
  const limits = [
    ...topics.flatMap((topic) => {
      const barred = (actor.redLines?.[topic.id] ?? []).filter((option) => option in topic.options);
      return barred.length > 0 ? [`You may never back or sign ${wording.redLine(topic, barred)}.`] : [];
    }),
    ...(actor.walkAway === undefined
      ? []
      : [
          `You may not offer or sign a package worth less than ${round(actor.walkAway)}, which is what no deal is worth to you.`,
        ]),
    ...(actor.fallback ? [`Without a deal: ${actor.fallback}`] : []),
  ];
  return [
    ...writeSection("The topics, with what each option is worth to you in private points", topics.map(describeOwn)),
    ...writeSection("Added to a package's worth", adjustments),
    ...writeSection("Your limits, which you never reveal", limits),
    ...writeSection(
      "What you know and may use, though the others have not heard it",
      concerns.map(({ text, cites }) => (cites ? `${text} (${cites})` : text)),
    ),
    ...writeSection("Your secrets. Act on them, and never reveal them, in any words", [
      ...(actor.secrets ?? []),
      ...secretConcerns.map(({ text }) => text),
    ]),
    ...writeSection("Your temperament", describeTemperament(mind)),
  ];
}
