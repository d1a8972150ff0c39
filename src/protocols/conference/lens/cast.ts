import { sum } from "../../../core/groups.js";
import type { Cast, Role } from "../../../core/lens.js";
import type { Actor } from "../../../mind/actor.js";
import { repeatsSecret } from "../../../mind/discretion.js";
import { interpolateScores, ROUNDING } from "../../../mind/mandate.js";
import { asSentence } from "../../../mind/text.js";
import type { Topic } from "../../../mind/topic.js";
import { listed, phrase } from "../moves/phrase.js";
import type { ConferenceScenario } from "../schema.js";

type PackageWorth = Role["worth"];

/** `topics` replaces the scenario's own, once actors have added options. */
export function buildCast(scenario: ConferenceScenario, topics: readonly Topic[] = scenario.topics): Cast {
  const { title, situation, language, rounds, actors, columns } = scenario;
  return {
    title,
    situation,
    language,
    rounds,
    ...(columns && { columns }),
    topics: topics.map(({ id, question, options }) => ({ id, question, options })),
    actors: actors.map((actor) => getRole(interpolateScores(actor, scenario.topics), scenario.topics)),
  };
}

function getRole(actor: Actor, topics: readonly Topic[]): Role {
  const { name, stance, style } = actor;
  const worth = worthTo(actor, topics);
  const refuses = buildRefusals(actor, topics, worth);
  return {
    name,
    stance,
    ...(style ? { style } : {}),
    brief: describeBrief(actor, topics, worth, refuses),
    reasons: Object.fromEntries(topics.map(({ id }) => [id, findReasons(actor, id)])),
    worth,
    refuses,
  };
}

/** A concern that cites a document is open only if it says so, since the document may be private. */
function findReasons({ concerns = [], secrets }: Actor, topic: string): Record<string, string> {
  const open = concerns.filter(
    (each) => each.topic === topic && !(each.secret ?? (each.cites !== undefined || repeatsSecret(each.text, secrets))),
  );
  return Object.fromEntries(
    open.toReversed().flatMap((each) => (each.for === undefined ? [] : [[each.for, each.text]])),
  );
}

/** A position with no scores is worth an equal share of 100. */
function worthTo({ scores, positions }: Actor, topics: readonly Topic[]): PackageWorth {
  return Object.fromEntries(
    topics.flatMap(({ id, options }) => {
      const [authored, position] = [scores?.[id], positions?.[id]];
      if (!authored && position === undefined) return [];
      const worth = (option: string): number =>
        authored ? (authored[option] ?? 0) : option === position ? 100 / topics.length : 0;
      return [[id, Object.fromEntries(Object.keys(options).map((option) => [option, worth(option)]))]];
    }),
  );
}

/** Red lines, and options so poor that the best of every other topic would not make up the walk-away value. */
function buildRefusals(
  { redLines, scores, walkAway }: Actor,
  topics: readonly Topic[],
  worth: PackageWorth,
): Role["refuses"] {
  const scored = (topic: string, option: string): number => (scores?.[topic] ? (worth[topic]?.[option] ?? 0) : 0);
  const best = topics.map(({ id, options }) => Math.max(...Object.keys(options).map((option) => scored(id, option))));
  const spare = sum(best) - (walkAway ?? Number.NEGATIVE_INFINITY);
  return Object.fromEntries(
    topics.flatMap(({ id, options }, index) => {
      const refused = Object.keys(options).filter(
        (option) => redLines?.[id]?.includes(option) || (best[index] ?? 0) - scored(id, option) > spare + ROUNDING,
      );
      return refused.length > 0 ? [[id, refused]] : [];
    }),
  );
}

function describeBrief(
  actor: Actor,
  topics: readonly Topic[],
  worth: PackageWorth,
  refuses: Role["refuses"],
): string[] {
  const wishes = topics.flatMap(({ id: topic }) => {
    const ranked = Object.entries(worth[topic] ?? {}).sort(([, a], [, b]) => b - a);
    const favourite = actor.positions?.[topic] ?? (ranked[0]?.[1] === ranked.at(-1)?.[1] ? undefined : ranked[0]?.[0]);
    const refused = (refuses[topic] ?? []).map((option) => phrase(topics, { topic, option }));
    return [
      ...(favourite === undefined ? [] : [`You want ${phrase(topics, { topic, option: favourite })}.`]),
      ...(refused.length > 0 ? [`You cannot accept ${listed(refused)}.`] : []),
    ];
  });
  return [
    ...wishes,
    ...(actor.concerns ?? []).map(({ text, secret }) => `${secret ? "Never say this: " : ""}${asSentence(text)}`),
    ...(actor.secrets ?? []).map((secret) => `Never say this: ${asSentence(secret)}`),
    ...(actor.fallback ? [`Without a deal: ${asSentence(actor.fallback)}`] : []),
  ];
}

/** A seat keeps its name, its veto and its model. Trust is dropped, since it tells seats apart by name. */
export function buildTwins(scenario: ConferenceScenario): ConferenceScenario {
  const [first] = scenario.actors;
  if (!first) return scenario;
  const { trust: _trust, veto: _veto, model: _model, ...card } = first;
  return {
    ...scenario,
    actors: scenario.actors.map(({ name, veto, model }) => ({
      ...card,
      name,
      ...(veto === undefined ? {} : { veto }),
      ...(model === undefined ? {} : { model }),
    })),
  };
}
