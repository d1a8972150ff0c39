import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { sortByKey } from "../../../core/groups.js";
import { seeded, shuffled } from "../../../core/random.js";
import { parseScenario } from "../../scenario.fixture.js";
import { playGame } from "../wargame.fixture.js";

async function play(authored, seed) {
  const { all } = await playGame(parseScenario(JSON.stringify(authored), "game.json"), { seed });
  const spoken = sortByKey(all("spoke"), ({ actor }) => actor).map(({ actor, move }) => ({ actor, move }));
  const orders = sortByKey(all("ordered"), ({ team }) => team).map(({ team, orders }) => ({ team, orders }));
  return { spoken, orders, world: all("moved").at(-1).world };
}

test.each(["strait", "trade-dispute"])(
  "%s plays the same, however its file orders teams, actors and actions",
  async (name) => {
    const game = parse(readFileSync(`scenarios/${name}.yaml`, "utf8"));
    for (let seed = 1; seed <= 6; seed++) {
      const lists = ["teams", "actors", "actions"].map((key) => [key, shuffled(seeded(seed, key), game[key])]);
      expect(await play({ ...game, ...Object.fromEntries(lists) }, seed)).toEqual(await play(game, seed));
    }
  },
);
