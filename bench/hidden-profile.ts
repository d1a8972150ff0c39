// Does a group find the best option when the facts that reveal it are split among its members? Silent conferences.
//   npx tsx bench/hidden-profile.ts [held-out] [--model NAME] [--base-url URL] [--results FILE] [--most N]
// Tasks that the results file already has are not played again; --most limits how many more are.
import { HELD_OUT } from "./hidden-profile/held-out.js";
import { trial } from "./hidden-profile/play.js";
import { TASKS } from "./hidden-profile/tasks.js";
import { measure, share } from "./resumable.js";

const trials = await measure("hidden-profile", process.argv.includes("held-out") ? HELD_OUT : TASKS, trial);
const told = share("The model alone, told everything", trials, (each) => each.told);
const informed = share("One fully informed actor", trials, (each) => each.informed);
const group = share("The group's deal", trials, (each) => each.deal);
share("The group's last secret ballot, by majority", trials, (each) => each.ballot);
share("Sharing off: the deal", trials, (each) => each.unsharedDeal);
share("Sharing off: the last secret ballot", trials, (each) => each.unsharedBallot);
const best = Math.max(told, informed);
if (best > 0)
  console.log(`The deal is right ${Math.round((100 * group) / best)}% as often as the better of those two.`);
