import type { RequestProblem } from "../api/request.js";
import type { EditedScenario } from "./scenario.js";

/** What the forms call the keys of a file, where that is not the key itself. */
const LABELS = new Map(
  Object.entries({
    ...{ actors: "Cast", add: "Points added", against: "Against", fallback: "Without a deal", for: "For" },
    ...{ from: "From", to: "To", step: "In steps of", round: "Round", rule: "A deal needs" },
    ...{ rounds: "Most rounds on a topic", minRounds: "Fewest rounds on a topic", turns: "Most turns in all" },
    ...{ walkAway: "Walks away below", below: "Red line below", above: "Red line above" },
  }),
);

/** The faults whose own words make sense only beside a file. */
const REWORDED: readonly (readonly [pattern: RegExp, cause: string, fix: string])[] = [
  [
    /^(.*) has a "walkAway" but no "scores".*/,
    "$1 has a limit, but no points to measure it in.",
    "Give the options points, or empty this field.",
  ],
  [
    /^(.*) has an "adjust" but no "scores".*/,
    "$1 has combinations, but no points to add them to.",
    "Give the options points, or remove the combinations.",
  ],
  [
    /^(.*) scores too few values of the range of (.*)/,
    "$1 has points for only one value of $2",
    "Give points to both ends of the range, or to neither.",
  ],
  [/^This "when" names no topic\./, "This combination names no topic.", "Remove it."],
  [/^This concern takes no side\./, "$&", "Choose one."],
  [/^This inject arrives/, "This news arrives", 'Choose an earlier round, or raise "rounds".'],
  [/^"actors" has too few items\./, "There are too few actors.", "Add at least two."],
  [/^"topics" has too few items\./, "There is no topic.", "Add one."],
];

/** Words a fault for the forms: a topic or an option by its words, and a key by its label. */
export function describeFault(problem: RequestProblem, { topics }: EditedScenario): RequestProblem {
  const [list, at, part, key] = problem.path;
  const own = list === "topics" ? topics[Number(at)] : topics.find(({ id }) => problem.path.includes(id));
  const place = list === "topics" && part === "options" ? Object.keys(own?.options ?? {}).indexOf(String(key)) : -1;
  if (place >= 0 && own?.options?.[String(key)]?.trim() === "")
    return { ...problem, cause: `Option ${place + 1} is empty.` };

  // Two topics may have an option of one id, so the fault's own topic comes last, and wins.
  const named = new Map<string, string>([
    ...LABELS,
    ...[...topics, own].flatMap((topic) => Object.entries(topic?.options ?? {})),
    ...topics.map(({ id, question }, index) => [id, question || `Topic ${index + 1}`] as const),
  ]);
  const name = (text: string): string =>
    text.replace(/"([^"]*)"/g, (whole, id) => (named.has(id) ? `“${named.get(id)}”` : whole));
  const [pattern = /^/, cause = "", fix = problem.fix] = REWORDED.find(([each]) => each.test(problem.cause)) ?? [];
  return { ...problem, cause: name(problem.cause.replace(pattern, cause)), fix: name(fix) };
}
