import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseSync, Visitor } from "vite";
import { expect, test } from "vitest";
import { isForTerminal, PAGE_REMEDIES, toPageWords } from "./page-words.js";

const SOURCE = fileURLToPath(new URL("../../", import.meta.url));

/** What only a command does. The pages start none of it. */
const COMMANDS_ONLY =
  /^(cli|sandbox)\/|\b(solve|swarm|work|sweep|validate|export|qualify|distil|training|cross-check|team|bundle(-format)?|out-folder|mcp(-seat)?)\b/;

/** Only a terminal prints these, but for the command under a study's report that exports its data. */
const TERMINAL_TEXTS = [
  "app/coach/session.ts",
  "app/prepare/estimate.ts",
  "app/prepare/result.ts",
  "lab/study/report/method.ts",
  "protocols/conference/coach/coach.ts",
];

const CODE = /^[a-z]+\.[a-z-]+$/;

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Text {
  readonly start: number;
  readonly words: string;
}

interface Raised {
  readonly codes: readonly string[];
  readonly messages: readonly string[];
  readonly remedies: readonly string[];
}

/** Every text in a file, and the errors that it raises. An argument that holds no text may be any of the file's. */
function readSource(file: string): { texts: string[]; errors: Raised[] } {
  const found: Text[] = [];
  const calls: { name: string; spans: readonly Span[] }[] = [];
  const constants: (Span & { name: string })[] = [];
  const source = readFileSync(SOURCE + file, "utf8");
  const quote = ({ start, end }: Span): string => source.slice(start, end);
  const noteCall = (call: { callee: Span; arguments: readonly Span[] }): void =>
    void calls.push({ name: quote(call.callee), spans: call.arguments });
  const fillIn = (hole?: Span): string => (hole ? (/flag$/.test(quote(hole)) ? "--flag" : "X") : "");
  new Visitor({
    Literal: ({ start, value }) => void (typeof value === "string" && found.push({ start, words: value })),
    TemplateLiteral: ({ start, quasis, expressions }) =>
      void found.push({ start, words: quasis.map(({ value }, at) => value.cooked + fillIn(expressions[at])).join("") }),
    VariableDeclarator: ({ id, init }) =>
      void (init && constants.push({ name: quote(id), start: init.start, end: init.end })),
    NewExpression: noteCall,
    CallExpression: noteCall,
  }).visit(parseSync(file, source).program);
  const texts = found.map(({ words }) => words);
  const errors = calls.flatMap(({ name, spans }): Raised[] => {
    const [codes = [], messages = [], remedies = []] = spans.map((span) => {
      const { start, end } = constants.findLast(({ name, end }) => name === quote(span) && end < span.start) ?? span;
      const within = found.filter((text) => text.start >= start && text.start < end).map(({ words }) => words);
      return within.length > 0 ? within : texts;
    });
    if (["usage", "refuseFlag"].includes(name))
      return [{ codes: ["input.usage"], messages: codes, remedies: messages }];
    const isError = /DissensusError|^(Pause|super)$/.test(name) && spans.length > 2;
    return isError ? [{ codes: codes.filter((text) => CODE.test(text)), messages, remedies }] : [];
  });
  return { texts, errors };
}

const FILES = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file) && !/\.(test|fixture)\./.test(file) && !COMMANDS_ONLY.test(file))
  .map((file) => ({ file, ...readSource(file) }));

test("every error whose remedy takes a terminal has one for a page", () => {
  const codes = FILES.flatMap(({ errors }) =>
    errors.flatMap(({ codes, remedies }) => (remedies.some(isForTerminal) ? codes : [])),
  );
  expect(codes).toEqual(expect.arrayContaining(["input.usage", "input.scenario", "model.quota", "budget.spent"]));
  expect([...new Set(codes)].filter((code) => !(code in PAGE_REMEDIES))).toEqual([]);
  expect(Object.values(PAGE_REMEDIES).filter(isForTerminal)).toEqual([]);
});

test("nothing else that a page may show advises a flag or a command", () => {
  const advises = (text: string): boolean =>
    /(^|\s)((?<=\s)--[a-z][a-z-]+\b(?!:)|`?dissensus [a-z]|\/(room|brief|help|leave)\b)/.test(text);
  const advising = FILES.filter(({ texts, errors }) => errors.length === 0 && texts.some(advises));
  expect(advising.map(({ file }) => file).sort()).toEqual(TERMINAL_TEXTS);
});

test.each([
  [
    "--max-cost cannot be kept, because its price is unknown.",
    "The limit on dollars cannot be kept, because its price is unknown.",
  ],
  ["Run 3bcdfghj is part of the study 4kmnpqrs.", "This run is part of this study."],
  ["A wargame has no values for --sensitivity to change.", "A wargame has no values for the sensitivity to change."],
  ["terms--final.pdf is damaged.", "terms--final.pdf is damaged."],
])("a cause names no flag and no id: %s", (message, shown) => {
  expect(toPageWords({ code: "input.usage", message, remedy: "" }).message).toBe(shown);
});

test("a remedy that a page can follow is kept, and one from a later version is never shown for a terminal", () => {
  const reword = (code: string, remedy: string): string => toPageWords({ code, message: "", remedy }).remedy;
  expect(reword("input.variant", 'Did you mean "storm"?')).toBe('Did you mean "storm"?');
  expect(reword("input.model", "Use --model local.")).toMatch(/^Choose another model/);
  expect(reword("input.novel", "Run `dissensus mend`.")).toMatch(/Tell whoever runs this server/);
});
