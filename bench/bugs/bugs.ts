/** A function with one mistake. Replacing `fix[0]` by `fix[1]` mends it. A case is a call and what it must give. */
export interface Bug {
  readonly id: string;
  readonly goal: string;
  readonly code: string;
  readonly fix: readonly [string, string];
  readonly cases: Readonly<Record<string, unknown>>;
}

/** For trying out prompts. They are never counted. */
export const PRACTICE: readonly Bug[] = [
  {
    id: "lastItem",
    goal: "lastItem should give the last item of a list.",
    code: "function lastItem(list) {\n  return list[list.length];\n}",
    fix: ["list.length]", "list.length - 1]"],
    cases: { "lastItem([1, 2, 3])": 3, 'lastItem(["a"])': "a" },
  },
  {
    id: "product",
    goal: "product should multiply all of the numbers.",
    code: "function product(numbers) {\n  let result = 0;\n  for (const n of numbers) result *= n;\n  return result;\n}",
    fix: ["= 0", "= 1"],
    cases: { "product([2, 3])": 6, "product([4, 0])": 0 },
  },
  {
    id: "isWeekend",
    goal: "isWeekend should be true on Saturday and Sunday only.",
    code: 'function isWeekend(day) {\n  return day === "Sat" && day === "Sun";\n}',
    fix: ["&&", "||"],
    cases: { 'isWeekend("Sat")': true, 'isWeekend("Sun")': true, 'isWeekend("Mon")': false },
  },
  {
    id: "countdown",
    goal: "countdown should list the numbers from n down to 0.",
    code: "function countdown(n) {\n  const steps = [];\n  for (let i = n; i > 0; i--) steps.push(i);\n  return steps;\n}",
    fix: ["i > 0", "i >= 0"],
    cases: { "countdown(2)": [2, 1, 0], "countdown(0)": [0] },
  },
  {
    id: "extension",
    goal: "extension should give what follows the last dot of a file name.",
    code: 'function extension(name) {\n  return name.slice(name.indexOf(".") + 1);\n}',
    fix: ["indexOf", "lastIndexOf"],
    cases: { 'extension("a.txt")': "txt", 'extension("a.tar.gz")': "gz" },
  },
  {
    id: "tip",
    goal: "tip should give that percentage of the bill.",
    code: "function tip(bill, percent) {\n  return bill * percent;\n}",
    fix: ["* percent", "* percent / 100"],
    cases: { "tip(50, 10)": 5, "tip(80, 0)": 0 },
  },
];

