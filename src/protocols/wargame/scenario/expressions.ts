import type { Complain, Path } from "../../../core/format.js";
import { folded } from "../../../core/names.js";
import { suggestion } from "../../../scenario/file/names.js";
import { quoted } from "../../../scenario/file/problem.js";
import {
  ANYONE,
  type ComparisonOperator,
  type Condition,
  type Effect,
  OWN,
  type Reference,
  TARGET,
  type Test,
} from "./schema.js";

/** The names that an expression may use in one place of a file. Expressions become plain data, and are never run. */
export interface Vocabulary {
  /** With `own` and `target`, where they mean something. */
  readonly teams: readonly string[];
  readonly variables: readonly { readonly id: string; readonly each: boolean }[];
  readonly actions: readonly string[];
  readonly complain: Complain;
}

const LONGEST = 500;
const NUMBER = /^[-+−]?(?:\d+(?:\.\d+)?|\.\d+)/u;
const COMPARISONS: Readonly<Record<string, ComparisonOperator>> = {
  "<": "<",
  "<=": "<=",
  "≤": "<=",
  "=": "=",
  "==": "=",
  "!=": "!=",
  ">=": ">=",
  "≥": ">=",
  ">": ">",
};
const EXAMPLES = 'Write tests such as "tension >= 70" or "anyone orders blockade", joined by "and" and "or".';

class Unreadable extends Error {
  readonly fix: string;

  constructor(cause: string, fix: string) {
    super(cause);
    this.fix = fix;
  }
}

/** Reads by the longest name that fits, so that a name may hold spaces, or a word such as "and". */
function createScanner(text: string) {
  let rest = folded(text);
  const skip = (length: number): void => {
    rest = rest.slice(length).trimStart();
  };
  const fits = (name: string): boolean =>
    rest.startsWith(name) && !/^[\p{L}\p{N}][\p{L}\p{N}_-]/u.test(rest.slice(name.length - 1));
  return {
    rest: () => rest,
    back(to: string): void {
      rest = to;
    },
    take(names: readonly string[]): string | undefined {
      const name = names.filter((each) => fits(folded(each))).sort((a, b) => b.length - a.length)[0];
      if (name !== undefined) skip(folded(name).length);
      return name;
    },
    number(): number | undefined {
      const digits = NUMBER.exec(rest)?.[0];
      if (digits === undefined) return undefined;
      skip(digits.length);
      return Number(digits.replace("−", "-"));
    },
    unknown(what: string, known: readonly string[]): Unreadable {
      const [typed = ""] = rest.split(/\s*[<>=!≤≥.]| (?:and|or|orders|has ordered) /u);
      if (typed === "") return new Unreadable(`${quoted(text)} lacks ${what}.`, EXAMPLES);
      const fix = known.length > 0 ? suggestion(typed, known) : 'List it under "variables".';
      return new Unreadable(`${quoted(typed)} is not ${what}.`, fix);
    },
  };
}

type Scanner = ReturnType<typeof createScanner>;

function parseReference(scanner: Scanner, { teams, variables }: Vocabulary): Reference {
  const start = scanner.rest();
  const team = scanner.take(teams);
  const of = team !== undefined && scanner.take(["."]) ? team : undefined;
  if (of === undefined) scanner.back(start);
  const ids = variables.map(({ id }) => id);
  const variable = scanner.take(ids);
  if (variable === undefined) {
    const owned = of === undefined && /^[^<>=!≤≥]*\.\p{L}/u.test(start);
    throw owned ? scanner.unknown("a team that can be named here", teams) : scanner.unknown("a variable", ids);
  }
  const each = variables.some(({ id, each }) => id === variable && each);
  if (each && of === undefined) {
    const whose = quoted(`${teams[0]}.${variable}`);
    throw new Unreadable(`Every team has its own ${quoted(variable)}.`, `Say whose, as in ${whose}.`);
  }
  if (!each && of !== undefined) {
    throw new Unreadable(`${quoted(variable)} belongs to no team.`, 'Leave out the team, or give it "each: true".');
  }
  return of === undefined ? { variable } : { variable, of };
}

