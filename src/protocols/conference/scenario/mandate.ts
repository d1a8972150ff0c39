import type { Path } from "../../../core/format.js";
import { listOptions, topicById } from "../../../mind/topic.js";
import { quoted } from "../../../scenario/file/problem.js";
import { type Find, rekeyed } from "../../../scenario/file/references.js";
import { tidy } from "../rules/briefs.js";
import type { Brief, InjectedChange } from "../schema.js";
import type { AuthoredMandate, ScoreStretch } from "./authored.js";
import { readNumber } from "./range.js";
import type { References } from "./references.js";

/** An actor's mandate, or an inject's change to one, with every reference rewritten as the ids that it means. */
export function resolveMandate(authored: AuthoredMandate, path: Path, references: References): InjectedChange {
  const { scores, adjust, walkAway, redLines, fallback } = authored;
  const { complain } = references;
  const byTopic = (...at: Path) => ({ path: [...path, ...at], find: references.topic, complain });
  const stretches = (record: Record<string, ScoreStretch>, ...at: Path): Record<string, string[]> =>
    rekeyed(record, byTopic(...at), (stretch, where, id) => listLimitedOptions(stretch, where, id, references));
  const mandate: InjectedChange = fallback === undefined ? {} : { fallback };

  if (scores && Object.keys(scores).length > 0) {
    mandate.scores = rekeyed(scores, byTopic("scores"), (worths, at, id) =>
      rekeyed(worths, { path: at, find: createScoreFinder(id, references), complain }, (worth) => worth),
    );
  }
  if (adjust) {
    mandate.adjust = adjust.map(({ when, add }, index) => {
      if (Object.keys(when).length === 0) {
        complain([...path, "adjust", index], 'This "when" names no topic.', "Name one, with an option.");
      }
      return { when: stretches(when, "adjust", index, "when"), add };
    });
  }
  if (Array.isArray(walkAway)) {
    if (walkAway.length !== 2) {
      complain(
        [...path, "walkAway"],
        `"walkAway" has ${walkAway.length} numbers.`,
        "Give one, or two to draw between, as in [40, 55].",
      );
    }
    const [one = 0, other = 0] = walkAway;
    mandate.walkAway = tidy((one + other) / 2);
    mandate.walkAwaySpread = tidy(Math.abs(other - one) / 2);
  } else if (walkAway !== undefined) mandate.walkAway = walkAway;
  if (redLines) mandate.redLines = stretches(redLines, "redLines");
  return mandate;
}

/** A range may be scored at any number, on a step or not. */
function createScoreFinder(id: string, { topics, optionOf }: References): Find {
  if (!topicById(topics, id).range) return optionOf(id);
  return (typed, path) => readNumber(typed)?.toString() ?? optionOf(id)(typed, path);
}

function listLimitedOptions(
  stretch: ScoreStretch,
  path: Path,
  id: string,
  { topics, optionOf, complain }: References,
): string[] {
  if (Array.isArray(stretch)) {
    return [...new Set(stretch.flatMap((typed, index) => optionOf(id)(typed, [...path, index]) ?? []))];
  }
  const topic = topicById(topics, id);
  if (!topic.range) {
    complain(path, `${quoted(id)} has no range, so nothing is above or below.`, "List the options that you mean.");
    return [];
  }
  const { above = Number.NEGATIVE_INFINITY, below = Number.POSITIVE_INFINITY } = stretch;
  // Bounds that face away from each other mean the two ends.
  const within = (value: number): boolean =>
    above < below ? value > above && value < below : value > above || value < below;
  return listOptions(topic).filter((option) => within(Number(option)));
}

/** `before` is the actor as it was, when an inject has changed it: only what the change brought is a fault. */
export function checkMandate(actor: Brief, path: Path, { topics, complain }: References, before?: Brief): void {
  const name = quoted(actor.name);
  for (const key of ["walkAway", "adjust"] as const) {
    if (actor[key] === undefined || actor.scores || before?.[key] !== undefined) continue;
    complain(
      [...path, key],
      `${name} has ${key === "adjust" ? "an" : "a"} "${key}" but no "scores" to measure it in.`,
      `Add "scores", or remove "${key}".`,
    );
  }
  for (const { id, options, range } of topics) {
    const barred = actor.redLines?.[id] ?? [];
    const position = actor.positions?.[id];
    if (range && actor.scores?.[id] && Object.keys(actor.scores[id]).length < 2) {
      const fix = `Score at least two, as in { ${range.from}: 0, ${range.to}: 50 }.`;
      complain([...path, "scores", id], `${name} scores too few values of the range of ${quoted(id)}.`, fix);
    }
    if (barred.length > 0 && barred.length === Object.keys(options).length) {
      const cause = `${name} has a red line on every option of ${quoted(id)}.`;
      complain([...path, "redLines", id], cause, "Leave one option that they could sign.");
    } else if (!before && position !== undefined && barred.includes(position)) {
      const cause = `${name} starts from ${quoted(position)}, which is one of their own red lines.`;
      complain([...path, "positions", id], cause, "Change the position or the red line.");
    }
  }
}
