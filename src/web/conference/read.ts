import { folded, freshId } from "../../core/names.js";
import {
  asKeys,
  asList,
  asMap,
  asNumber,
  asSwitch,
  asText,
  isKeyed,
  leaveOutEmpty,
  type Shape,
} from "../editor/shape.js";
import { listActorNames, listOptionIds, listTopics } from "./edits.js";
import { listLayers, listParts, rewriteReferences } from "./references.js";
import type { EditedScenario, EditedTopic, Limit } from "./scenario.js";

const [texts, numbers] = [asList(asText), asMap(asNumber)];
const numberOrMap: Shape = (value) => (isKeyed(value) ? numbers(value) : asNumber(value));
const limits = asMap((value) => (isKeyed(value) ? numbers(value) : texts(value)));
const marks = { derived: texts, doubtful: texts };
const point = { topic: asText, for: asText, against: asText, text: asText };

const mandate = {
  scores: asMap(numbers),
  redLines: limits,
  adjust: asList(asKeys({ when: limits, add: asNumber })),
  walkAway: (value: unknown) => (Array.isArray(value) ? value.map(asNumber) : asNumber(value)),
  fallback: asText,
};

const actor = asKeys({
  ...{ name: asText, stance: asText, style: asText, secrets: texts, documents: texts, veto: asSwitch },
  ...{ positions: asMap(asText), weights: asKeys({}), trust: asMap(numberOrMap), ...mandate, ...marks },
  concerns: asList(asKeys({ ...point, id: asText, cites: asText, secret: asSwitch })),
  traits: (value) => (isKeyed(value) ? asKeys({ preset: asText }, asNumber)(value) : asText(value)),
});

const topicKeys = asKeys({
  ...{ id: asText, question: asText, severity: numbers, amounts: asMap(numberOrMap), ...marks },
  options: (value) => (isKeyed(value) ? asMap(asText)(value) : texts(value)),
  range: asKeys({ unit: asText }, asNumber),
});

const topic: Shape = (value) => topicKeys(typeof value === "object" ? value : { question: value });

const layer = {
  ...{ title: asText, situation: asText, rule: asNumber, rounds: asNumber, minRounds: asNumber, turns: asNumber },
  ...{ documents: texts, user: asText, proposal: asMap(asText), columns: asMap(asText) },
  chair: (value: unknown) =>
    isKeyed(value) ? asKeys({ name: asText, style: asText, absent: asSwitch })(value) : asSwitch(value),
  injects: asList(
    asKeys({ ...point, round: asNumber, to: texts, confirms: texts, refutes: texts, set: asMap(asKeys(mandate)) }),
  ),
  grounds: asList(asKeys({ actor: asText, topic: asText, claim: asText })),
};

/** A variant lists its changes, or puts each under a name. */
function asChanges(part: Shape, ...keys: string[]): Shape {
  const isByName = (value: unknown): boolean => isKeyed(value) && keys.every((key) => typeof value[key] !== "string");
  return (value) => (isByName(value) ? asMap(part) : asList(part))(value);
}

const conference = asKeys({
  ...{ ...layer, topics: asList(topic), actors: asList(actor) },
  variants: asMap(asKeys({ ...layer, topics: asChanges(topic, "id", "question"), actors: asChanges(actor, "name") })),
});

/** Gives each topic and option the id that the server would. Says which topics had their options in a list. */
function addIds(topics: EditedTopic[]): Set<string> {
  const taken = new Set(topics.flatMap(({ id }) => (id ? folded(id) : [])));
  const listed = new Set<string>();
  for (const [at, { id: own, ...rest }] of topics.entries()) {
    const each: EditedTopic = { id: own || freshId(rest.question ?? "", taken), ...rest };
    const ids = new Set<string>();
    if (Array.isArray(each.options)) {
      listed.add(each.id);
      each.options = Object.fromEntries(each.options.map((words) => [freshId(words, ids), words]));
    }
    each.options &&= Object.fromEntries(Object.entries(each.options).map(([id, words]) => [id, words ?? id]));
    topics[at] = each;
  }
  return listed;
}

