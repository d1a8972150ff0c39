import { DissensusError } from "../../core/errors.js";
import { type Candidate, type Reason, readCandidate } from "../../lab/distil/candidates.js";
import { describeData } from "../../lab/distil/card.js";
import { buildCurriculum, type Curriculum } from "../../lab/distil/curriculum.js";
import { findCredentials } from "../../sandbox/credentials.js";
import { chooseRuns, getLens, getSource } from "../export/sources.js";
import { withStore } from "../store.js";

/** Fewer teach a model the examples themselves, and not how to debate. */
const FEWEST_EXAMPLES = 20;

function holdsCredential(text: string): boolean {
  return findCredentials(text).length > 0;
}

/** Reads the runs one at a time. Throws if they give too little to train on. */
export async function chooseExamples(ids: readonly string[], holdOut: readonly string[]): Promise<Curriculum> {
  const curriculum = await withStore(async (store) => {
    const readings: (Candidate | Reason)[] = [];
    for (const each of await chooseRuns(store, [...ids, ...holdOut]))
      readings.push(readCandidate(await getSource(store, each), await getLens(each.run.protocol), holdsCredential));
    const named = await chooseRuns(store, holdOut);
    return buildCurriculum(readings, new Set(named.map(({ run }) => run.id)));
  });
  if (holdOut.length > 0 && curriculum.test.length === 0) {
    throw new DissensusError(
      "input.hold-out",
      "None of the runs that --hold-out names can test a student.",
      "Name finished deliberations that had no documents.",
    );
  }
  if (curriculum.train.length >= FEWEST_EXAMPLES) return curriculum;
  throw new DissensusError(
    "input.examples",
    [`There are too few examples: training needs at least ${FEWEST_EXAMPLES}.`, ...describeData(curriculum)].join("\n"),
    "Have a capable model deliberate on more questions, and name those runs too.",
  );
}
