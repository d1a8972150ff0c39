import { expect, test } from "vitest";
import { outcomeOf } from "../../protocols/cross-check/filings.fixture.js";
import { readHtml } from "../../protocols/cross-check/scenario/html.js";
import { REPORT, stripTags, tag } from "./report.fixture.js";

async function check(...reports: string[]) {
  const read = reports.map((html, at) => readHtml(`${at}.htm`, html));
  const company = { name: "Larder", papers: read.map(({ paper }) => paper), facts: read.flatMap(({ facts }) => facts) };
  const { figures, findings } = await outcomeOf([company]);
  const find = (measure: string) => figures.find((each) => each.measure === measure);
  return { figures, find, alarms: findings.filter(({ status }) => status !== "risk") };
}

function alter(from: string | RegExp, to: string, html = REPORT): string {
  expect(html.replace(from, to)).not.toBe(html);
  return html.replace(from, to);
}

test("a report as filed raises no alarm, and its figures are confirmed and cited to a statement, page and row", async () => {
  const { figures, find, alarms } = await check(REPORT);
  expect(alarms).toEqual([]);
  expect(figures.filter(({ check }) => check !== "confirmed")).toEqual([]);
  expect(figures.filter(({ measure }) => measure === "operating_income").map(({ value }) => value / 1e6)).toEqual([
    -1214, 2767, 2838,
  ]);
  expect(find("revenue")).toMatchObject({
    value: 41_457e6,
    period: { year: 2024, end: "2025-02-01", months: 12 },
    place: "Consolidated Statements of Operations, page F-3, row 4",
  });
  expect(find("net_income")).toMatchObject({ label: "Owners' share of the result", value: -1425e6 });
  expect(find("total_liabilities")?.place).toBe("Consolidated Balance Sheets, page F-5, row 4");
});

test.each([
  ["blank cells for dashes", (html) => html.replace(/<ix[^>]*>—<[^>]*>/g, "")],
  ["a bracket in a cell of its own", (html) => html.replaceAll("<td>$</td><td>(", "<td>$(</td><td>")],
  ["unseen brackets as padding", (html) => html.replaceAll("&#160;", '<span style="visibility:hidden">)</span>')],
  ["raised footnote marks", (html) => html.replaceAll("&#160;", '<span style="position:relative;top:-3pt">1</span>')],
  ["capitals and line breaks", (html) => html.replace(/<\/?t[dr]\b/g, (found) => `\r\n${found.toUpperCase()}`)],
  [
    "dates over two rows",
    (html) =>
      html.replaceAll(
        "February 1, 2025</td><td>February 3, 2024",
        "February 1,</td><td>February 3,</td></tr><tr><td>2025</td><td>2024",
      ),
  ],
  [
    "one title for income and comprehensive income",
    (html) =>
      html.replaceAll(
        "Consolidated Statements of Operations",
        "Consolidated Statements of Comprehensive (Loss) Income",
      ),
  ],
  ["no title on a statement's second page", (html) => html.replace("Consolidated Balance Sheets (continued)", "")],
  [
    "a par value in the heading",
    (html) => html.replaceAll("(Dollars in millions)", "(In millions, except $1 par value)"),
  ],
  [
    "restated years",
    (html) => html.replaceAll("Fiscal 2023</td><td>Fiscal 2022", "2023 As Restated</td><td>2022 As Adjusted"),
  ],
  [
    "a subheading that names a statement",
    (html) => html.replace("<tr><td><p>Working", "<tr><td>Changes in balance sheet accounts</td></tr>$&"),
  ],
] satisfies [string, (html: string) => string][])(
  "a report with %s reads the same, with tags or without",
  async (_, restyle) => {
    for (const form of [String, stripTags]) {
      const [plain, restyled] = [await check(form(REPORT)), await check(form(restyle(REPORT)))];
      expect(restyle(REPORT)).not.toBe(REPORT);
      expect(restyled.alarms).toEqual([]);
      expect(restyled.figures.map(({ value }) => value)).toEqual(plain.figures.map(({ value }) => value));
    }
  },
);

test.each([
  ["a note's number in a column with no heading", "<p>Total revenues</p></td>", "$&<td>19</td>"],
  ["a note's letters after its caption", "<p>Total revenues</p></td>", "$&<td>C, D</td>"],
])("revenue with %s is found by its tags", async (_, from, to) => {
  const { alarms, find } = await check(alter(from, to));
  expect([alarms, find("revenue")?.value]).toEqual([[], 41_457e6]);
});

test("a tagged statement that cannot be read is named, and not passed over", async () => {
  const { alarms } = await check(alter(/February 1, 2025|February 3, 2024/g, "Closing"));
  expect(alarms).toMatchObject([
    { status: "open", text: expect.stringContaining("not checked: total assets, total liabilities, equity") },
  ]);
  expect(alarms[0]?.citations[0]?.place).toBe("XBRL on page F-4, row 8 (Total assets)");
});

