import { expect, it } from "vitest";
import { mergeContents, mergeTexts } from "./merge.js";

it("a secret that is added to an actor whom another tab removes never passes to the actor above", () => {
  const base = "- name: Ann\n  secrets:\n    - Hers.\n- name: Bo\n  secrets:\n    - His.\n";
  const [removed, added] = [base.slice(0, base.indexOf("- name: Bo")), `${base}    - Also his.\n`];
  expect(mergeTexts(base, removed, added)).toEqual({ text: removed, hasClash: true });
  expect(mergeTexts(base, added, removed)).toEqual({ text: added, hasClash: true });
});

it("documents that either tab adds or removes are added or removed, and a name is listed once", () => {
  const holding = (...ids: string[]) => ({ text: "", documents: ids.map((id) => ({ id, name: id[0] })) });
  const merged = mergeContents(holding("a1", "b1", "c1"), holding("b1", "c1", "d1"), holding("a1", "c1", "d2", "e1"));
  expect(merged.content).toEqual(holding("c1", "e1", "d1"));
});