function readTest(scanner: Scanner, vocabulary: Vocabulary): Test {
  const not = scanner.take(["not"]) !== undefined;
  const start = scanner.rest();
  const givers = [...vocabulary.teams, ANYONE];
  const team = scanner.take(givers);
  const verb = team && scanner.take(["orders", "has ordered"]);
  if (team && verb) {
    const ordered = scanner.take(vocabulary.actions);
    if (ordered === undefined) throw scanner.unknown("the id of an action", vocabulary.actions);
    return { not, team, ordered, ever: verb !== "orders" };
  }
  scanner.back(start);
  if (/^[^<>=!≤≥]* (?:orders|has ordered) /u.test(start))
    throw scanner.unknown("a team that can be named here", givers);
  const left = parseReference(scanner, vocabulary);
  const is = COMPARISONS[scanner.take(Object.keys(COMPARISONS)) ?? ""];
  if (is === undefined) throw new Unreadable(`${quoted(left.variable)} is compared with nothing.`, EXAMPLES);
  return { not, left, is, right: scanner.number() ?? parseReference(scanner, vocabulary) };
}

function parseWhole<T>(
  text: string,
  path: Path,
  complain: Complain,
  fix: string,
  read: (scanner: Scanner) => T,
): T | undefined {
  try {
    if (text.length > LONGEST) throw new Unreadable(`This has ${text.length} characters.`, `Keep to ${LONGEST}.`);
    const scanner = createScanner(text);
    const value = read(scanner);
    if (scanner.rest() === "") return value;
    throw new Unreadable(`${quoted(scanner.rest())} cannot be read here.`, fix);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    complain(path, error.message, error.fix);
    return undefined;
  }
}

export function readReference(text: string, path: Path, vocabulary: Vocabulary): Reference | undefined {
  return parseWhole(text, path, vocabulary.complain, "Name one variable.", (scanner) =>
    parseReference(scanner, vocabulary),
  );
}

/** `and` binds more tightly than `or`. There are no brackets and no arithmetic. */
export function readCondition(text: string, path: Path, vocabulary: Vocabulary): Condition {
  const read = (scanner: Scanner): Condition => {
    const clauses: Test[][] = [];
    for (let joint: string | undefined = "or"; joint; joint = scanner.take(["and", "or"])) {
      if (joint === "or") clauses.push([]);
      clauses.at(-1)?.push(readTest(scanner, vocabulary));
    }
    return clauses;
  };
  return parseWhole(text, path, vocabulary.complain, EXAMPLES, read) ?? [];
}

export function readEffects(
  changes: Readonly<Record<string, number | string>> | undefined,
  path: Path,
  vocabulary: Vocabulary,
): Effect[] {
  const fix = 'Write a number to add, such as -5, or "times 0.9", or "to 1".';
  return Object.entries(changes ?? {}).flatMap(([name, change]): Effect[] => {
    const at = [...path, name];
    const read = (scanner: Scanner): Pick<Effect, "how" | "by"> => {
      const word = scanner.take(["times", "to"]);
      const by = scanner.number();
      if (by === undefined || Math.abs(by) > 1e9)
        throw new Unreadable(`${quoted(String(change))} is not a change.`, fix);
      return { how: word === undefined ? "add" : word === "to" ? "set" : "times", by };
    };
    const reference = readReference(name, at, vocabulary);
    const how =
      typeof change === "number"
        ? ({ how: "add", by: change } as const)
        : parseWhole(change, at, vocabulary.complain, fix, read);
    return reference && how ? [{ ...reference, ...how }] : [];
  });
}

/** The vocabulary within an action, where the team that gives the order and its target can be named. */
export function addActionNames(vocabulary: Vocabulary): Vocabulary {
  return { ...vocabulary, teams: [OWN, TARGET, ...vocabulary.teams] };
}

export function mentionsTarget(conditions: readonly Condition[], effects: readonly Effect[]): boolean {
  const owners = (test: Test): (string | undefined)[] =>
    "ordered" in test ? [test.team] : [test.left.of, typeof test.right === "number" ? undefined : test.right.of];
  return [...conditions.flat(2).flatMap(owners), ...effects.map(({ of }) => of)].includes(TARGET);
}
