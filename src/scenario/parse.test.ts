import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { DissensusError } from "../core/errors.js";
import { conferenceSchema } from "../protocols/conference/schema.js";
import { parseScenario } from "../protocols/scenario.fixture.js";
import { BARE, HARBOUR } from "./harbour.fixture.js";

const read = (text: string, variant?: string) => conferenceSchema.parse(parseScenario(text, "s.yaml", { variant }));

function edited(from: string, to: string) {
  expect(HARBOUR).toContain(from);
  return HARBOUR.replace(from, to);
}

function refusal(text: string, variant?: string) {
  try {
    parseScenario(text, "s.yaml", { variant });
  } catch (error) {
    if (error instanceof DissensusError && error.code.startsWith("input.")) return `${error.message} ${error.remedy}`;
    throw error;
  }
  return "accepted";
}

describe("what people type", () => {
  test.each([
    ["a BOM and CRLF", `\uFEFF${HARBOUR.replaceAll("\n", "\r\n")}`],
    ["decomposed accents", edited("to: [Café Ferry]", "to: [Cafe\u0301 Ferry]")],
    ["JSON with tabs", JSON.stringify({ $schema: "x", ...parse(HARBOUR) }, null, "\t")],
    ["no-break spaces from a web page", HARBOUR.replaceAll(" ", "\u00a0")],
    ["a quoted number", edited("walkAway: 45", 'walkAway: "45"')],
    ["another case", edited("term: short, rent: low", "TERM: Short, rent: LOW")],
    ["words for ids", edited("term: short, rent: low", '"How long is the lease?": two years, rent: A low rent')],
    ["one name for a list", edited("to: [Café Ferry]", "to: café ferry")],
    ["empty values", edited("rounds: 2", 'rounds: 2\nturns:\nchair: ~\nlanguage: ""\nvariants:')],
    ["a rule in capitals", `${HARBOUR}rule: Unanimous`],
    ["a merge key", edited("{ low: 0, high: 65 }", "{ <<: { low: 0, high: 1 }, high: 65 }")],
  ])("%s reads like the clean file", (_, text) => {
    expect(read(text)).toEqual(read(HARBOUR));
  });

  test("shorthands are written out", () => {
    const { topics, actors, chair } = read(`${BARE}chair: Ada`);
    expect(topics[0]).toEqual({ id: "how-long-is-the-lease", question: "How long is the lease?", options: {} });
    expect(actors[0]?.statements).toEqual([{ text: "Concrete does not wait." }]);
    expect(chair).toEqual({ name: "Ada" });
  });

  test("a task's file may be blank, although an option may not", () => {
    const task = 'protocol: swarm\ngoal: Mend it.\nverify: "true"\nfiles: { a.txt: "" }';
    expect(parseScenario(task, "s.yaml")).toMatchObject({ files: { "a.txt": null } });
  });

  test("listed options keep their words as typed, and get distinct, harmless ids", () => {
    const list = "topics: [{ question: Which?, options: [1.10, true, C, C++, constructor, 十年] }]";
    expect(read(BARE.replace(/^topics.*/m, list)).topics[0]?.options).toEqual({
      "1-10": "1.10",
      true: "true",
      c: "C",
      "c-2": "C++",
      "constructor-2": "constructor",
      十年: "十年",
    });
  });
});

