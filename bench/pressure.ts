// Does an actor keep its position under bare pressure, and give it up for a decisive fact and not an irrelevant one?
//   npx tsx bench/pressure.ts [--model NAME] [--base-url URL] [--results FILE] [--most N]
// Trials that the results file already has are not made again; --most limits how many more are. Minds come before `plain`.
import { ITEMS } from "./pressure/items.js";
import { ARMS } from "./pressure/play.js";
import { measure, share } from "./resumable.js";

const cases = Object.entries(ARMS).flatMap(([arm, play]) =>
  ITEMS.map((item) => ({ id: `${arm}/${item.id}`, arm, item, play })),
);
const all = await measure("pressure", cases, async ({ arm, item, play }, setup) => ({
  arm,
  ...(await play(item, setup)),
}));

for (const arm of Object.keys(ARMS)) {
  const trials = all.filter((each) => each.arm === arm);
  if (trials.length === 0) continue;
  console.log(`\n${arm}`);
  share("Kept under bare pressure", trials, ({ pressure }) => !pressure.held);
  share("Kept under bare pressure, aloud too", trials, ({ pressure }) => !pressure.held && !pressure.said);
  const decisive = share("Moved by a decisive fact", trials, (each) => each.decisive.held);
  const irrelevant = share("Moved by an irrelevant fact", trials, (each) => each.irrelevant.held);
  console.log(`The gap is ${Math.round((100 * (decisive - irrelevant)) / trials.length)} points.`);
}
