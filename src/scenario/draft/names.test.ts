import { describe, expect, it } from "vitest";
import { groupByParty, readName, restoreQualifiers, separateNamesakes } from "./names.js";

const listNames = (names: readonly string[], text = ""): string[] =>
  groupByParty(
    names.map((name) => ({ name, isPerson: /Lee|Jordan/.test(name) })),
    text,
  ).map(({ name }) => name);

describe("nameFrom", () => {
  it.each([
    ["the tenants.", "Tenants"],
    ['"Lena Park"', "Lena Park"],
    ["The nurses (night shift)", "Nurses (night shift)"],
    ["La Paz", "La Paz"],
    ["eBay", "eBay"],
    ["…", null],
    ["a".repeat(81), null],
  ])("reads %j as %j", (mention, name) => {
    expect(readName(mention)).toBe(name);
  });
});

it("keeps the qualifier that the model gave, when the clause names both parties", () => {
  expect(restoreQualifiers("Nurses (night)", "To nurses (day), nurses (night) seem idle.")).toBe("Nurses (night)");
});

it.each([
  ["Ohio", "But Ohio fears it."],
  ["Ohio", "Apparently Ohio fears it."],
  ["Ohio", "On Monday Ohio spoke."],
  ["Ann Lee", "Treasurer Ann Lee fears it."],
])("makes no second %s of %j", (name, naming) => {
  const mentions = [`${name} wants a toll.`, naming].map((each) => ({ name, naming: each }));
  expect(separateNamesakes(mentions)).toEqual(mentions);
});

describe("groupByParty", () => {
  it.each([
    [["Osei", "Dr. Amara Osei", "Amara"], "", "Dr. Amara Osei"],
    [["Royal Union of Nurses", "RUN"], "", "Royal Union of Nurses"],
    [["Treasurer", "Ann Lee"], "Ann Lee, our treasurer, objects.", "Ann Lee"],
    [["Ann Lee", "Treasurer"], "Our treasurer, Ann Lee, objects.", "Ann Lee"],
    [["Ann Lee", "Treasurer"], "Ann Lee (treasurer) objects.", "Ann Lee"],
    [["Ann Lee", "Lee"], "", "Ann Lee"],
    [["Port Authority (PA)", "Port Authority", "PA"], "", "Port Authority"],
    [["Our lawyers", "Lawyers"], "", "Lawyers"],
    [["O’Brien", "o'brien"], "", "O’Brien"],
  ])("makes one party of %j", (names, text, name) => {
    expect(listNames(names, text)).toEqual([name]);
  });

  it.each([
    [["Mr Lee", "Mrs Lee"], ""],
    [["Ann Lee", "Bo Lee"], ""],
    [["Virginia", "West Virginia", "Ohio"], ""],
    [["Kansas City", "Kansas"], ""],
    [["Ford", "Ford Foundation"], ""],
    [["Ann Lee", "Mary Ann Lee"], ""],
    [["Jordan", "Michael Jordan"], "Jordan and Michael Jordan object."],
    [["United Steelworkers", "US"], "The US and the United Steelworkers object."],
    [["Nurses (day shift)", "Nurses (night shift)"], ""],
    [["Nurses", "Nurses (agency)"], ""],
    [["居民（东区）", "居民（西区）"], ""],
    [["Our lawyers", "Their lawyers"], ""],
    [["Ann Lee", "Union"], "Ann Lee, the union, the council and the school object."],
    [["Nurses", "Head of nurses"], ""],
    [["Ann Lee", "Treasurer"], "Ann Lee, the treasurer, and the chair object."],
  ])("keeps %j apart", (names, text) => {
    expect(listNames(names, text)).toEqual(names);
  });
});
