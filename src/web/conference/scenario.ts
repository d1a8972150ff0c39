import type { ConferenceScenario } from "../../protocols/conference/schema.js";

export type EditedTopic = Omit<ConferenceScenario["topics"][number], "options"> & { options?: Record<string, string> };

export type EditedActor = Omit<ConferenceScenario["actors"][number], "walkAway"> & { walkAway?: number | number[] };

/** A conference as the server gives it for editing: with ids for topics and options, and no shorthands. */
export type EditedScenario = Partial<Omit<ConferenceScenario, "topics" | "actors" | "chair">> & {
  chair?: false | { name: string };
  topics: EditedTopic[];
  actors: EditedActor[];
  variants?: Record<string, Layer | null>;
};

/** A scenario or one of its variants. In a variant any part may be missing, or null. */
interface Layer {
  topics?: Parts<EditedTopic>;
  actors?: Parts<EditedActor>;
  injects?: ConferenceScenario["injects"];
}

/** A variant may put its changes under names, where null deletes. */
type Parts<Part> = Part[] | Record<string, Part | null>;

function getList<Part>(parts: Parts<Part> | undefined): Part[] {
  return Object.values(parts ?? {}).filter((part) => part !== null);
}

export const BLANK: EditedScenario = {
  title: "",
  protocol: "conference",
  situation: "",
  topics: [{ id: "topic-1", question: "", options: { "option-1": "", "option-2": "" } }],
  actors: [
    { name: "First party", stance: "" },
    { name: "Second party", stance: "" },
  ],
};

/** The first of "stem1", "stem2" and so on that is free. */
export function findFreeName(stem: string, taken: readonly string[]): string {
  let number = taken.length + 1;
  while (taken.includes(`${stem}${number}`)) number += 1;
  return `${stem}${number}`;
}

// Each of these changes a scenario in place, along with everything that refers to the part that it changes.

/** Once the user edits a part, it is no longer marked as derived or doubtful. */
export function markConfirmed(owner: EditedTopic | EditedActor, part: string): void {
  owner.derived &&= owner.derived.filter((each) => each !== part);
  owner.doubtful &&= owner.doubtful.filter((each) => each !== part);
}

function listLayers(scenario: EditedScenario): Layer[] {
  return [scenario, ...Object.values(scenario.variants ?? {}).flatMap((variant) => variant ?? [])];
}

function rekey<Value>(record: Record<string, Value>, from: string, to: string | null): typeof record {
  const entries = Object.entries(record).filter(([key]) => key !== from || to !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key === from ? to : key, value]));
}

/** Renames an actor, or removes it if `to` is null. */
export function renameActor(scenario: EditedScenario, from: string, to: string | null): void {
  for (const layer of listLayers(scenario)) {
    layer.actors &&= Array.isArray(layer.actors)
      ? layer.actors.flatMap((each) => (each.name !== from ? each : to === null ? [] : { ...each, name: to }))
      : rekey(layer.actors, from, to);
    for (const actor of getList(layer.actors)) actor.trust &&= rekey(actor.trust, from, to);
    for (const inject of layer.injects ?? []) {
      inject.to &&= [inject.to].flat().flatMap((name) => (name === from ? (to ?? []) : name));
      inject.set &&= rekey(inject.set, from, to);
    }
    layer.injects &&= layer.injects.filter((inject) => inject.to?.length !== 0);
  }
  if (scenario.user === from) scenario.user = to ?? undefined;
  scenario.grounds &&= scenario.grounds.flatMap((ground) =>
    ground.actor !== from ? ground : to === null ? [] : { ...ground, actor: to },
  );
  forgetConcerns(scenario);
}

/** News may confirm or refute only the concerns that are left. */
export function forgetConcerns(scenario: EditedScenario): void {
  const layers = listLayers(scenario);
  const concerns = layers.flatMap(({ actors }) => getList(actors)).flatMap((actor) => actor.concerns ?? []);
  const left = (ids: string[]): string[] => [ids].flat().filter((id) => concerns.some((each) => each.id === id));
  for (const inject of layers.flatMap(({ injects }) => injects ?? [])) {
    inject.confirms &&= left(inject.confirms);
    inject.refutes &&= left(inject.refutes);
  }
}

function listMandates({ actors, injects }: Layer): Pick<EditedActor, "scores" | "redLines" | "adjust">[] {
  return [...getList(actors), ...(injects ?? []).flatMap(({ set }) => Object.values(set ?? {}))];
}

export function removeTopic(scenario: EditedScenario, id: string): void {
  for (const layer of listLayers(scenario)) {
    layer.topics &&= Array.isArray(layer.topics)
      ? layer.topics.filter((topic) => topic.id !== id)
      : rekey(layer.topics, id, null);
    for (const actor of getList(layer.actors)) {
      delete actor.positions?.[id];
      delete actor.weights?.[id];
      markConfirmed(actor, `positions.${id}`);
      actor.concerns &&= actor.concerns.filter(({ topic }) => topic !== id);
      for (const level of Object.values(actor.trust ?? {})) if (typeof level === "object") delete level?.[id];
    }
    for (const mandate of listMandates(layer)) {
      delete mandate.scores?.[id];
      delete mandate.redLines?.[id];
      mandate.adjust &&= mandate.adjust.filter(({ when }) => !Object.hasOwn(when, id));
    }
    layer.injects &&= layer.injects.filter(({ topic }) => topic !== id);
  }
  scenario.grounds &&= scenario.grounds.filter(({ topic }) => topic !== id);
  scenario.columns &&= Object.fromEntries(Object.entries(scenario.columns).filter(([, topic]) => topic !== id));
  forgetConcerns(scenario);
}

export function removeOption(scenario: EditedScenario, { id }: EditedTopic, option: string): void {
  const isAbout = (point: { topic?: string; for?: string; against?: string }): boolean =>
    point.topic === id && (point.for ?? point.against) === option;
  for (const layer of listLayers(scenario)) {
    const topic = Array.isArray(layer.topics) ? layer.topics.find((each) => each.id === id) : layer.topics?.[id];
    delete topic?.options?.[option];
    delete topic?.severity?.[option];
    for (const actor of getList(layer.actors)) {
      if (actor.positions?.[id] === option) delete actor.positions[id];
      actor.concerns &&= actor.concerns.filter((concern) => !isAbout(concern));
    }
    for (const mandate of listMandates(layer)) {
      delete mandate.scores?.[id]?.[option];
      for (const lists of [mandate.redLines, ...(mandate.adjust ?? []).map(({ when }) => when)]) {
        if (lists?.[id]) lists[id] = [lists[id]].flat().filter((each) => each !== option);
      }
      mandate.adjust &&= mandate.adjust.filter(({ when }) => when[id]?.length !== 0);
    }
    layer.injects &&= layer.injects.filter((inject) => !isAbout(inject));
  }
  forgetConcerns(scenario);
}
