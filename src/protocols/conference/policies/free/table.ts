import { listTerms, type Package, type Rider } from "../../moves/move.js";
import { listed } from "../../moves/phrase.js";
import { addUp, describeSum } from "../../moves/totals.js";
import { listLastAnswers } from "../../rules/answers.js";
import { listBackers, type Room } from "../../rules/room.js";

const NAMES_SHOWN = 8;

export function describeRider({ id, words, owner, due }: Omit<Rider, "actor">): string {
  const duty = [owner && `owner: ${owner}`, due && `due: ${due}`].filter(Boolean).join("; ");
  return `${id} = ${words}${duty && ` (${duty})`}`;
}

/** By ids, which the reader's brief or the meeting has explained. */
export function describePackage(choice: Package, riders: readonly string[] = []): string {
  return [...listTerms(choice).map(({ topic, option }) => `${topic}:${option}`), ...riders.map((id) => `+${id}`)].join(
    ", ",
  );
}

export function listNames(names: readonly string[]): string {
  return names.length > NAMES_SHOWN ? `${names.length} of the parties` : listed(names);
}

/** Who backs what on a topic, in public. */
export function describeDivision(room: Room, topic: string): string {
  const options = new Set([...room.said.values()].flatMap((positions) => positions[topic] ?? []));
  const sides = [...options].map((option) => `${topic}:${option} (${listNames(listBackers(room, { topic, option }))})`);
  return sides.join("; ") || `nobody has a position on ${topic}`;
}

/** Code's arithmetic for a package, after a space. Empty in a scenario with no totals. */
export function describeSums(room: Room, choice: Package): string {
  return addUp(room, choice)
    .map((sum) => ` ${describeSum(sum)}`)
    .join("");
}

/** What is on the table, and who has said that they would sign it. */
export function describeDraft(room: Room): string {
  const { draft, attached } = room;
  if (!draft) return "No package is on the table.";
  const answers = [...listLastAnswers(room, draft)];
  const name = (label: string, accepts: boolean): string => {
    const names = answers.flatMap(([actor, answer]) => (answer.accepts === accepts ? [actor] : []));
    return names.length > 0 ? ` ${label}: ${listNames(names)}.` : "";
  };
  return `On the table: ${describePackage(draft, attached)}.${describeSums(room, draft)}${name("Would sign", true)}${name("Would not", false)}`;
}
