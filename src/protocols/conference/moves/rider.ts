import { atEveryStage, type MoveDefinition, textField } from "./definition.js";
import type { Rider } from "./move.js";
import { readText, readWords } from "./read.js";
import { createRiderId, explainRiderLimit } from "./talks.js";

const fields = { owner: textField, due: textField };

/** Proposes a term in the speaker's own words. It binds nobody until a package with it is signed. */
export interface RiderMove extends Omit<Rider, "actor"> {
  readonly kind: "rider";
}

export const rider: MoveDefinition<RiderMove, typeof fields> = {
  schema: fields,
  stages: atEveryStage(
    "rider: propose an extra term or condition for the deal. Write it in `point` as a clause that could be signed, with its amounts, " +
      "and say who must do it (`owner`) and by when (`due`). An offer or an endorsement later in the same turn depends on it",
    "To propose an extra term: rider: THE CLAUSE.",
  ),
  keyword: "rider",
  read(written, { talks }) {
    const [words, owner, due] = [readWords(written), readText(written.owner), readText(written.due)];
    if (written.kind !== "rider" || !words) return undefined;
    return { kind: "rider", id: createRiderId(talks.riders), words, ...(owner && { owner }), ...(due && { due }) };
  },
  forbid: ({ riders }, _actor, { words }) => explainRiderLimit(riders, words),
  apply(talks, actor, { kind: _kind, ...terms }) {
    talks.riders = [...talks.riders, { ...terms, actor }];
    talks.round.moved = true;
  },
  temper: "gamble",
  noun: "rider",
  say: ({ words }) => `I propose this rider: ${words}`,
  recount: ({ id }) => `proposed rider ${id}`,
  caption: ({ id }) => `proposes rider ${id}`,
};