test("a figure that only its own tag confirms is marked so", async () => {
  const { figures } = await check(REPORT);
  expect([...new Set(figures.filter(({ onlyByTag }) => onlyByTag).map(({ measure }) => measure))]).toEqual([
    "diluted_shares",
  ]);
});

test("without XBRL the statements are still told from the discussion, the notes and the schedules", async () => {
  const { figures, alarms } = await check(stripTags(REPORT));
  expect(alarms).toEqual([]);
  expect([...new Set(figures.map(({ place }) => /F-\d/.exec(place)?.[0]))]).toEqual([
    "F-3",
    "F-4",
    "F-5",
    "F-6",
    "F-2",
  ]);
  expect(figures.filter(({ place }) => place === "page F-2").map(({ value }) => value / 1e9)).toEqual([
    41.5, -1.2, -0.8,
  ]);
});

test.each([
  ["a total, inside its tag", ">41,457<", ">41,547<", "41,547"],
  ["a line that is no measure", ">6,892<", ">6,982<", "6,982"],
  ["the last digit of a line", ">9,351<", ">9,355<", "9,355"],
  ["earnings per share, which a note repeats", ">3.41<", ">3.42<", "3.42"],
  ["a figure wherever it stands", />1,915</g, ">1,951<", "1,951"],
  ["a digit beside the tag", /(?=<ix[^>]*>688<)/, "1", "1688"],
  ["a figure whose tag is gone", /<ix[^>]*>5,377<[^>]*>/, "5,737", "5,737"],
  ["the brackets of a measure", /\((<ix[^>]*>843<.*?)\)/, "$1", "843"],
  ["the brackets of another line", /\((<ix[^>]*>524<.*?)\)/, "$1", "524"],
  ["a tag's scale", /scale="6"(?=[^>]*>1,342<)/, 'scale="3"', "1,342"],
  ["a tag's sign", /sign="-">1,214/, ">1,214", "(1,214)"],
  ["a component of equity", ">123<", ">132<", "132,000,000"],
])("altering %s is a discrepancy", async (_, from, to, printed) => {
  const { alarms } = await check(alter(from, to));
  expect(alarms[0]?.status).toBe("discrepancy");
  expect(alarms[0]?.citations.map((each) => each.printed)).toContain(printed);
});

test("one altered figure is one finding, and is no longer confirmed", async () => {
  const { alarms, find } = await check(alter(">41,457<", ">41,547<"));
  expect([alarms.length, find("revenue")?.check]).toEqual([1, "disputed"]);
});

test("the statement's own sums find an alteration where there is no XBRL", async () => {
  const { alarms } = await check(stripTags(alter(">6,892<", ">6,982<")));
  expect(alarms).toMatchObject([{ status: "discrepancy", text: expect.stringContaining("come to 9,399 million") }]);
});

test.each([
  ["a difference of one where all else adds up", ">6,892<", ">6,893<", "could be rounding"],
  ["a count of shares", ">505.6<", ">515.6<", "over the shares is 3.34"],
  ["a rounded repeat in a note", ">6.5<", ">6.8<", "6,800 million elsewhere"],
  ["a hidden fact", ">23,198<", ">23,918<", "23,918 million elsewhere"],
  ["a sentence", "$41.5 billion", "$42.5 billion", "42,500 million in a sentence"],
])("%s is a question", async (_, from, to, text) => {
  expect((await check(alter(from, to))).alarms).toMatchObject([
    { status: "open", text: expect.stringContaining(text) },
  ]);
});

test("each of two reports in a folder answers to its own tags, so a restatement is a question", async () => {
  const restated = REPORT.replace(">41,206<", ">41,306<").replace(">42,379<", ">42,479<").replace(">9,027<", ">9,127<");
  expect((await check(REPORT, restated)).alarms).toMatchObject([{ kind: "revision", status: "open" }]);
});

test.each([
  ['format="ixt:num-comma-decimal"', "1.234,5", [1_234_500_000]],
  ['format="ixt:numdotdecimal" sign="-"', "1,234.5", [-1_234_500_000]],
  ['format="ixt:zerodash"', "–", [0]],
  ['format="ixt-sec:numwordsen"', "None", [0]],
  ['format="ixt-sec:numwordsen"', "three", []],
  ["", tag("Cash", "d0", "12"), [12e6, 12e6]],
])("a tag with %s round %s", (attributes, text, values) => {
  const more = `<ix:nonFraction name="a:B" contextRef="d0" unitRef="usd" scale="6" ${attributes}>${text}</ix:nonFraction>`;
  const { facts } = readHtml("a.htm", REPORT + more);
  expect(facts.slice(readHtml("a.htm", REPORT).facts.length).map(({ value }) => value)).toEqual(values);
});