export const BUGS: readonly Bug[] = [
  {
    id: "largest",
    goal: "largest should give the largest number of a list.",
    code: "function largest(numbers) {\n  let best = 0;\n  for (const n of numbers) if (n > best) best = n;\n  return best;\n}",
    fix: ["best = 0", "best = -Infinity"],
    cases: { "largest([3, 9, 4])": 9, "largest([-5, -2])": -2 },
  },
  {
    id: "ascending",
    goal: "ascending should sort numbers from small to large.",
    code: "function ascending(numbers) {\n  return [...numbers].sort();\n}",
    fix: ["sort()", "sort((a, b) => a - b)"],
    cases: { "ascending([3, 1, 2])": [1, 2, 3], "ascending([10, 9, 1])": [1, 9, 10] },
  },
  {
    id: "isAdult",
    goal: "isAdult should be true from the age of 18.",
    code: "function isAdult(age) {\n  return age > 18;\n}",
    fix: [">", ">="],
    cases: { "isAdult(17)": false, "isAdult(18)": true, "isAdult(40)": true },
  },
  {
    id: "fahrenheit",
    goal: "fahrenheit should convert from degrees Celsius.",
    code: "function fahrenheit(celsius) {\n  return (celsius * 5) / 9 + 32;\n}",
    fix: ["5) / 9", "9) / 5"],
    cases: { "fahrenheit(0)": 32, "fahrenheit(100)": 212 },
  },
  {
    id: "slug",
    goal: "slug should put a title in lower case, with dashes for spaces.",
    code: 'function slug(title) {\n  return title.toLowerCase().replace(" ", "-");\n}',
    fix: ["replace", "replaceAll"],
    cases: { 'slug("Big Ship")': "big-ship", 'slug("A Big Ship")': "a-big-ship" },
  },
  {
    id: "pageCount",
    goal: "pageCount should give the pages needed to show every item.",
    code: "function pageCount(items, perPage) {\n  return Math.floor(items / perPage);\n}",
    fix: ["floor", "ceil"],
    cases: { "pageCount(20, 10)": 2, "pageCount(21, 10)": 3, "pageCount(0, 10)": 0 },
  },
  {
    id: "doubled",
    goal: "doubled should double every number of a list.",
    code: "function doubled(numbers) {\n  return numbers.map((n) => {\n    n * 2;\n  });\n}",
    fix: ["n * 2", "return n * 2"],
    cases: { "doubled([])": [], "doubled([1, 4])": [2, 8] },
  },
  {
    id: "contains",
    goal: "contains should say whether a list has an item.",
    code: "function contains(list, item) {\n  return list.indexOf(item) > 0;\n}",
    fix: ["> 0", ">= 0"],
    cases: { "contains([5, 6], 5)": true, "contains([5, 6], 6)": true, "contains([5, 6], 7)": false },
  },
  {
    id: "clamp",
    goal: "clamp should keep a value between low and high.",
    code: "function clamp(value, low, high) {\n  return Math.min(low, Math.max(high, value));\n}",
    fix: ["min(low, Math.max(high", "max(low, Math.min(high"],
    cases: { "clamp(5, 0, 9)": 5, "clamp(-1, 0, 9)": 0, "clamp(12, 0, 9)": 9 },
  },
  {
    id: "allPositive",
    goal: "allPositive should be true only if every number is above 0.",
    code: "function allPositive(numbers) {\n  for (const n of numbers) {\n    if (n > 0) return true;\n  }\n  return false;\n}",
    fix: ["(n > 0) return true;\n  }\n  return false", "(n <= 0) return false;\n  }\n  return true"],
    cases: { "allPositive([1, 2])": true, "allPositive([1, -2])": false },
  },
  {
    id: "total",
    goal: "total should add up amounts that are given as text.",
    code: "function total(amounts) {\n  let sum = 0;\n  for (const amount of amounts) sum += amount;\n  return sum;\n}",
    fix: ["+= amount", "+= Number(amount)"],
    cases: { "total([])": 0, 'total(["2", "3.5"])': 5.5 },
  },
  {
    id: "tally",
    goal: "tally should count how often each word occurs.",
    code: "function tally(words) {\n  const counts = {};\n  for (const word of words) counts[word] += 1;\n  return counts;\n}",
    fix: ["+= 1", "= (counts[word] ?? 0) + 1"],
    cases: { "tally([])": {}, 'tally(["a", "b", "a"])': { a: 2, b: 1 } },
  },
  {
    id: "isLeap",
    goal: "isLeap should say whether a year is a leap year.",
    code: "function isLeap(year) {\n  return year % 4 === 0 && year % 100 !== 0;\n}",
    fix: ["year % 100 !== 0", "(year % 100 !== 0 || year % 400 === 0)"],
    cases: { "isLeap(2024)": true, "isLeap(1900)": false, "isLeap(2000)": true },
  },
  {
    id: "capitalise",
    goal: "capitalise should put the first letter in upper case.",
    code: "function capitalise(word) {\n  return word[0].toUpperCase() + word.slice(1);\n}",
    fix: ["word[0]", "word.charAt(0)"],
    cases: { 'capitalise("oak")': "Oak", 'capitalise("")': "" },
  },
  {
    id: "factorial",
    goal: "factorial should multiply the numbers from 1 to n.",
    code: "function factorial(n) {\n  if (n === 1) return 1;\n  return n * factorial(n - 1);\n}",
    fix: ["===", "<="],
    cases: { "factorial(4)": 24, "factorial(0)": 1 },
  },
  {
    id: "volume",
    goal: "volume should give the setting, or 5 when there is none.",
    code: "function volume(settings) {\n  return settings.volume || 5;\n}",
    fix: ["||", "??"],
    cases: { "volume({})": 5, "volume({ volume: 8 })": 8, "volume({ volume: 0 })": 0 },
  },
  {
    id: "clock",
    goal: "clock should write seconds as minutes and seconds, like 2:05.",
    code: 'function clock(seconds) {\n  return Math.floor(seconds / 60) + ":" + (seconds % 60);\n}',
    fix: ["(seconds % 60)", 'String(seconds % 60).padStart(2, "0")'],
    cases: { "clock(75)": "1:15", "clock(61)": "1:01" },
  },
  {
    id: "chunks",
    goal: "chunks should cut a list into pieces of one size.",
    code: "function chunks(list, size) {\n  const pieces = [];\n  for (let i = 0; i < list.length; i += size) pieces.push(list.slice(i, size));\n  return pieces;\n}",
    fix: ["slice(i, size)", "slice(i, i + size)"],
    cases: { "chunks([1], 2)": [[1]], "chunks([1, 2, 3], 2)": [[1, 2], [3]] },
  },
  {
    id: "isOdd",
    goal: "isOdd should say whether a whole number is odd.",
    code: "function isOdd(n) {\n  return n % 2 === 1;\n}",
    fix: ["=== 1", "!== 0"],
    cases: { "isOdd(3)": true, "isOdd(4)": false, "isOdd(-3)": true },
  },
  {
    id: "median",
    goal: "median should give the median of a sorted list.",
    code: "function median(sorted) {\n  const middle = Math.floor(sorted.length / 2);\n  return sorted[middle];\n}",
    fix: ["sorted[middle]", "sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2"],
    cases: { "median([1, 3, 8])": 3, "median([1, 3, 5, 8])": 4 },
  },
];

export function filesOf({ id, code, cases }: Bug): Record<string, string> {
  const tests = Object.entries(cases).map(
    ([call, wanted]) => `test('${call}', () => same(${call}, ${JSON.stringify(wanted)}));`,
  );
  const head = `const test = require("node:test");
const same = require("node:assert").deepStrictEqual;
const { ${id} } = require("./${id}.js");`;
  return {
    [`${id}.js`]: `${code}\n\nmodule.exports = { ${id} };\n`,
    [`${id}.test.js`]: `${head}\n\n${tests.join("\n")}\n`,
  };
}