/** Finds what is named by its id or its words, in any case. What only a variant has, or nothing has, stays as typed. */
function findId(typed: string, named: readonly (readonly [string, string?])[], added: readonly string[]): string {
  const find = (isIt: (each: readonly [string, string?]) => boolean) => named.find(isIt)?.[0];
  const byId = find(([id]) => id === typed) ?? find(([id]) => folded(id) === folded(typed));
  return byId ?? (added.includes(typed) ? typed : (find(([, words = ""]) => folded(words) === folded(typed)) ?? typed));
}

function resolveReferences(scenario: EditedScenario): void {
  const topics = scenario.topics.map(({ id, question }) => [id, question] as const);
  const actors = scenario.actors.map(({ name }) => [name] as const);
  const options = new Map(scenario.topics.map(({ id, options = {} }) => [id, Object.entries(options)]));
  const concerns = scenario.actors.flatMap((each) => each.concerns ?? []);
  for (const { topics: changes, injects } of listLayers(scenario)) {
    for (const change of Array.isArray(changes) ? changes : []) {
      const id = change.id ? undefined : findId(change.question ?? "", topics, []);
      if (id !== undefined && options.has(id)) Object.assign(change, { id, question: undefined });
    }
    for (const inject of (injects ?? []).filter((each) => each.for ?? each.against)) {
      const [settled] = [...(inject.confirms ?? []), ...(inject.refutes ?? [])];
      inject.topic ??=
        concerns.find(({ id }) => id && settled && folded(id) === folded(settled))?.topic ?? topics[0]?.[0];
    }
  }
  const [names, ids] = [listActorNames(scenario), listTopics(scenario).map(([id]) => id)];
  const optionIds = new Map(topics.map(([id]) => [id, listOptionIds(scenario, id)]));
  rewriteReferences(scenario, {
    actor: (typed) => findId(typed, actors, names),
    topic: (typed) => findId(typed, topics, ids),
    option: (id, typed) => findId(typed, options.get(id) ?? [], optionIds.get(id) ?? []),
  });
}

/** A variant's options replace a list, but are merged with options that have ids. So it must now delete the others. */
function keepVariantsApart(scenario: EditedScenario, listed: ReadonlySet<string>): void {
  for (const [id, change] of listTopics(scenario).slice(scenario.topics.length)) {
    if (!listed.has(id) || !isKeyed(change?.options)) continue;
    const own = Object.keys(scenario.topics.find((each) => each.id === id)?.options ?? {});
    for (const option of own) if (!Object.hasOwn(change.options, option)) Reflect.set(change.options, option, null);
  }
}

/** A draft lists every value that a red line bars. As bounds they fit in a form, and still hold when the range changes. */
function toBounds(barred: string[], { from, to, step = 1 }: NonNullable<EditedTopic["range"]>): Limit {
  const count = Math.ceil(Number(((to - from) / step).toFixed(9)));
  if (!(count > 0 && count <= 1000)) return barred;
  const values = [...Array.from({ length: count }, (_, at) => Number((from + at * step).toFixed(9))), to];
  const allowed = values.filter((value) => !barred.includes(String(value)));
  const [below, above] = [Math.min(...allowed), Math.max(...allowed)];
  const beyond = values.filter((value) => value < below || value > above);
  if (allowed.length === 0 || beyond.length !== barred.length || beyond.length + allowed.length !== values.length)
    return barred;
  return { below: below > from ? below : undefined, above: above < to ? above : undefined };
}

function boundRedLines({ topics, actors, variants }: EditedScenario): void {
  // A variant's bounds would be merged with these, where they replace a list.
  if (listParts(variants).some((variant) => listParts(variant.actors).some(({ redLines }) => redLines))) return;
  for (const { id, range } of topics) {
    for (const { redLines } of actors) {
      if (range && Array.isArray(redLines?.[id]) && redLines[id].length > 0)
        redLines[id] = toBounds(redLines[id], range);
    }
  }
}

/** A conference's plain data as the forms need it, meaning what it meant. It may be unfinished. */
export function readConference(data: unknown): EditedScenario {
  const scenario = leaveOutEmpty(conference(data)) as EditedScenario;
  scenario.topics ??= [];
  scenario.actors ??= [];
  for (const card of scenario.actors) card.name ??= "";
  const listed = addIds(scenario.topics);
  resolveReferences(scenario);
  keepVariantsApart(scenario, listed);
  boundRedLines(scenario);
  return scenario;
}
