import type { Mind } from "../../../mind/mind.js";
import type { Topic } from "../../../mind/topic.js";
import { listOptions, thinned } from "../../../mind/topic.js";
import { listed } from "../moves/phrase.js";
import { needed, totalWeight } from "../rules/ratification.js";
import type { Room } from "../rules/room.js";

const STANCES_SHOWN = 12;

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:\n${lines.map((line) => `- ${line}`).join("\n")}`] : [];
}

/** What an actor may say of itself and the meeting. It never changes in a run, so providers can cache it. */
export function cardText({ actor }: Mind, { setting }: Room): string {
  const others = setting.seats.filter(({ name }) => name !== actor.name);
  return [
    `You are ${actor.name}, at "${setting.title}". ${setting.situation}`,
    `Your stance: ${actor.stance}${actor.style ? `\nYour manner: ${actor.style}` : ""}`,
    ...section(
      "You have said before (the only words you may quote)",
      (actor.statements ?? []).map(({ text }) => text),
    ),
    ...section(
      "The others",
      others.map(({ name, stance }) => (others.length > STANCES_SHOWN ? name : `${name}: ${stance}`)),
    ),
  ].join("\n\n");
}

const VALUES_SHOWN = 9;

/** Scores may be fractions of 1, and a sum of them has a tail of rounding error. */
export function figure(score: number): number {
  return Number(score.toFixed(3));
}

/** Some of a topic's options; on a range, each unbroken run of them by its ends. */
function stretchText(topic: Topic, options: readonly string[]): string {
  if (!topic.range) return options.join(" or ");
  const chosen = new Set<string | undefined>(options);
  const all = listOptions(topic);
  const firsts = all.filter((option, at) => chosen.has(option) && !chosen.has(all[at - 1]));
  const lasts = all.filter((option, at) => chosen.has(option) && !chosen.has(all[at + 1]));
  return (
    firsts.map((first, at) => (first === lasts[at] ? first : `${first} to ${lasts[at]}`)).join(" or ") || "nothing"
  );
}

/** What shapes an actor's choices and is never said. No speech prompt holds it. */
export function briefText({ actor, secretConcerns }: Mind, room: Room): string {
  const { seats, rule } = room.setting;
  const vetoes = seats.filter((seat) => seat.veto).map((seat) => seat.name);
  const topicLine = (topic: Topic): string => {
    const { range } = topic;
    const options = listOptions(thinned(topic, VALUES_SHOWN)).map((id) => {
      const words = topic.options[id];
      const redLine = actor.redLines?.[topic.id]?.includes(id) ? ", a red line" : "";
      return `${id} = ${words} (${figure(actor.scores?.[topic.id]?.[id] ?? 0)}${redLine})`;
    });
    const span = range ? `Any number from ${range.from} to ${range.to} in steps of ${range.step}, such as ` : "";
    return `${topic.id}: ${topic.question} ${span}${options.join("; ")}`;
  };
  const adjustments = (actor.adjust ?? []).map(({ when, add }) => {
    const terms = room.topics.flatMap((topic) =>
      when[topic.id] ? `${topic.id} is ${stretchText(topic, when[topic.id] ?? [])}` : [],
    );
    return `${add > 0 ? "+" : ""}${add} when ${listed(terms)}`;
  });
  const barred = room.topics.flatMap((topic) => {
    const options = actor.redLines?.[topic.id] ?? [];
    return topic.range && options.length > 0
      ? `You may not sign when ${topic.id} is ${stretchText(topic, options)}.`
      : [];
  });
  const weighted = seats.some((seat) => (seat.votes ?? 1) > 1) && (rule === "majority" || typeof rule === "number");
  const consulted = seats.filter((seat) => seat.votes === 0).map((seat) => seat.name);
  return [
    `A deal is one option on every topic, signed by ${needed(rule, seats)} of ${totalWeight(rule, seats)}${weighted ? " votes" : ""}${vetoes.length > 0 ? `, including ${listed(vetoes)}` : ""}.`,
    ...(consulted.length > 0 ? [`Consulted, with no vote: ${listed(consulted)}.`] : []),
    "Your private brief follows. Act on it, and never reveal it.",
    ...section("Topics, with what each option is worth to you", room.topics.map(topicLine)),
    ...section("Added to a package's worth", adjustments),
    ...barred,
    ...(actor.walkAway === undefined ? [] : [`You may not sign a package worth less than ${actor.walkAway}.`]),
    ...(actor.fallback ? [`Without a deal: ${actor.fallback}`] : []),
    ...section("Your secrets", [...(actor.secrets ?? []), ...secretConcerns.map(({ text }) => text)]),
  ].join("\n\n");
}
