// Does validate tell two models apart, and not the halves of one? On the published teams of Lamparth et al. (arXiv 2403.03407).
//   npx tsx bench/validate.ts DATA
import { buildTableSamples } from "../src/app/validate/samples.js";
import { validate } from "../src/app/validate/validate.js";
import { seeded, shuffled } from "../src/core/random.js";
import { readTable } from "../src/documents/table.js";
import { filterRows } from "../src/lab/validate/columns.js";
import { compare } from "../src/lab/validate/compare.js";
import { dataFile } from "./data.js";
import { share } from "./resumable.js";

const SPLITS = 200;

const file = dataFile("wargame", "model_teams.csv");
const map = { "m1_*": "", "m2_*": "" };
const [older, newer] = [{ model: "gpt-3.5-turbo-16k" }, { model: "gpt-4-1106-preview" }];
console.log(
  (await validate(file, file, { map, whereSimulated: older, where: newer, synthetic: true })).summary.join("\n"),
);

for (const where of [older, newer]) {
  const table = filterRows(await readTable(file), where);
  const { topics, real } = buildTableSamples(table, table, { map });
  const splits = Array.from({ length: SPLITS }, (_, seed) => shuffled(seeded(seed, "split"), real));
  share(
    `Halves of ${where.model} called different`,
    splits,
    (rows) => compare(topics, rows.slice(0, rows.length / 2), rows.slice(rows.length / 2))?.different === true,
  );
}
