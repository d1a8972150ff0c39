import type { EditedActor, EditedScenario, EditedTopic, Layer, Limit, Mandate, Parts } from "./scenario.js";

/** Gives what a name becomes, or null if what it names is gone. */
type Rename = (name: string) => string | null;

export interface Renaming {
  readonly actor?: Rename;
  readonly topic?: Rename;
  /** `topic` has its new id. */
  option?(topic: string, option: string): string | null;
}

const same: Rename = (name) => name;

export function listParts<Part>(parts: Parts<Part> | undefined): Part[] {
  return Object.values(parts ?? {}).flatMap((part) => part ?? []);
}

export function listLayers(scenario: EditedScenario): Layer[] {
  return [scenario, ...listParts(scenario.variants)];
}

/** Two keys never become one, so a part that is given twice is still there for the check to find. */
function rekey<Value>(
  record: Record<string, Value>,
  rename: Rename,
  change: (value: NonNullable<Value>, key: string) => Value | null = (value) => value,
): Record<string, Value> {
  const taken = new Set(Object.keys(record));
  const entries = Object.entries(record).flatMap(([key, value]) => {
    const renamed = rename(key);
    if (renamed === null) return [];
    const free = taken.has(renamed) ? key : renamed;
    taken.add(free);
    if (value === null || value === undefined) return [[free, value] as const];
    const changed = change(value, renamed);
    return changed === null ? [] : [[free, changed] as const];
  });
  return Object.fromEntries(entries);
}

/** The items of a list, or of a variant's changes under names. `change` is given each with its new name. */
function renameParts<Key extends string, Part extends Partial<Record<Key, string>>>(
  parts: Parts<Part>,
  key: Key,
  rename: Rename,
  change: (part: Part, name: string) => Part,
): Parts<Part> {
  if (!Array.isArray(parts)) return rekey(parts, rename, change);
  return parts.flatMap((part) => {
    if (!part[key]) return change(part, "");
    const name = rename(part[key]);
    return name === null ? [] : change({ ...part, [key]: name }, name);
  });
}

/** News may confirm or refute only the concerns that are left. */
export function forgetConcerns(scenario: EditedScenario, before: ReadonlySet<string>): void {
  const now = listConcernIds(scenario);
  const keep = (ids: string[]): string[] =>
    ids.filter((id) => now.has(id.toLowerCase()) || !before.has(id.toLowerCase()));
  for (const inject of listLayers(scenario).flatMap(({ injects }) => injects ?? [])) {
    inject.confirms &&= keep(inject.confirms);
    inject.refutes &&= keep(inject.refutes);
  }
}

export function listConcernIds(scenario: EditedScenario): Set<string> {
  const concerns = listLayers(scenario).flatMap(({ actors }) =>
    listParts(actors).flatMap((actor) => actor.concerns ?? []),
  );
  return new Set(concerns.flatMap(({ id }) => id?.toLowerCase() ?? []));
}

/**
 * Renames or removes actors, topics and options in place, wherever the scenario or a variant names them. Whatever
 * rests on something that is gone goes too.
 */
export function rewriteReferences(scenario: EditedScenario, renaming: Renaming): void {
  const { actor = same, topic = same, option = (_, id) => id } = renaming;
  const rekeyOptions = <Value>(record: Record<string, Value>, id: string) => rekey(record, (each) => option(id, each));
  const renameTerms = (terms: Record<string, string>) => rekey(terms, topic, (each, id) => option(id, each));
  const renameLimits = (limits: Record<string, Limit>) =>
    rekey(limits, topic, (limit, id) => {
      if (!Array.isArray(limit) || limit.length === 0) return limit;
      const left = limit.flatMap((each) => option(id, each) ?? []);
      return left.length > 0 ? left : null;
    });

  function renamePoint<Point extends { topic?: string; for?: string; against?: string }>(point: Point): Point[] {
    if (!point.topic) return [point];
    const id = topic(point.topic);
    if (id === null) return [];
    const sides = (["for", "against"] as const).flatMap((side) =>
      point[side] ? [[side, option(id, point[side])]] : [],
    );
    return sides.some(([, each]) => each === null) ? [] : [{ ...point, topic: id, ...Object.fromEntries(sides) }];
  }

  function renameInMandate<Own extends Mandate>(mandate: Own): Own {
    mandate.scores &&= rekey(mandate.scores, topic, rekeyOptions);
    mandate.redLines &&= renameLimits(mandate.redLines);
    mandate.adjust &&= mandate.adjust.flatMap((each) => {
      if (!each.when) return each;
      const when = renameLimits(each.when);
      return Object.keys(when).length < Object.keys(each.when).length ? [] : { ...each, when };
    });
    return mandate;
  }

  function renameMark(mark: string): string[] {
    const [, typed] = /^positions\.(.*)/.exec(mark) ?? [];
    const id = typed === undefined ? undefined : topic(typed);
    return id === undefined ? [mark] : id === null ? [] : [`positions.${id}`];
  }

  function renameInActor(card: EditedActor): EditedActor {
    card.positions &&= renameTerms(card.positions);
    card.weights &&= rekey(card.weights, topic);
    card.trust &&= rekey(card.trust, actor, (level) => (typeof level === "object" ? rekey(level, topic) : level));
    card.concerns &&= card.concerns.flatMap(renamePoint);
    card.derived &&= card.derived.flatMap(renameMark);
    card.doubtful &&= card.doubtful.flatMap(renameMark);
    return renameInMandate(card);
  }

  function renameInTopic(part: EditedTopic, id: string): EditedTopic {
    if (part.options && !Array.isArray(part.options)) part.options = rekeyOptions(part.options, id);
    part.severity &&= rekeyOptions(part.severity, id);
    part.amounts &&= rekey(part.amounts, same, (amount) =>
      typeof amount === "object" ? rekeyOptions(amount, id) : amount,
    );
    return part;
  }

  const concerns = listConcernIds(scenario);
  const concerned = new Set(scenario.actors.flatMap(({ name, concerns }) => (concerns?.length ? actor(name) : [])));
  for (const layer of listLayers(scenario)) {
    layer.topics &&= renameParts(layer.topics, "id", topic, renameInTopic);
    layer.actors &&= renameParts(layer.actors, "name", actor, renameInActor);
    layer.injects &&= layer.injects.flatMap(renamePoint).flatMap((inject) => {
      const wasForSome = !!inject.to?.length;
      inject.to &&= inject.to.flatMap((name) => actor(name) ?? []);
      inject.set &&= rekey(inject.set, actor, renameInMandate);
      return wasForSome && inject.to?.length === 0 ? [] : inject;
    });
    layer.proposal &&= renameTerms(layer.proposal);
    layer.columns &&= rekey(layer.columns, same, topic);
    layer.user &&= actor(layer.user) ?? undefined;
    layer.grounds &&= layer.grounds.flatMap(renamePoint).flatMap((ground) => {
      const name = ground.actor && actor(ground.actor);
      return name === null ? [] : { ...ground, actor: name };
    });
  }
  // An empty list would ask for no concerns at all.
  for (const card of scenario.actors)
    if (card.concerns?.length === 0 && concerned.has(card.name)) card.concerns = undefined;
  forgetConcerns(scenario, concerns);
}
