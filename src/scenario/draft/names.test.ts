import { describe, expect, it } from "vitest";
import { grouped, nameFrom } from "./names.js";

const namesOf = (names: readonly string[], text = ""): string[] =>
  grouped(
    names.map((name) => ({ name })),
    text,
  ).map(({ name }) => name);

describe("nameFrom", () => {
  it.each([
    ["the tenants.", "Tenants"],
    ['"Lena Park"', "Lena Park"],
    ["The Port Authority (PA)", "Port Authority"],
    ["La Paz", "La Paz"],
    ["eBay", "eBay"],
    ["…", null],
    ["a".repeat(61), null],
  ])("reads %j as %j", (mention, name) => {
    expect(nameFrom(mention)).toBe(name);
  });
});

describe("grouped", () => {
  it.each([
    [["Osei", "Dr. Amara Osei", "Amara"], "", "Dr. Amara Osei"],
    [["Royal Union of Nurses", "RUN"], "", "Royal Union of Nurses"],
    [["Treasurer", "Ann Lee"], "Ann Lee, our treasurer, objects.", "Ann Lee"],
    [["Ann Lee", "Treasurer"], "Our treasurer, Ann Lee, objects.", "Ann Lee"],
    [["Ann Lee", "Treasurer"], "Ann Lee (treasurer) objects.", "Ann Lee"],
    [["O’Brien", "o'brien"], "", "O’Brien"],
  ])("makes one party of %j", (names, text, name) => {
    expect(namesOf(names, text)).toEqual([name]);
  });

  it.each([
    [["Mr Lee", "Mrs Lee"], ""],
    [["Ann Lee", "Bo Lee"], ""],
    [["Nurses", "Head of nurses"], ""],
    [["Ann Lee", "Treasurer"], "Ann Lee, the treasurer, and the chair object."],
  ])("keeps %j apart", (names, text) => {
    expect(namesOf(names, text)).toEqual(names);
  });
});
