import { Document, isMap, isScalar, isSeq, type Scalar, visit } from "yaml";
import { privateName, SHARING_NOTICES } from "../../../core/sharing.js";
import { getEnds } from "../rules/briefs.js";
import type { ConferenceScenario, InjectedChange } from "../schema.js";
import { publicScenario } from "./public-scenario.js";

const SCENARIO_FILE = "scenario.yaml";

const HEADING = ` A model filled in the parts listed under "derived". Check first those marked as doubtful.
 Correct what is wrong, take it off the "doubtful" list, and run this file.`;

const DRAFTED = ` ${SHARING_NOTICES.private}
 A draft. Each part is marked as taken from a passage, or as guessed by a model; "grounds" lists them all.
 Correct what is wrong, and run this file. To fix a guess, give one "walkAway", or take a topic out of "weights".`;

const ADVICE: ReadonlyMap<string, string> = new Map([
  ["options", "the model's options could not all be used"],
  ["positions", "the card does not clearly settle this"],
  ["scores", "these rest on guesses; keep each position its topic's best score"],
  ["concerns", "some are missing, or argue for a guessed position"],
]);

/** A file for the user to correct, with a comment on each doubtful part. It reads back as the same scenario. */
export function scenarioToYaml(
  scenario: ConferenceScenario,
  remarks: readonly { readonly path: readonly (string | number)[]; readonly text: string }[] = [],
): string {
  const document = new Document(asAuthored(scenario), { aliasDuplicateObjects: false });
  if ([...scenario.topics, ...scenario.actors].some(({ derived }) => derived?.length)) document.commentBefore = HEADING;
  visit(document, {
    Pair(_, { key, value }, ancestors) {
      const short = isSeq(value) && isScalar(key) && ["derived", "doubtful", "to"].includes(String(key.value));
      const numbers =
        isMap(value) && value.items.every((item) => isScalar(item.value) && typeof item.value.value === "number");
      const ends = isSeq(value) && value.items.every((item) => isScalar(item) && typeof item.value === "number");
      if (short || numbers || ends) value.flow = true;
      // A blank line sets each of the long lists apart.
      if (isScalar(key) && ancestors.length === 2 && isSeq(value)) key.spaceBefore = true;
    },
  });
  for (const list of ["topics", "actors"] as const) {
    for (const [index, { doubtful = [] }] of scenario[list].entries()) {
      for (const part of doubtful) addComment(document, [list, index], part);
    }
  }
  if (remarks.length > 0) document.commentBefore = DRAFTED;
  for (const { path, text } of remarks) {
    const key = findKey(document, path.slice(0, -1), String(path.at(-1)));
    // A line break would end the comment, and what follows it would be read as keys.
    if (key) key.commentBefore = ` ${text.replace(/[\s\p{Cc}]+/gu, " ")}`;
  }
  return document.toString({ lineWidth: 120 });
}

/** The complete scenario under a warning, and the part of it that the room is told. */
export function scenarioFiles(scenario: ConferenceScenario): { name: string; content: string; editable: true }[] {
  const whole = privateName(SCENARIO_FILE);
  const partial = `# ${SHARING_NOTICES.shareable}\n# It has no scores, limits, concerns, secrets or news. To play the same cast again, run the private copy.`;
  return [
    { name: SCENARIO_FILE, content: `${partial}\n${scenarioToYaml(publicScenario(scenario))}`, editable: true },
    { name: whole, content: `# ${SHARING_NOTICES.private}\n${scenarioToYaml(scenario)}`, editable: true },
  ];
}

/** Undoes what reading did to ranges, drawn limits and direct talks. */
export function asAuthored(scenario: ConferenceScenario): object {
  const withEnds = (mandate: InjectedChange): object => ({
    ...mandate,
    walkAway: getEnds(mandate) ?? mandate.walkAway,
    walkAwaySpread: undefined,
  });
  return {
    ...scenario,
    chair: scenario.chair.absent ? false : scenario.chair,
    topics: scenario.topics.map((topic) => (topic.range ? { ...topic, options: undefined } : topic)),
    actors: scenario.actors.map(withEnds),
    injects: scenario.injects.map(({ set, ...inject }) => ({
      ...inject,
      set: set && Object.fromEntries(Object.entries(set).map(([name, change]) => [name, withEnds(change)])),
    })),
  };
}

/** `part` is a key, such as `scores`, or a key and a topic, such as `positions.rent`. */
function addComment(document: Document, owner: readonly (string | number)[], part: string): void {
  const [name = "", ...rest] = part.split(".");
  const [path, wanted] = rest.length > 0 ? [[...owner, name], rest.join(".")] : [owner, name];
  const key = findKey(document, path, wanted);
  if (key) key.commentBefore = ` Doubtful: ${ADVICE.get(name) ?? "check this"}.`;
}

function findKey(document: Document, path: readonly (string | number)[], wanted: string): Scalar | undefined {
  const map = document.getIn(path, true);
  const key = isMap(map) ? map.items.find(({ key }) => isScalar(key) && key.value === wanted)?.key : undefined;
  return isScalar(key) ? key : undefined;
}
