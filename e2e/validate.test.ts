import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";

test("a study is compared with real teams by variant, and its report then says so", async () => {
  const { cli, write, read } = user();
  const study = (
    await cli("study", "supplier", "--runs", "6", "--model", "none", "--variants", "rival-bid", "--json")
  ).json();
  expect(study.summary.join(" ")).toContain("Validation: None.");
  const rows = study.runs.map(({ outcome }) => `base;${outcome.deal.price};<b>Cash is short</b>`);
  write("teams.csv", ["Case;Agreed price;Why", ...rows, "storm;freeze;Weather"].join("\r\n"));

  const flags = ["--map", "Agreed price=price", "--by", "case", "--reasons", "why", "--out", "out", "--json"];
  expect((await cli("validate", study.id, "teams.csv", ...flags)).json()).toMatchObject({
    kind: "human data",
    error: 0,
    different: false,
    unmatched: ["rival-bid", "storm"],
    reasons: { explained: 3, unmatched: ["<b>Cash is short</b>", "Weather"] },
  });
  expect(read("out/validation.html")).toContain("&lt;b&gt;Cash is short");
  expect((await cli("report", study.id)).stdout).toContain("Validation: Human data, 6 rows of teams.csv");

  const unmapped = await cli("validate", study.id, "teams.csv");
  expect([unmapped.status, unmapped.stderr]).toEqual([2, expect.stringContaining("--map COLUMN=TOPIC")]);
});

test("two files of people are compared, with a measure of the caller's own", async () => {
  const { node, write } = user();
  write("model.csv", "table,before,after\n1,a,a\n1,b,b\n2,a,a\n2,b,a\n");
  write("people.csv", "table,before,after\n1,a,b\n1,b,b\n2,a,b\n2,b,b\n");
  const script = `
    import { validate } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const measures = { b: (rows) => rows.filter(({ choices }) => choices.pick === "b").length };
    const options = { map: { after: "pick" }, first: { before: "pick" }, group: "table", measures };
    console.log(JSON.stringify(await validate("model.csv", "people.csv", options)));`;
  expect((await node("--input-type=module", "--eval", script).ended).json()).toMatchObject({
    error: 0.75,
    shares: [
      { simulated: { count: 1, of: 4 }, real: { count: 2, of: 4 } },
      { simulated: { count: 1, of: 2 }, real: { count: 2, of: 2 } },
    ],
    measures: [{ name: "b", simulated: 1, real: 4 }],
  });
});
