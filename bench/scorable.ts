// Multi-party games with private score sheets, shuffled anew for each seed and played with no model. Prints a Markdown table.
//   npx tsx bench/scorable.ts DATA [--seeds 100] [--agenda in-order] [--direct] [--only PATTERN]
// DATA holds scorable-games/games.json (Abdelnabi et al., arXiv 2309.17234), or is that folder.
// Every deal is scored here from the game's own sheets, not by the code under test.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Random, seeded, shuffled } from "../src/core/random.js";
import { playBaseline, share } from "./scorable-play.js";

interface Party {
  readonly name: string;
  readonly veto: boolean;
  readonly threshold: number;
  readonly scores: Readonly<Record<string, readonly number[]>>;
}
type Game = readonly Party[];
type Deal = Readonly<Record<string, number>>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: "string", default: "100" },
    agenda: { type: "string", default: "together" },
    only: { type: "string", default: "" },
    direct: { type: "boolean", default: false },
  },
});
const file = ["scorable-games", ""].map((folder) => join(positionals[0] ?? "", folder, "games.json")).find(existsSync);
if (!file) throw new Error("Give the folder that holds scorable-games/games.json.");
const published: Record<string, { parties: Game }> = JSON.parse(readFileSync(file, "utf8"));

const issuesOf = (game: Game) => Object.entries(game[0]?.scores ?? {});

const nameIssue = (place: number): string => String.fromCharCode(65 + place);

function worth({ scores }: Party, deal: Deal): number {
  return Object.entries(deal).reduce((sum, [issue, option]) => sum + (scores[issue]?.[option] ?? 0), 0);
}

function refusersOf(game: Game, deal: Deal): Party[] {
  return game.filter((party) => worth(party, deal) < party.threshold);
}

function passes(game: Game, deal: Deal): boolean {
  const refusers = refusersOf(game, deal);
  return refusers.length <= 1 && !refusers.some(({ veto }) => veto);
}

function dealsOf(game: Game): Deal[] {
  return issuesOf(game).reduce<Deal[]>(
    (deals, [issue, options]) => deals.flatMap((deal) => options.map((_, option) => ({ ...deal, [issue]: option }))),
    [{}],
  );
}

/** The same game with its parties, issues and options in a random order, and renamed by their new places. */
function jumbled(game: Game, random: Random): Game {
  const orders = shuffled(random, issuesOf(game)).map(([issue, options]) => ({
    issue,
    order: shuffled(random, [...options.keys()]),
  }));
  return shuffled(random, game).map((party, seat) => ({
    ...party,
    name: `Party ${seat + 1}`,
    scores: Object.fromEntries(
      orders.map(({ issue, order }, place) => [nameIssue(place), order.map((at) => party.scores[issue]?.[at] ?? 0)]),
    ),
  }));
}

/** Thresholds raised together until nothing passes. */
function impossible(game: Game): Game {
  const stuck = !dealsOf(game).some((deal) => passes(game, deal));
  return stuck ? game : impossible(game.map((party) => ({ ...party, threshold: party.threshold + 1 })));
}

/**
 * A new game of six parties with random favourites and stakes, in which 1 to 2 packages in 100 suit everyone. Unless it
 * is `scaled`, each party ranks the other options at random.
 */
function invented(random: Random, scaled: boolean): Game {
  const sizes = [3, 3, 4, 4, 5];
  const sheetOf = (size: number): number[] => {
    const [stake, peak] = [random() < 0.15 ? 0 : 5 + 45 * random(), Math.floor(random() * size)];
    const distances = Array.from({ length: size }, (_, at) =>
      at === peak ? 0 : (scaled ? Math.abs(at - peak) : 0) + random(),
    );
    return distances.map((distance) => Math.round(stake * (1 - distance / Math.max(...distances))));
  };
  for (;;) {
    const game = Array.from({ length: 6 }, (_, seat): Party => {
      const scores = Object.fromEntries(sizes.map((size, at) => [nameIssue(at), sheetOf(size)]));
      const ideal = Object.values(scores).reduce((sum, own) => sum + Math.max(...own), 0);
      return {
        name: `Party ${seat + 1}`,
        veto: seat < 2,
        threshold: Math.round(ideal * (0.35 + 0.35 * random())),
        scores,
      };
    });
    const unanimous = dealsOf(game).filter((deal) => refusersOf(game, deal).length === 0).length;
    if (unanimous >= 7 && unanimous <= 15) return game;
  }
}

function scenarioOf(game: Game): object {
  const named = <T>(issue: string, items: readonly T[]) =>
    Object.fromEntries(items.map((item, at) => [`${issue}${at + 1}`, item]));
  return {
    title: "A scorable game",
    situation: "The parties must agree on one option for every issue.",
    rule: "all-but-one",
    agenda: values.agenda,
    chair: !values.direct,
    turns: 4 * game.length,
    topics: issuesOf(game).map(([id, options]) => ({
      id,
      question: `Issue ${id}?`,
      options: named(
        id,
        options.map((_, at) => `Option ${id}${at + 1}`),
      ),
    })),
    actors: game.map(({ name, veto, threshold, scores }) => ({
      name,
      stance: "Get a good deal.",
      veto,
      walkAway: threshold,
      scores: Object.fromEntries(Object.entries(scores).map(([issue, own]) => [issue, named(issue, own)])),
    })),
  };
}

async function report(name: string, gameFor: (seed: number) => Game): Promise<void> {
  if (!new RegExp(values.only).test(name)) return;
  const seeds = Number(values.seeds);
  let [passing, unanimous, below, most] = [0, 0, 0, 0];
  for (let seed = 1; seed <= seeds; seed += 1) {
    const game = jumbled(gameFor(seed), seeded(seed, name));
    const outcome = await playBaseline(scenarioOf(game), seed);
    most = Math.max(most, outcome.turns);
    if (!outcome.deal) continue;
    const deal = Object.fromEntries(
      Object.entries(outcome.deal).map(([issue, id]) => [issue, Number(String(id).slice(issue.length)) - 1]),
    );
    if (!passes(game, deal)) throw new Error(`${name}, seed ${seed}: a package that does not pass was called a deal.`);
    const refusers = refusersOf(game, deal);
    passing += 1;
    unanimous += Number(refusers.length === 0);
    below += refusers.filter((party) => outcome.accepted.includes(party.name)).length;
  }
  console.log(`| ${name} | ${share(passing, seeds)} | ${share(unanimous, seeds)} | ${below} | ${most} |`);
}

console.log("| Game | Passing deal | Unanimous | Signed below threshold | Most turns |\n|---|---|---|---|---|");
const games = Object.entries(published);
for (const [name, { parties }] of games) await report(name, () => parties);
const inTurn = (all: readonly Game[], seed: number): Game => all[seed % all.length] ?? [];
const sheets = games.map(([, { parties }]) => parties);
await report("New games, options on a scale", (seed) => invented(seeded(seed, "scaled"), true));
await report("New games, options on no scale", (seed) => invented(seeded(seed, "unscaled"), false));
const hopeless = sheets.map(impossible);
await report("Thresholds raised until no deal exists", (seed) => inTurn(hopeless, seed));
