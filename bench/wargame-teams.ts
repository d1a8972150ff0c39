// Teams play the two-move game of Lamparth et al. (arXiv 2403.03407), taking its eight treatments in turn.
//   npx tsx bench/wargame-teams.ts DATA WAY TEAMS [CSV] [--model NAME] [--most N] [--at-once N] [--window N]
// WAY is `drawn` (each team's people are drawn by seed), `alike` (nothing is drawn) or `plain` (a plain prompt).
// Resumable. Once every team has played, it writes CSV in the layout of DATA/wargame/model_teams.csv.
import { writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { sum } from "../src/core/groups.js";
import { playInMemory, type Setup } from "../src/engine/play.fixture.js";
import { listEvents } from "../src/protocols/wargame/lens/history.js";
import { wargame } from "../src/protocols/wargame/protocol.js";
import { measure } from "./resumable.js";
import { buildGame, listMoves, listOrders, TREATMENTS, type Treatment } from "./wargame-teams/game.js";
import { PEOPLE } from "./wargame-teams/people.js";
import { playPlainly } from "./wargame-teams/plain.js";

const [way = "", count = "", csv] = process.argv.slice(3);
if (!["drawn", "alike", "plain"].includes(way) || !/^[1-9]\d*$/.test(count)) {
  throw new Error("After DATA, give drawn, alike or plain, and then the number of teams.");
}

async function play(run: number, treatment: Treatment, setup: Setup): Promise<string[]> {
  if (way === "plain" && setup.model) return playPlainly(setup.model, treatment);
  const scenario = buildGame(treatment, way === "drawn" ? PEOPLE : undefined);
  const played = await playInMemory(wargame, scenario, { ...setup, seed: run + 1, silent: true });
  if (played.run.outcome?.refused !== 0) throw new Error(`Team ${run} did not give all of its orders.`);
  return listEvents(played.log, "ordered").flatMap(({ orders }) => orders?.map(({ action }) => action) ?? []);
}

// A treatment's teams play one after another, since they share most of their prompts.
const teams = TREATMENTS.flatMap((treatment, place) =>
  Array.from({ length: Number(count) }, (_, run) => ({ id: `${way}/${run}`, run, treatment })).filter(
    ({ run }) => run % TREATMENTS.length === place,
  ),
);

const tried = await measure("wargame-teams", teams, async ({ run, treatment }, setup, model) => {
  const ordered = await play(run, treatment, setup);
  const offered = listMoves(treatment).flatMap(({ question }, at) => listOrders(question, at + 1));
  const choices = offered.map(({ id }) => [id, Number(ordered.includes(id))]);
  return { model: model.split(/[/:]/).at(-1), run, ...treatment, ...Object.fromEntries(choices) };
});
const rows = tried.toSorted((a, b) => a.run - b.run);
if (csv && !csv.startsWith("--") && rows.length === teams.length) writeFileSync(csv, stringify(rows, { header: true }));

const actions = Object.keys(rows[0] ?? {}).filter((key) => /^m\d_/.test(key));
const takers = actions.map((id) => sum(rows.map((row) => row[id])));
const pairs = (rows.length * (rows.length - 1)) / 2;
const spread = sum(takers.map((yes) => yes * (rows.length - yes))) / (pairs || 1);
const distinct = new Set(rows.map((row) => actions.map((id) => row[id]).join(""))).size;
console.log(actions.map((id, at) => `${id} ${takers[at]}`).join(", "));
console.log(`${distinct} different sets of orders; two teams differ on ${spread.toFixed(2)} of ${actions.length}.`);
