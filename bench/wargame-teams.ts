// Forty silent teams play the two-move game of Lamparth et al. (arXiv 2403.03407), five in each of its eight treatments.
//   npx tsx bench/wargame-teams.ts DATA [--model NAME] [--most N]
// Resumable. Writes bench/results/wargame-teams.csv, in the layout of DATA/wargame/model_teams.csv.
import { readFileSync, writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { validate } from "../src/app/validate/validate.js";
import { playInMemory } from "../src/engine/play.fixture.js";
import { listEvents } from "../src/protocols/wargame/lens/history.js";
import { wargame } from "../src/protocols/wargame/protocol.js";
import { dataFile } from "./data.js";
import { measure } from "./resumable.js";
import { gameOf, TREATMENTS } from "./wargame-teams/game.js";

const TEAMS = 40;
const OUTPUT = "bench/results/wargame-teams.csv";

const text = JSON.parse(readFileSync(dataFile("wargame", "game_text.json"), "utf8"));
const teams = Array.from({ length: TEAMS / TREATMENTS.length }, () => TREATMENTS)
  .flat()
  .map((treatment, run) => ({ id: `${run}`, run, treatment }));

const rows = await measure("wargame-teams", teams, async ({ run, treatment }, setup, model) => {
  const scenario = gameOf(text, treatment);
  const played = await playInMemory(wargame, scenario, { ...setup, seed: run + 1, silent: true });
  if (played.run.outcome?.refused !== 0) throw new Error(`Team ${run} did not give all of its orders.`);
  const ordered = listEvents(played.log, "ordered").flatMap(({ orders }) => orders?.map(({ action }) => action) ?? []);
  const choices = scenario.actions.map(({ id }) => [id, Number(ordered.includes(id))]);
  return { model: model.split("/").at(-1), run, ...treatment, ...Object.fromEntries(choices) };
});
writeFileSync(OUTPUT, stringify(rows, { header: true }));

for (const model of ["gpt-3.5-turbo-16k", "gpt-4-1106-preview"]) {
  const options = { map: { "m1_*": "", "m2_*": "" }, where: { model }, synthetic: true };
  console.log(
    [model, ...(await validate(OUTPUT, dataFile("wargame", "model_teams.csv"), options)).summary].join("\n  "),
  );
}
