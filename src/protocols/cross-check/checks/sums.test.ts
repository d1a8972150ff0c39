import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../../core/groups.js";
import { checked } from "../filings.fixture.js";

const amount = fc.oneof(fc.constant(0), fc.integer({ min: -9000, max: 9000 }), fc.integer({ min: 1e5, max: 9e7 }));
const section = fc.array(fc.tuple(amount, amount), { minLength: 2, maxLength: 14 });

/** A balance sheet whose every figure, totals too, is rounded from its exact amount. */
function print(sections: [number, number][][]): string {
  const line = (label: string, rows: [number, number][]) =>
    [label, ...[0, 1].map((at) => Math.round(sum(rows.map((row) => row[at] ?? 0)) / 1000).toLocaleString("en"))].join(
      " | ",
    );
  const body = sections.flatMap((rows) => [...rows.map((row) => line("Item", [row])), line("Total of these", rows)]);
  return ["Balance sheet, in thousands", "2024 | 2023", ...body, line("Total assets", sections.flat())].join("\n");
}

test("rounding never fails a sum", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(section, { minLength: 2, maxLength: 4 }), async (sections) => {
      const { alarms } = await checked({ "a.txt": print(sections) });
      expect(alarms.filter(({ kind }) => kind !== "gap")).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});