describe("mistakes get their line and a fix", () => {
  test.each([
    ["walkAway: 45", "walkaway: 45", ':17: "walkaway" is not a key here. Did you mean "walkAway"?'],
    ["walkAway: 45", "walkAway: 4,5", ':17: "walkAway" must be a number, not "4,5".'],
    ["to: [Café Ferry]", "to: [Prot]", ':26: "Prot" is not an actor. Did you mean "Port"?'],
    ["term: short, rent", "term: shrot, rent", ':23: "shrot" is not an option of "term". Did you mean "short"?'],
    ["{ rent: 0.3 }", "{ rnet: 0.3 }", ':24: "rnet" is not a topic.'],
    ["{ rent: 0.3 }", "30", ':24: "Port" is 30, which is too much. The most is 1.'],
    ["name: Café Ferry", "name: PORT", ':21: There are two actors called "PORT".'],
    ["name: Café Ferry", "name: Chair", ':21: "Chair" is also the name of the chair'],
    ["id: rent", "id: constructor", ':8: "constructor" is a reserved word.'],
    ["low: A low rent", "__proto__: A low rent", ':10: "__proto__" is a reserved word.'],
    ["A low rent", "A low rent, indexed", ':10: "indexed" stands alone'],
    ["{ low: A low rent, high: A high rent }", "[80,000, 90,500]", ':10: "000" looks like the end of a number'],
    ["A high rent", '" "', ':10: "high" is blank. Fill it in, or remove it.'],
    [", high: A high rent", "", ":10: This topic has only one option"],
    ["    stance: The route barely pays.\n", "", ':21: "Café Ferry" has no "stance".'],
    ["The route barely pays.", "One thing: money.", ":22: A colon inside a text"],
    ["    trust:", "    walkAway: 3\n    trust:", ':24: "Café Ferry" has a "walkAway" but no "scores"'],
    ["for: long, text: The", "text: The", ":20: This concern takes no side."],
    ["for: long, text: The", "for: long, against: short, text: The", ':20: This has both "for" and "against".'],
    ["round: 2", "round: 3", ":26: This inject arrives in round 3"],
    ["rounds: 2", "rounds: 2\nminRounds: 3", ':4: "minRounds" is 3'],
    ["rounds: 2", "rounds: 2\nrounds: 3", ':4: "rounds" is given twice, first on line 3.'],
    ["title:", "```yaml\ntitle:", ':1: "```" is not part of YAML or JSON.'],
    ["rounds: 2", "// Two is enough\nrounds: 2", ':3: "//" is not part of YAML or JSON.'],
    ["rounds: 2", "rule: 3", ":3: The rule needs 3 actors"],
    ["rounds: 2", "rule: majorty", ':3: "rule" cannot be "majorty". Did you mean "majority"?'],
    ["rounds: 2", "rule: 0.66", ':3: "rule" must be a whole number'],
    ["[short]", "[short, medium, long]", ':18: "Port" has a red line on every option'],
    ["    trust:", "    redLines: { rent: low }\n    trust:", ':23: "Café Ferry" starts from "low", which is one of'],
    ["rounds: 2", "rounds: 10001", ':3: "rounds" is 10001, which is too much.'],
  ])("%j changed to %j", (from, to, expected) => {
    expect(refusal(edited(from, to))).toContain(`s.yaml${expected}`);
  });

  test("several are reported at once, in the file's order", () => {
    const text = edited("round: 2", "round: 9").replace("[short]", "[tiny]").replace("rounds:", "ronuds:");
    expect(refusal(text).match(/s\.yaml:\d+/g)).toEqual(["s.yaml:3", "s.yaml:18", "s.yaml:26"]);
  });
});

describe("limits", () => {
  const many = (count: number, item: (index: number) => string) => Array.from({ length: count }, (_, i) => item(i));
  const actors = (count: number) => `actors: [${many(count, (i) => `{ name: A${i}, stance: s }`)}]`;
  const file = (topics: string, rest = actors(2)) => `title: t\nsituation: s\ntopics: [${topics}]\n${rest}\n`;
  const doubling = many(40, (i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}]`).join("\n");

  test.each([
    ["larger than 2 MB", `${HARBOUR}#${"x".repeat(2 ** 21)}`],
    ["Keep at most 500", file("Q", actors(501))],
    ["Keep at most 50", file(`${many(51, (i) => `Q${i}`)}`)],
    ["Keep at most 20", file(`{ question: Q, options: [${many(21, (i) => `O${i}`)}] }`)],
    ["more than 100 aliases", `a: &a x\nb: [${many(101, () => "*a")}]`],
    ["repeat more than 2 MB", `k0: &k0 x\n${doubling}`],
    ["refers to no anchor", "a: &a [*a]"],
    ["nested too deeply", `a: ${"[".repeat(5000)}${"]".repeat(5000)}`],
  ])("%s", (expected, text) => {
    expect(refusal(text)).toContain(expected);
  });

  test("the limits themselves are allowed", () => {
    const topics = many(50, (t) => `{ question: Q${t}, options: [${many(20, (i) => `O${i}`)}] }`);
    expect(read(file(`${topics}`, actors(500))).actors).toHaveLength(500);
  });
});

