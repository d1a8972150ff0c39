import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BARE } from "../../scenario/harbour.fixture.js";
import { bundledText } from "../../scenario/read.js";
import { edited, played, SHORTHAND, shown } from "./editing.fixture.js";
import {
  addActor,
  addOption,
  addTopic,
  changeChair,
  removeConcern,
  removeOption,
  removeTopic,
  renameActor,
  rewordOption,
  rewordQuestion,
} from "./edits.js";
import { BLANK, type EditedScenario } from "./scenario.js";

type Edit = (copy: EditedScenario) => unknown;

const listComments = (text: string): string[] => text.match(/# .*/g) ?? [];
const findOption = ({ topics }: EditedScenario, at: number, index: number) =>
  Object.keys(topics[at].options ?? {})[index];
const reword =
  (at: number, index: number, words: string): Edit =>
  (copy) =>
    rewordOption(copy, at, findOption(copy, at, index), words);
const retitle: Edit = (copy) => Object.assign(copy, { title: "Another" });

describe.each(["summit", "supplier", "cartons", "red-team", "salary"])("%s", (name) => {
  it("changes by one line when one field does, and is otherwise played as it was", async () => {
    const text = await bundledText(name);
    const next = edited(text, retitle);
    expect(played(next)).toMatchObject({ ...played(text), title: "Another" });
    expect(next).toBe(text.replace(/^title: .*/m, "title: Another"));
  });

  it("has any actor, topic or option renamed or removed wherever it is named", async () => {
    const scenario = shown(await bundledText(name));
    function play(edit: Edit) {
      const copy = structuredClone(scenario);
      edit(copy);
      return played(JSON.stringify(copy));
    }
    for (const [at, { name, stance }] of scenario.actors.entries()) {
      const renamed = play((copy) => renameActor(copy, at, "Newcomer"));
      expect(renamed.actors[at]).toMatchObject({ name: "Newcomer", stance });
      expect(JSON.stringify(renamed)).not.toContain(JSON.stringify(name));
      if (scenario.actors.length > 2)
        expect(play((copy) => renameActor(copy, at, null)).actors).toHaveLength(scenario.actors.length - 1);
    }
    for (const [at, { options = {} }] of scenario.topics.entries()) {
      expect(play((copy) => rewordQuestion(copy, at, "Quo vadis?")).topics[at].id).toBe("quo-vadis");
      expect(play((copy) => removeTopic(copy, at)).topics).toHaveLength(scenario.topics.length - 1);
      const ids = Object.keys(options);
      if (ids.length < 3) continue;
      expect(Object.keys(play(reword(at, 1, "New words")).topics[at].options)).toEqual(ids.with(1, "new-words"));
      expect(Object.keys(play((copy) => removeOption(copy, at, ids[1])).topics[at].options)).toEqual(
        ids.toSpliced(1, 1),
      );
    }
  });
});

describe("a file in shorthand", () => {
  it("is left as it is by a look at the forms", () => {
    expect(edited(SHORTHAND, () => {})).toBe(SHORTHAND);
  });

  it.each([undefined, "calm", "other"])(
    "keeps its comments and its meaning through an edit (variant %s)",
    (variant) => {
      const next = edited(SHORTHAND, retitle);
      expect(listComments(next)).toEqual(listComments(SHORTHAND));
      expect(shown(SHORTHAND).title).toBe("1.10");
      expect(played(next, variant)).toEqual({ ...played(SHORTHAND, variant), title: "Another" });
    },
  );

  it("may have bare questions", () => {
    expect(played(edited(BARE, retitle))).toEqual({ ...played(BARE), title: "Another" });
  });

  it("loses an option's old words everywhere once it is reworded, letter by letter", () => {
    const typed = [..."A decade"].map((_, at) => reword(0, 2, "A decade".slice(0, at + 1)));
    const next = edited(SHORTHAND, reword(0, 2, ""), ...typed);
    expect(next).not.toMatch(/ten.years/i);
    expect(next).toContain("a-decade: A decade # Long.");
    expect(JSON.stringify(played(next))).toBe(
      JSON.stringify(played(edited(SHORTHAND, retitle, (copy) => Object.assign(copy, { title: "1.10" }))))
        .replaceAll("ten-years", "a-decade")
        .replace("Ten years", "A decade"),
    );
  });

  it("keeps an option in its place while a number is typed in it", () => {
    const listWords = (text: string) => Object.values(shown(text).topics[2].options ?? {});
    expect(listWords(SHORTHAND)).toEqual(["5", "10", "Port"]);
    expect(listWords(edited(SHORTHAND, reword(2, 0, "5x"), reword(2, 2, "7")))).toEqual(["5x", "10", "7"]);
  });

  it("loses only the comments of what is removed", () => {
    const lost = (edit: Edit) => listComments(SHORTHAND).filter((each) => !edited(SHORTHAND, edit).includes(each));
    expect(lost((copy) => removeOption(copy, 0, "two-years"))).toEqual(["# Short."]);
    expect(lost((copy) => removeConcern(copy, 0, 0))).toEqual([]);
    expect(lost((copy) => renameActor(copy, 1, null))).toEqual(["# Before the second actor."]);
  });

  it("has its chair's name and style back when the chair is", () => {
    const set =
      (changes: object): Edit =>
      (copy) =>
        changeChair(copy, changes);
    const without = edited(SHORTHAND, set({ style: "Dry." }), set({ absent: true }));
    expect(played(without).chair).toEqual({ name: "The record", absent: true });
    expect(played(edited(without, set({ absent: undefined }))).chair).toEqual({ name: "Mediator", style: "Dry." });
  });
});

it("any edits, of any words, read back from the text as they were made, however unfinished it is", () => {
  const odd = [
    "",
    " ",
    "null",
    "1.10",
    "007",
    "a: b",
    "# c",
    "- d",
    "*e",
    "<<",
    "---",
    "x\n\n y ",
    "{f, g}",
    "constructor",
    "十年",
  ];
  const words = fc.oneof(fc.constantFrom(...odd, "long words ".repeat(30)), fc.string());
  const edit = fc.tuple(fc.nat(8), fc.nat(), fc.nat(), words).map(
    ([kind, one, other, text]): Edit =>
      (copy) => {
        const [actor, at] = [one % copy.actors.length, one % copy.topics.length];
        const option = findOption(copy, at, other % 3);
        [
          () => addActor(copy),
          () => addTopic(copy),
          () => copy.topics[at].range ?? addOption(copy, at),
          () => rewordQuestion(copy, at, text),
          () => option && rewordOption(copy, at, option, text),
          () => option && removeOption(copy, at, option),
          () => copy.topics.length > 1 && removeTopic(copy, at),
          () => Object.assign(copy.actors[actor], { stance: text, secrets: [text] }),
          () => Object.assign(copy, { situation: text }),
        ][kind]();
      },
  );
  const start = fc.constantFrom(
    BLANK,
    SHORTHAND,
    JSON.stringify(shown(BLANK), null, 4),
    BLANK.replaceAll("\n", "\r\n"),
  );
  const property = fc.property(start, fc.array(edit, { maxLength: 5 }), (first, edits) => {
    let text = first;
    for (const each of edits) {
      const wanted = shown(text);
      each(wanted);
      text = edited(text, each);
      expect(shown(text)).toEqual(wanted);
    }
    if (first === SHORTHAND) expect(text).toMatch(/^# At the top\..*# After a value\..*# At the end\.\n$/s);
  });
  fc.assert(property, { seed: 24, numRuns: 40 });
});

it.each(["title: [a", "actors: [{ stance: { a: b } }]", "topics: [{ question: A, b }]", "a: &a [*a]", "just words"])(
  "no form is drawn for %j",
  (text) => expect(shown(text)).toBeUndefined(),
);
