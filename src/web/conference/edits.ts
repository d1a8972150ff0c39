// Each of these changes a scenario in place, along with everything that refers to the part that it changes.
import { folded, freshId } from "../../core/names.js";
import { forgetConcerns, listConcernIds, listLayers, rewriteReferences } from "./references.js";
import type { EditedActor, EditedChair, EditedScenario, EditedTopic, Parts } from "./scenario.js";

/** Each part with its name, whether it is listed or put under that name. */
function listNamed<Part>(parts: Parts<Part> | undefined, getName: (part: Part) => string): [string, Part | null][] {
  return Array.isArray(parts) ? parts.map((part) => [getName(part) ?? "", part]) : Object.entries(parts ?? {});
}

/** Those that variants add are among them. */
export function listActorNames(scenario: EditedScenario): string[] {
  return listLayers(scenario).flatMap(({ actors }) => listNamed(actors, ({ name }) => name).map(([name]) => name));
}

/** The topics of the scenario and of its variants, each with its id. */
export function listTopics(scenario: EditedScenario): [string, EditedTopic | null][] {
  return listLayers(scenario).flatMap(({ topics }) => listNamed(topics, ({ id }) => id));
}

/** The scenario's own topic of that id, and each variant's changes to it. */
function listTopicLayers(scenario: EditedScenario, id: string): EditedTopic[] {
  return listTopics(scenario).flatMap(([each, topic]) => (each === id && topic ? topic : []));
}

export function listOptionIds(scenario: EditedScenario, id: string): string[] {
  return listTopicLayers(scenario, id).flatMap(({ options }) =>
    Array.isArray(options) ? [] : Object.keys(options ?? {}),
  );
}

/** An id that is a whole number would be put before the others, so that its field moved while it was typed in. */
function createId(words: string, taken: readonly string[]): string {
  return freshId(/^\W*\d+\W*$/.test(words) ? `option ${words}` : words, new Set(taken.map(folded)));
}

export function addActor(scenario: EditedScenario): void {
  const names = listActorNames(scenario).map(folded);
  let number = scenario.actors.length + 1;
  while (names.includes(`actor ${number}`)) number += 1;
  scenario.actors.push({ name: `Actor ${number}`, stance: "" });
}

/** Removes the actor if `to` is null. */
export function renameActor(scenario: EditedScenario, at: number, to: string | null): void {
  const actor = scenario.actors[at] as EditedActor;
  const from = actor.name;
  // A name that is missing or shared refers to nobody in particular.
  if (from !== "" && scenario.actors.filter(({ name }) => name === from).length === 1) {
    rewriteReferences(scenario, { actor: (name) => (name === from ? to : name) });
  } else if (to === null) scenario.actors.splice(at, 1);
  else actor.name = to;
}

export function removeConcern(scenario: EditedScenario, at: number, index: number): void {
  const [actor, before] = [scenario.actors[at] as EditedActor, listConcernIds(scenario)];
  // An empty list would ask for no concerns at all.
  actor.concerns = actor.concerns?.length === 1 ? undefined : actor.concerns?.toSpliced(index, 1);
  forgetConcerns(scenario, before);
}

export function addTopic(scenario: EditedScenario): void {
  const ids = listTopics(scenario).map(([id]) => id);
  scenario.topics.push({ id: createId("", ids), question: "" });
}

function renameTopic(scenario: EditedScenario, at: number, to: string | null): void {
  const topic = scenario.topics[at] as EditedTopic;
  const from = topic.id;
  if (scenario.topics.filter(({ id }) => id === from).length === 1) {
    rewriteReferences(scenario, { topic: (id) => (id === from ? to : id) });
  } else if (to === null) scenario.topics.splice(at, 1);
  else topic.id = to;
}

export function removeTopic(scenario: EditedScenario, at: number): void {
  renameTopic(scenario, at, null);
}

/** Models and reports are given the id, so it follows the words. One that the author chose stays while they hold it. */
export function rewordQuestion(scenario: EditedScenario, at: number, words: string): void {
  const topic = scenario.topics[at] as EditedTopic;
  const { id, question = "" } = topic;
  const others = listTopics(scenario).flatMap(([each]) => (each === id ? [] : each));
  const isChosen = id !== createId(question, others);
  const said = folded(words).split(/[^\p{L}\p{M}\p{N}]+/u);
  topic.question = words;
  if (
    isChosen &&
    folded(id)
      .split("-")
      .every((word) => said.includes(word))
  )
    return;
  renameTopic(scenario, at, createId(words, others));
}

function renameOption(scenario: EditedScenario, topic: string, from: string, to: string | null): void {
  rewriteReferences(scenario, { option: (each, option) => (each === topic && option === from ? to : option) });
}

export function addOption(scenario: EditedScenario, at: number): void {
  const topic = scenario.topics[at] as EditedTopic;
  topic.options = { ...topic.options, [createId("", listOptionIds(scenario, topic.id))]: "" };
}

export function removeOption(scenario: EditedScenario, at: number, option: string): void {
  renameOption(scenario, (scenario.topics[at] as EditedTopic).id, option, null);
}

/** Models and errors name an option by its id, so that follows its words. */
export function rewordOption(scenario: EditedScenario, at: number, option: string, words: string): void {
  const { id: topic, options = {} } = scenario.topics[at] as EditedTopic;
  // A variant that lists its options names them by their words.
  for (const { options: listed } of listTopicLayers(scenario, topic)) {
    if (Array.isArray(listed) && listed.includes(options[option])) listed[listed.indexOf(options[option])] = words;
  }
  options[option] = words;
  const numbered = Object.keys(options).filter((id) => id !== option && /^\d+$/.test(id));
  const renamed = new Map<string, string>();
  for (const id of [option, ...numbered]) {
    const others = listOptionIds(scenario, topic).filter((each) => each !== id);
    renamed.set(id, createId(options[id] ?? "", [...others, ...renamed.values()]));
  }
  rewriteReferences(scenario, { option: (each, id) => (each === topic && renamed.get(id)) || id });
}

/** The chair, however it is written. */
export function readChair({ chair = true }: EditedScenario): EditedChair {
  if (typeof chair === "object") return chair;
  if (chair === false || folded(String(chair)) === "none") return { absent: true };
  return chair === true ? {} : { name: chair };
}

/** An absent chair keeps its name and style, in case it is asked back. */
export function changeChair(scenario: EditedScenario, changes: EditedChair): void {
  const chair = { ...readChair(scenario), ...changes };
  const hasMore = Object.entries(chair).some(([key, value]) => key !== "absent" && value !== undefined);
  scenario.chair = hasMore ? chair : chair.absent ? false : undefined;
}
