import type { Cue, CueLine } from "../../../../core/person.js";
import type { Valued } from "../../../../mind/events.js";
import { computeWorth, crossesRedLine } from "../../../../mind/mandate.js";
import type { Mind } from "../../../../mind/mind.js";
import { listOptions, type Topic, thinRange } from "../../../../mind/topic.js";
import { listTerms, type Package } from "../../moves/move.js";
import { listed, phrase } from "../../moves/phrase.js";
import { findAlliances, findAlly } from "../../rules/alliances.js";
import { listLastAnswers, listUnanswered } from "../../rules/answers.js";
import { tidy } from "../../rules/briefs.js";
import { listBackers, type Room } from "../../rules/room.js";
import { draftTime } from "../../rules/turn-allowance.js";
import {
  type CardWording,
  describeAmounts,
  describeOptions,
  describeRule,
  listBriefSections,
  VALUES_SHOWN,
} from "../brief.js";
import { writeCard } from "../card.js";

const REMARKS_SHOWN = 4;

export function packageWords(room: Room, choice: Package, riders: readonly string[] = []): string {
  const carried = room.riders.filter(({ id }) => riders.includes(id)).map(({ id, words }) => `${id} (“${words}”)`);
  const terms = listed(listTerms(choice).map((term) => phrase(room.topics, term)));
  return carried.length > 0 ? `${terms}, on condition of ${listed(carried)}` : terms;
}

/** A person is held to the mandate as a model is. */
export function explainMandate(mind: Mind, room: Room, choice?: Package): string {
  const barred = listTerms(choice ?? {}).find((term) => crossesRedLine(mind.actor, term));
  if (choice && !barred) return `You may not sign ${packageWords(room, choice)}. ${worthWords(mind, choice)}`;
  return `That crosses one of your red lines${barred ? `: ${phrase(room.topics, barred)}` : ""}.`;
}

/** No model values an invented option for a person, so they are the judge: their mandate takes it at its best, and no worth is given. */
export function withOwnJudgement(mind: Mind, { topics }: Room): Mind {
  const scores = topics.map(({ id, options }) => {
    const own = mind.actor.scores?.[id] ?? {};
    const best = Math.max(...Object.values(own));
    return [id, Object.fromEntries(Object.keys(options).map((option) => [option, own[option] ?? best]))];
  });
  const { name } = mind.actor;
  const estimates = topics.flatMap(({ id: topic, options }) =>
    Object.keys(options)
      .filter((option) => mind.actor.scores?.[topic]?.[option] === undefined)
      .map((option): Valued => ({ type: "valued", audience: [name], actor: name, topic, option, like: {} })),
  );
  return { ...mind, estimates, actor: { ...mind.actor, scores: Object.fromEntries(scores) } };
}

export function worthWords({ actor, estimates }: Mind, choice: Package): string {
  if (estimates.some(({ topic, option }) => choice[topic] === option))
    return "It has an option that your card does not score, so its worth is for you to judge.";
  const limit = actor.walkAway === undefined ? "" : `, and your walk-away value is ${actor.walkAway}`;
  return `It is worth ${Number(tidy(computeWorth(actor, choice)).toFixed(2))} to you${limit}.`;
}

function nameOptions(topic: Topic, options: readonly string[]): string {
  return describeOptions(topic, options, (option) => `“${topic.options[option]}”`);
}

const IN_WORDS: CardWording = {
  topic(topic, note) {
    const options = listOptions(thinRange(topic, VALUES_SHOWN)).map(
      (option) => `${topic.options[option]}${describeAmounts(topic, option)}${note(option)}`,
    );
    return `${topic.question} ${topic.range ? "For example: " : ""}${options.join("; ")}.`;
  },
  condition: (topic, options) => `it has ${nameOptions(topic, options)}`,
  redLine: nameOptions,
};

export function describeBrief(mind: Mind, room: Room): string[] {
  return [writeCard(mind, room), describeRule(room), ...listBriefSections(mind, room, IN_WORDS)]
    .join("\n\n")
    .split("\n");
}

function topicLines(room: Room, topic: Topic): CueLine[] {
  const { id, range, options, question } = topic;
  const span = range ? ` From ${options[range.from]} to ${options[range.to]}, in steps of ${range.step}.` : "";
  const lines = listOptions(topic).flatMap((option): CueLine | [] => {
    const backers = room.drafting ? [] : listBackers(room, { topic: id, option });
    if (range && backers.length === 0) return [];
    return {
      kind: "option",
      words: options[option] ?? option,
      id: range ? undefined : option,
      note: listed(backers) || undefined,
    };
  });
  return [`${question}${span}`, ...lines];
}

function tableLines(room: Room, mind: Mind | undefined): string[] {
  if (!room.draft) return [];
  const words = [...listLastAnswers(room, room.draft)];
  const saying = (accepts: boolean): string[] =>
    words.flatMap(([name, word]) => (word.accepts === accepts ? name : []));
  const who = (label: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${label}: ${listed(names)}.`] : [];
  return [
    `On the table: ${packageWords(room, room.draft, room.attached)}.${mind ? ` ${worthWords(mind, room.draft)}` : ""}`,
    ...who("Would sign", saying(true)),
    ...who("Would not", saying(false)),
    ...who("Unknown, for lack of a usable answer", listUnanswered(room)),
  ];
}

/** How things stand, as the person in a seat knows it. The chair has no mind. */
export function describeRoom(room: Room, mind?: Mind): Pick<Cue, "background" | "menu"> {
  const { topic, round } = room.round;
  const name = mind?.actor.name ?? "";
  const clock =
    topic === null
      ? `${Math.round(100 * draftTime(room))}% of the time for packages is gone.`
      : `Round ${round} of at most ${room.setting.rounds}.`;
  const background = [
    ...room.remarks.slice(-REMARKS_SHOWN).map(({ actor, text }) => `${actor}: ${text}`),
    ...(mind?.memories ?? []).flatMap(({ speaker, confidential, gist }) =>
      confidential ? `In private: ${gist}` : speaker === null ? gist : [],
    ),
    ...findAlliances(room, name).map(
      (alliance) =>
        `You and ${findAlly(alliance, name)} have promised to hold out for ${phrase(room.topics, alliance.term)}.`,
    ),
    ...room.topics.filter(({ id }) => id !== topic).flatMap((each) => topicLines(room, each)),
  ];
  const menu = [
    ...room.topics.filter(({ id }) => id === topic).flatMap((each) => topicLines(room, each)),
    ...(round > 0 ? [clock] : []),
    ...tableLines(room, mind),
  ];
  return { background, menu };
}
