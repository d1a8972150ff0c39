import { sortByKey } from "../../../core/groups.js";
import { sample, seeded } from "../../../core/random.js";
import type { Actor } from "../../../mind/actor.js";
import { asSentence } from "../../../mind/text.js";
import type { Draw, WargameScenario } from "./schema.js";

function drawLines(draw: Draw["lists"] | undefined, seed: number, owner: readonly string[]): Record<string, string> {
  const lists = sortByKey(Object.entries(draw ?? {}), ([name]) => name);
  return Object.fromEntries(
    lists.map(([name, lines]) => [name, sample(seeded(seed, "draw", ...owner, name), sortByKey(lines))]),
  );
}

/**
 * The actor as it is in this run: with a line from each of its team's lists, which its teammates share, and from each
 * of its own. Every list has a stream of its own, so adding or changing one moves no other.
 */
export function drawOutlook(actor: Actor, { teams, draws }: WargameScenario, seed: number): Actor {
  const team = teams.find(({ members }) => members.includes(actor.name))?.name ?? "";
  const findDraw = (of: "team" | "actor", name: string): Draw["lists"] | undefined =>
    draws?.find((each) => each.of === of && each.name === name)?.lists;
  const outlook = {
    ...drawLines(findDraw("team", team), seed, ["team", team]),
    ...drawLines(findDraw("actor", actor.name), seed, ["actor", actor.name]),
  };
  return Object.keys(outlook).length > 0 ? { ...actor, outlook } : actor;
}

export function listOutlook({ outlook = {} }: Pick<Actor, "outlook">): string[] {
  return Object.entries(outlook).map(([name, line]) => `${name}: ${asSentence(line)}`);
}
