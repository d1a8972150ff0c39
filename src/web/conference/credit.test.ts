import { expect, it } from "vitest";
import { listAssumptions } from "../../protocols/conference/lens/assumptions.js";
import { creditTyping } from "../editor/reading.js";
import { edited, findView, played } from "./editing.fixture.js";
import { removeOption, renameActor, rewordOption } from "./edits.js";

const DRAFTED = `title: The well
situation: It runs dry.
topics:
  - id: bore
    question: Who pays?
    options: { equal: Equal shares, use: Shares by use, none: Nobody }
    derived: [options]
actors:
  - name: Orchard
    stance: We need water.
    scores:
      # Guessed.
      bore: { equal: 10, use: 0, none: 1 }
    weights: { bore: [0.5, 2] }
    # Ask Ann about this.
    # Guessed from the brief: “little”
    walkAway: [2, 4]
    concerns: [{ topic: bore, for: equal, text: We cannot borrow. }]
    derived: [scores, concerns]
    doubtful: [scores]
  - { name: Homes, stance: Users pay. }
grounds:
  - { actor: Orchard, part: scores, topic: bore, claim: It has 10 points at stake., mark: guessed }
  - { actor: Orchard, part: walkAway, claim: It needs 2 to 4., mark: guessed }
`;

/** The parts that a report or a brief would put down to a model. */
function listCredited(text: string): string[] {
  const scenario = played(text);
  const derived = listAssumptions(scenario).flatMap(({ part, origin }) => (origin === "derived" ? part : []));
  return [...derived, ...(scenario.grounds ?? []).map(({ part }) => `${part} guessed`)];
}

it("a part that the user rewrites is theirs, and no other part is", () => {
  expect(listCredited(DRAFTED)).toEqual(["options", "scores", "concern", "scores guessed", "walkAway guessed"]);
  const scored = edited(DRAFTED, ({ actors }) => Object.assign(actors[0].scores.bore, { equal: 50 }));
  expect(listCredited(scored)).toEqual(["options", "concern", "walkAway guessed"]);
  expect(played(scored).actors[0].weights?.bore).toBeUndefined();
  expect(scored).not.toMatch(/# Guessed\.|doubtful/);

  const rest = edited(
    scored,
    ({ actors }) => Object.assign(actors[0], { walkAway: 30 }),
    ({ actors }) => Object.assign(actors[0].concerns[0], { text: "The bank said no." }),
    (copy) => rewordOption(copy, 0, "use", "By the litre"),
  );
  expect(listCredited(rest)).toEqual([]);
  expect(rest.match(/# .*/g)).toEqual(["# Ask Ann about this."]);
});

it("a renaming or a removal does not make a guessed card the user's", () => {
  const next = edited(
    DRAFTED,
    (copy) => renameActor(copy, 0, "Growers"),
    (copy) => rewordOption(copy, 0, "equal", "The same for all"),
    (copy) => removeOption(copy, 0, "none"),
  );
  expect(listCredited(next)).toEqual(listCredited(DRAFTED).slice(1));
});

it("a comment on a red line stays when the line is only written another way", () => {
  const text = `${DRAFTED.replace(/options: .*/, "range: { from: 1, to: 3 }").split("    scores:")[0]}    redLines:
      # From the brief: “never one”
      bore: ["1"]
`;
  const retitled = edited(text, (copy) => Object.assign(copy, { title: "Another" }));
  expect(retitled).toMatch(/# From the brief: “never one”\s+bore:\s+below: 2\n/);
  expect(edited(retitled, ({ actors }) => Object.assign(actors[0].redLines.bore, { below: 3 }))).not.toContain("#");
});

it("a rewrite in the text is credited as one in the forms is", () => {
  const typed = DRAFTED.replace("equal: 10", "equal: 50");
  expect(listCredited(creditTyping(DRAFTED, typed, findView))).toEqual(["options", "concern", "walkAway guessed"]);
  const retitled = DRAFTED.replace("The well", "A   well");
  expect(creditTyping(DRAFTED, retitled, findView)).toBe(retitled);
});
