import type { Package } from "../moves/move.js";
import type { Room } from "../rules/room.js";

/** Once whole packages are on the table, an actor stands where it last said that it would sign. */
export function listStands({ said, answers, votes, draft }: Room): Map<string, Package> {
  const stands = new Map(said);
  for (const { actor, accepts, package: tabled, instead } of answers) {
    const signable = accepts ? tabled : instead;
    if (signable) stands.set(actor, signable);
  }
  for (const [actor, accepts] of votes) if (accepts && draft) stands.set(actor, draft);
  return stands;
}
