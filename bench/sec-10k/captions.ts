// Gives the lines of six annual reports captions that no rule lists, and counts those that the model places.
//   npx tsx bench/sec-10k/captions.ts DATA [--model NAME] [--most N]
// Resumable, a filing at a time. Only counts are kept, and none of the data.
import type { Company } from "../../src/protocols/cross-check/accounts/schema.js";
import { measure, share } from "../resumable.js";
import { figureOf, filings, marks, play, withLine } from "./filings.js";
import { REWORDINGS } from "./plants.js";

const trials = await measure("sec-10k", filings, async ({ id, items, company }, setup) => {
  const { figures } = await play(company);
  const lines = items.flatMap((item) => figureOf(figures, item) ?? []);
  const reworded = { rules: "", model: "", reviewed: "" };
  const changeable = items.filter(({ metric }) => metric in REWORDINGS);
  for (const set of [0, 1, 2]) {
    const own = { ...company, papers: company.papers.filter((paper) => paper.file.includes(`/${id}/`)) };
    const changed = lines.reduce<Company>(
      (each, at) => withLine(each, at, (cells) => cells.with(0, REWORDINGS[at.measure]?.[set] ?? cells[0] ?? "")),
      own,
    );
    const [rules, model] = [await play(changed), await play(changed, setup)];
    reworded.rules += marks(changed, rules.read, changeable);
    reworded.model += marks(changed, model.read, changeable);
    reworded.reviewed += marks(changed, model.figures, changeable);
  }

  return { reworded };
});

for (const arm of ["rules", "model", "reviewed"] as const) {
  const values = trials.flatMap(({ reworded }) => [...reworded[arm]]);
  share(`Reworded captions, ${arm}: right`, values, (mark) => mark === "R");
  share("  wrong", values, (mark) => mark === "W");
}
