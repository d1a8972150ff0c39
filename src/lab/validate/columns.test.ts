import { expect, test } from "vitest";
import { parseTable } from "../../documents/table.js";
import { mapColumns, readRows } from "./columns.js";

const TOPICS = [
  { id: "North/1/raid", question: "Raid?", options: { yes: "Raid", no: "Do not raid" } },
  { id: "rent", question: "Rent?", options: { 1000: "€1,000", 1500: "€1,500", 2000: "€2,000" } },
];

function read(text) {
  const table = parseTable("teams.csv", Buffer.from(text));
  const choices = mapColumns(table, TOPICS, { raid: "raid", rent: "rent" });
  return readRows(table, TOPICS, { choices, first: new Map(), by: [] }).map((row) => Object.values(row.choices));
}

test.each([
  ["two columns and semicolons", "raid;rent\n1;1500\n0;\n"],
  ["exponents", "raid,rent\n1,1.5E+03\n0,\n"],
  ["a named separator, and an exponent after a decimal comma", "sep=;\nraid;rent\n1;1,50E+03\n0;\n"],
  ["Windows-1252", Buffer.from("équipe,raid,rent\nA,1,1500\nB,0,\n", "latin1")],
  ["UTF-16", Buffer.from("\uFEFFteam\traid\trent\r\nA\t1\t1500\r\nB\t0\t\r\n", "utf16le")],
  ["clean", "team,raid,rent\nA,1,1500\nB,0,\n"],
  ["mixed line endings", "team,raid,rent\nA,1,1500\r\nB,0,\r"],
  ["a byte-order mark, CRLF and quotes", '\uFEFF"team","raid","rent"\r\n"A, Ltd","TRUE","€1,500"\r\nB,FALSE,n/a\r\n'],
  ["semicolons and a decimal comma", "Team;Raid;Rent\nA;yes;1.500,00\nB;No;\n;;\n"],
  ["tabs, spaces and the options' words", "team\t raid \trent\nA\t Raid\t1 480 €\nB\tdo not raid\t-"],
  [
    "a title, empty rows and a repeated header",
    "Spring game,,\n,,\nteam,raid,rent\nA,1.0,1500\n\nteam,raid,rent\nB,0\n",
  ],
])("a file with %s gives the same rows", (_, text) => {
  expect(read(text)).toEqual([["yes", "1500"], ["no"]]);
});

test.each([
  ["team,raid,rent\nA,maybe,1000", /row 2: "maybe" in the column "raid"/],
  ["team,raid,rent\nA,1,9000", /row 2: "9000"/],
  ["team,raid,rent\nA,1,1500k", /row 2: "1500k"/],
  ["team,raid,rent\nA,1,$1500", /row 2: "\$1500"/],
  ["team,raid,rent\nA,1,1,500", /row 2: it has more cells/],
  ['team,raid,rent\n"A,1,1000', /row 2: a quotation mark/],
  ["team,raid,rnet\nA,1,1000", /no column "rent"/],
  ["raid,raid,rent\n1,1,1000", /two columns called "raid"/],
  ["team,raid,rent\n", /no rows below a header/],
])("%j is refused with its cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
