import { expect, test } from "vitest";
import { applyBrief, newMind } from "./mind.js";
import { DEFAULT_TRAITS, resolveTraits, traitsSchema } from "./traits.js";

const written = (traits) => resolveTraits({ traits: traitsSchema.parse(traits) });

test("an actor's own numbers go over its preset's, and those over the defaults", () => {
  expect(written("hardliner").patience).toBeGreaterThan(written("dealmaker").patience);
  expect(written({ preset: "hardliner", risk: 0 })).toEqual({ ...written("hardliner"), risk: 0 });
  expect(written({ risk: 0 })).toEqual({ ...DEFAULT_TRAITS, risk: 0 });
});

test("with traits off, an actor has the default temperament, through a change of card too", () => {
  const actor = { name: "Port", stance: "Rebuild.", traits: "hardliner" };
  expect(applyBrief(newMind(actor, ["traits"]), actor).traits).toEqual(DEFAULT_TRAITS);
});
