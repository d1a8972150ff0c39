import { sum } from "../core/groups.js";
import type { Question } from "../core/model.js";
import type { Voice } from "../core/voice.js";
import type { Actor } from "./actor.js";
import { askAppraisal, askLikeness, findSubject, readGap } from "./appraisal-prompt.js";
import { getHeldOption } from "./belief.js";
import type { Appraisal, Appraised, Valued } from "./events.js";
import { askGrounds, readGrounds } from "./grounds.js";
import { computeWorth, crossesRedLine } from "./mandate.js";
import { type Heard, type Mind, previewMind } from "./mind.js";
import { type Point, type Topic, topicById } from "./topic.js";
import { computeCredence } from "./trust.js";

/**
 * With the square below, sets how much it takes to change a mind of middling openness: one decisive fact from a
 * speaker of middling trust outweighs a bare first view, and a heap of doubtful ones does not.
 */
const GAIN = 6;

/** Whoever has an answer to a claim is less moved by it (McGuire, 1964): with two answers, half as much. */
const RESISTANCE = 0.5;

/** With no model, news counts as its author says it does, and speech counts for nothing. */
const AUTHORED_EFFECT = 0.75;

/** If an invented option's likeness to the listed ones sums to less than this, the shortfall counts as the worst option. */
const RECOGNISED = 0.5;

/** A point that was heard, and the option that it is weighed for. */
interface Weighed {
  readonly heard: Heard;
  readonly topic: Topic;
  readonly option: string;
}

/** Weighs whatever the actor has heard since it last chose. Gives the events, and the mind that they lead to. */
export async function catchUp(
  mind: Mind,
  topics: readonly Topic[],
  voice: Voice | null,
): Promise<{ events: (Appraised | Valued)[]; mind: Mind }> {
  const valued = await valueNewOptions(mind, topics, voice);
  const events = [...valued, ...(await appraise(previewMind(mind, valued), topics, voice))];
  return { events, mind: previewMind(mind, events) };
}

async function appraise(mind: Mind, topics: readonly Topic[], voice: Voice | null): Promise<Appraised[]> {
  if (mind.pending.length === 0) return [];
  const items = mind.pending.map((heard): Weighed => {
    const topic = topicById(topics, heard.point.topic);
    // News that takes no side is weighed for what it does to the option that the actor holds.
    const argued = heard.point.option ?? getHeldOption(mind, topic) ?? Object.keys(topic.options)[0] ?? "";
    return { heard, topic, option: voice ? findSubject(heard.point, topic, argued) : argued };
  });
  const effects = voice ? await weighEffects(mind.actor, items, voice) : mind.pending.map(getAuthoredEffect);
  const appraisals = items.map(({ heard, topic, option }, index): Appraisal => {
    const effect = effects[index] ?? null;
    const force = computeForce(mind, heard.point, option, effect);
    const trust = computeCredence(mind, { point: heard.point.id, speaker: heard.speaker, topic: topic.id });
    return {
      point: heard.point.id,
      heard: heard.seq,
      topic: topic.id,
      option,
      effect,
      trust: round(trust),
      weight: round(force * trust),
      force,
    };
  });
  return [{ type: "appraised", audience: [mind.actor.name], actor: mind.actor.name, appraisals }];
}

/**
 * From -1 to 1, or null where the model gave no answer. A sharp model is as sure of a slogan as of a finding, so it is
 * also asked what each point that would count rests on.
 */
async function weighEffects(actor: Actor, items: readonly Weighed[], voice: Voice): Promise<(number | null)[]> {
  const { profile } = voice;
  const answers = await voice.weigh(
    "appraise",
    items.map(({ heard, topic, option }) => askAppraisal(actor, profile, heard.point, topic, option)),
  );
  const effects = answers.map((answer) => answer && readGap((answer[0] ?? 0) - (answer[1] ?? 0), profile));
  const telling = items.filter((item, at) => profile.sharp && isAsMeant(item.heard.point, item.option, effects[at]));
  const grounds = await voice.weigh(
    "appraise",
    telling.map(({ heard, topic, option }) => askGrounds(profile, heard.point, topic, option)),
  );
  return items.map((item, at) => {
    const effect = effects[at] ?? null;
    return effect && round(effect * readGrounds(grounds[telling.indexOf(item)], item.heard.point));
  });
}

function getAuthoredEffect({ point }: Heard): number {
  if (point.source !== null || !point.side) return 0;
  return point.side === "for" ? AUTHORED_EFFECT : -AUTHORED_EFFECT;
}

/** A point that the actor reads the other way than it was meant is rejected; it does not push back. */
function isAsMeant(point: Point, option: string, effect: number | null | undefined): effect is number {
  const meantWell = point.side === "for" && option === point.option;
  return Boolean(effect) && (!point.side || Number(effect) > 0 === meantWell);
}

function computeForce(mind: Mind, point: Point, option: string, effect: number | null): number {
  if (!isAsMeant(point, option, effect)) return 0;
  const resistance = 1 + RESISTANCE * countAnswers(mind, point, option, effect > 0);
  return round((GAIN * effect * Math.abs(effect) * mind.traits.openness) / resistance);
}

/** How many of the actor's own concerns speak against what another claims. News cannot be argued with. */
function countAnswers(mind: Mind, { source, topic }: Point, option: string, isFor: boolean): number {
  if (source === null) return 0;
  const answers = (own: Point): boolean =>
    own.option === option ? own.side === (isFor ? "against" : "for") : isFor && own.side === "for";
  return [...mind.concerns, ...mind.secretConcerns].filter((own) => own.topic === topic && answers(own)).length;
}

async function valueNewOptions(mind: Mind, topics: readonly Topic[], voice: Voice | null): Promise<Valued[]> {
  const items = topics.flatMap((topic) => {
    const scored = Object.keys(mind.actor.scores?.[topic.id] ?? {});
    const invented = Object.keys(topic.options).filter((option) => !scored.includes(option));
    return invented.map((option) => ({ topic, option, scored }));
  });
  if (items.length === 0) return [];
  const questions: Question[] = items.flatMap(({ topic, option, scored }) =>
    scored.map((listed) => askLikeness(mind.actor, topic, option, listed)),
  );
  const answers = [...((await voice?.weigh("value", questions)) ?? [])];
  return items.map(({ topic, option, scored }) => {
    const alike = answers.splice(0, scored.length).map((answer) => answer?.[0] ?? 0);
    const total = sum(alike);
    // An option that cannot be judged, or is like no other, is taken for the worst, so that it never slips past the mandate.
    const unknown = Math.max(RECOGNISED - total, 0);
    const worst = findWorst(mind.actor, topic.id, scored);
    const like = Object.fromEntries(
      scored.map((listed, index) => [
        listed,
        ((alike[index] ?? 0) + (listed === worst ? unknown : 0)) / (total + unknown),
      ]),
    );
    return { type: "valued", audience: [mind.actor.name], actor: mind.actor.name, topic: topic.id, option, like };
  });
}

/** A red line if there is one, or else the lowest score. */
function findWorst(actor: Actor, topic: string, options: readonly string[]): string {
  const worth = (option: string): number =>
    crossesRedLine(actor, { topic, option }) ? Number.NEGATIVE_INFINITY : computeWorth(actor, { [topic]: option });
  return options.reduce((worst, option) => (worth(option) < worth(worst) ? option : worst));
}

function round(value: number): number {
  return Math.round(value * 1000) / 1000;
}
