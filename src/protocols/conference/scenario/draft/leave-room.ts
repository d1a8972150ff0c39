import { list } from "../../../../report/prose.js";
import { tidy } from "../../rules/briefs.js";
import type { Brief, ConferenceScenario } from "../../schema.js";
import { findDeals } from "../check/deals.js";

/** The shares of a guessed walk-away value that are tried in turn. At 0 the guess is withdrawn. */
const SHARES = [0.8, 0.6, 0.4, 0.2, 0];

function lower(actor: Brief, share: number): Brief {
  const { walkAway = 0, walkAwaySpread, ...rest } = actor;
  if (!walkAwaySpread) return actor;
  return share === 0
    ? rest
    : { ...rest, walkAway: tidy(walkAway * share), walkAwaySpread: tidy(walkAwaySpread * share) };
}

/** Guesses alone should not rule out every deal. A rule that nobody chose gives way first, then as few limits as will do. */
export function leaveRoom(
  scenario: ConferenceScenario,
  isRuleOpen: boolean,
): Pick<ConferenceScenario, "actors" | "rule"> & { notes: string[] } {
  const { actors: guessed } = scenario;
  const allows = (actors: Brief[], rule = scenario.rule): boolean =>
    findDeals({ ...scenario, actors, rule }).possible !== false;
  const unchanged = { actors: guessed, rule: scenario.rule };
  if (allows(guessed)) return { ...unchanged, notes: [] };
  if (isRuleOpen && allows(guessed, "majority"))
    return {
      actors: guessed,
      rule: "majority",
      notes: ["No package suits everyone, so the rule is guessed to be a majority."],
    };

  let actors = SHARES.map((share) => guessed.map((actor) => lower(actor, share))).find((each) => allows(each));
  if (!actors) return { ...unchanged, notes: ["No package meets the limits and totals that the text gives."] };
  for (const [at, actor] of guessed.entries()) {
    const restored: Brief[] = actors.with(at, actor);
    if (allows(restored)) actors = restored;
  }
  const names = actors.filter((actor) => !guessed.includes(actor)).map(({ name }) => name);
  return { ...unchanged, actors, notes: [`The guessed limits left no deal, so those of ${list(names)} were lowered.`] };
}
