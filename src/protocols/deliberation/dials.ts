import { DissensusError } from "../../core/errors.js";
import type { Dial, Team } from "../../core/lens.js";
import {
  CHALLENGER,
  type DeliberationScenario,
  deliberationSchema,
  MOST_ROLES,
  SPLITS,
  SYNTHESISER,
  TALKS,
} from "./scenario.js";

type Key = "size" | "talk" | "memory" | "rounds" | "split";

/** Sets one key of the scenario, to what its author could have written there. */
function buildDial(
  key: Key,
  levels: readonly string[],
  allowed: string,
  along: (scenario: DeliberationScenario) => object = () => ({}),
): Dial<DeliberationScenario> {
  return {
    levels,
    set(scenario, level) {
      const { data, success } = deliberationSchema.shape[key].safeParse(/^\d+$/.test(level) ? Number(level) : level);
      if (success) return { ...scenario, ...along(scenario), [key]: data };
      throw new DissensusError(
        "input.usage",
        `A deliberation's ${key} cannot be "${level}".`,
        `Give --levels ${allowed}.`,
      );
    },
  };
}

function requireDocuments({ documents }: DeliberationScenario): object {
  if (documents.length > 0) return {};
  throw new DissensusError("input.usage", "There are no documents to split.", "Add documents, or vary something else.");
}

export const deliberationTeam: Team<DeliberationScenario> = {
  dials: {
    size: buildDial("size", ["2", "3", "4", "6"], `from 1 to ${MOST_ROLES}`),
    talk: buildDial("talk", TALKS, `among ${TALKS.join(", ")}`),
    // Roles that hear nobody have nothing to remember.
    memory: buildDial("memory", ["0", "1", "2"], `from 0 to ${MOST_ROLES - 1}`, ({ talk = "none" }) => ({
      talk: talk === "none" ? "all" : talk,
    })),
    challenges: buildDial("rounds", ["0", "1", "2", "3"], "from 0 to 3"),
    split: buildDial("split", SPLITS, `among ${SPLITS.join(", ")}`, requireDocuments),
  },
  alone: (scenario) => ({ ...scenario, size: 1, rounds: 0, roles: [{ name: "Adviser" }] }),
  seats: ({ roles, size, rounds }) => [
    ...roles.slice(0, size).map(({ name }) => name),
    ...(rounds > 0 ? [CHALLENGER] : []),
    SYNTHESISER,
  ],
  admit({ answer }) {
    if (answer !== undefined) return;
    const message = "A deliberation has a score only for a question of yes or no whose answer is known.";
    throw new DissensusError("input.unscored", message, "Ask such a question, and add `answer: yes` or `answer: no`.");
  },
};
