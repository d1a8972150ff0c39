import type { Ground } from "../../core/ground.js";
import type { EditedActor, EditedScenario, EditedTopic } from "./scenario.js";

function differ(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) !== JSON.stringify(b);
}

function unmark(owner: EditedTopic | EditedActor, part: string): void {
  for (const list of ["derived", "doubtful"] as const) {
    const left = owner[list]?.filter((each) => each !== part);
    if (left?.length !== owner[list]?.length) owner[list] = left?.length ? left : undefined;
  }
}

function dropGrounds(scenario: EditedScenario, isStale: (ground: Ground) => boolean): void {
  scenario.grounds &&= scenario.grounds.filter((ground) => !isStale(ground));
}

function creditTopic(scenario: EditedScenario, before: EditedTopic, topic: EditedTopic): void {
  const listAnswers = ({ options = {}, range }: EditedTopic): unknown => [Object.values(options), range];
  if (differ(listAnswers(before), listAnswers(topic))) unmark(topic, "options");
  if (before.question === topic.question) return;
  unmark(topic, "question");
  dropGrounds(scenario, (ground) => ground.part === "topics" && ground.topic === topic.id);
}

function creditActor(scenario: EditedScenario, before: EditedActor, actor: EditedActor): void {
  const isOwn = (ground: Ground, part: string): boolean => ground.actor === actor.name && ground.part === part;
  for (const part of ["stance", "veto", "walkAway", "fallback"] as const) {
    if (!differ(before[part], actor[part])) continue;
    unmark(actor, part);
    dropGrounds(scenario, (ground) => isOwn(ground, part));
  }

  const said = { secrets: actor.secrets, concerns: actor.concerns?.map(({ text }) => text) };
  for (const part of ["secrets", "concerns"] as const) {
    if (!differ(before[part], actor[part])) continue;
    dropGrounds(
      scenario,
      (ground) => isOwn(ground, part) && !said[part]?.some((text) => text && ground.claim?.endsWith(text)),
    );
    // The mark is what keeps a concern from a private document unspoken, and a report tells such ones from the rest.
    if (part === "secrets" || !actor.concerns?.some(({ cites }) => cites)) unmark(actor, part);
  }

  for (const { id } of scenario.topics) {
    const changed = (["positions", "scores", "redLines"] as const).filter((part) =>
      differ(before[part]?.[id], actor[part]?.[id]),
    );
    // One claim covers both the position and the points.
    const claimed = changed.map((part) => (part === "positions" ? "scores" : part));
    dropGrounds(scenario, (ground) => ground.topic === id && claimed.some((part) => isOwn(ground, part)));
    if (changed.includes("positions")) unmark(actor, `positions.${id}`);
    if (!changed.includes("scores")) continue;
    // Guessed points are scaled by a factor that is drawn by seed. The user's own must be played as they are.
    if (!differ(before.weights?.[id], actor.weights?.[id])) delete actor.weights?.[id];
    if (!scenario.grounds?.some((ground) => isOwn(ground, "scores") && ground.mark === "guessed"))
      unmark(actor, "scores");
  }
}

/** Takes off `after` whatever says that a model wrote or guessed a part that the user has now rewritten. */
export function creditRewrites(before: EditedScenario, after: EditedScenario): void {
  for (const part of ["rule", "chair", "totals"] as const) {
    if (differ(before[part], after[part])) dropGrounds(after, (ground) => ground.part === part);
  }
  for (const [at, topic] of after.topics.entries()) {
    const old =
      before.topics.length === after.topics.length
        ? before.topics[at]
        : before.topics.find(({ id }) => id === topic.id);
    if (old) creditTopic(after, old, topic);
  }
  // A card that only follows a renaming or a removal has not been rewritten.
  const listIds = ({ topics }: EditedScenario): string[] =>
    topics.flatMap(({ id, options = {} }) => [id, ...Object.keys(options).map((option) => `${id} ${option}`)]);
  const ids = new Set(listIds(after));
  if (listIds(before).some((id) => !ids.has(id))) return;
  for (const actor of after.actors) {
    const old = before.actors.find(({ name }) => name === actor.name);
    if (old) creditActor(after, old, actor);
  }
}