describe("variants", () => {
  const varied = (change: string) => `${HARBOUR}variants:\n  storm:\n${change.replace(/^/gm, "    ")}`;

  test("maps merge, actors by name and topics by id; other lists replace; null deletes", () => {
    const text = varied(`actors:
  - { name: port, walkAway: null, scores: { Term: { long: 90 } }, redLines: { term: [medium] } }
  - { name: Town, stance: Keep the route. }
topics: [{ id: rent, options: { none: No rent } }]
injects: null`);
    const { actors, topics, injects } = read(text, "Storm");
    expect(actors.map(({ name }) => name)).toEqual(["Port", "Café Ferry", "Town"]);
    expect(actors[0]?.scores?.term).toEqual({ short: 0, medium: 20, long: 90 });
    expect(actors[0]?.redLines).toEqual({ term: ["medium"] });
    expect(actors[0]).not.toHaveProperty("walkAway");
    expect(Object.keys(topics[1]?.options ?? {})).toEqual(["low", "high", "none"]);
    expect(injects).toEqual([]);
    expect(read(text)).toEqual(read(HARBOUR));
  });

  test("actors may be changed, added and deleted under their names", () => {
    const text = varied("actors: { Café Ferry: null, Town: { stance: Stay. }, Port: { veto: yes } }\ninjects: []");
    expect(read(text, "storm").actors).toMatchObject([{ name: "Port", veto: true }, { name: "Town" }]);
  });

  test("a variant that was not asked for is checked too, at its own lines", () => {
    expect(refusal(varied("actors:\n  - name: Café Ferry\n    positions:\n      term: lnog"))).toContain(
      's.yaml:32: In the variant "storm": "lnog" is not an option of "term". Did you mean "long"?',
    );
    expect(refusal(varied("actors:\n  - name: Prot\n    veto: true"))).toMatch(/s\.yaml:30: .*"Prot" has no "stance"/);
    expect(refusal(varied("rounds: 1"))).toContain('s.yaml:26: In the variant "storm": This inject arrives');
  });

  test("a fault of the scenario is not repeated for each variant", () => {
    expect(refusal(varied("rounds: 5").replace("[short]", "[tiny]")).match(/tiny/g)).toHaveLength(1);
  });

  test.each(["strom", "constructor"])("the unknown variant %s is refused", (name) => {
    expect(refusal(varied("rounds: 5"), name)).toMatch(/has no variant .*"storm"/);
  });
});

describe("any input gives a valid scenario or an input error", { timeout: 60_000 }, () => {
  const source = `${HARBOUR}variants:\n  storm: { actors: [{ name: Port, veto: true }], topics: { rent: { closed: true } } }`;
  const words = ["__proto__", "constructor", "toString", "null", "<<", "1e999", "name", "term", "Port", "\u001b[2J"];
  const signs = [..."[]{}:,-?&*!|>'\"#%@\t\n", ": ", "&a ", "*a", "!!set ", "!!omap ", "? ", "\n---\n", "%YAML 1.1\n"];

  function holds(text: string) {
    const outcome = refusal(text);
    if (outcome === "accepted") expect(read(text)).toEqual(parseScenario(text, "s.yaml"));
    else expect(outcome).toMatch(/^s\.yaml:[1-9]\d*: (?:\P{Cc}|\n)+$/u);
  }

  test("edited text", () => {
    const edit = fc.tuple(fc.nat(source.length), fc.nat(12), fc.constantFrom("", ...words, ...signs));
    const apply = (text: string, [at, cut, put]: [number, number, string]) =>
      text.slice(0, at) + put + text.slice(at + cut);
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => holds(edits.reduce(apply, source))),
      { seed: 1, numRuns: 200 },
    );
  });

  test("any value in any place", () => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(...words));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 70 }), value, (place, put) => {
        let seen = 0;
        holds(JSON.stringify(parse(source), (_, old) => (seen++ === place ? put : old)));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
