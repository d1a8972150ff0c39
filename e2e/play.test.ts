import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "./cli.fixture.js";
import { WELL } from "./server.fixture.js";

test("a person plays, leaves, comes back, is debriefed, and tries a turn again", async () => {
  const { start, cli, folder, read } = user();
  const typing = (lines, ...args) => {
    const { child, ended } = start(...args, "--json");
    child.stdin.end(lines.map((line) => `${line}\r\n`).join(""));
    return ended;
  };
  const first = ["60 cents", "41 cents for 24 months", "", "/leave"];
  const left = await typing(first, "run", "cartons", "--play", "dairy", "--model", "none", "--out", "out");
  expect([left.status, left.json().pause.code]).toEqual([3, "run.person"]);
  expect(left.stderr).toMatch(/60 is out of range.*Read as: You offer 41 cents, 24 months/s);
  expect(existsSync(join(folder, "out", "report.html"))).toBe(false);

  const { id } = left.json();
  const agreeing = Array(4).fill(["yes", ""]).flat();
  const back = await typing(["47 cents, 36 months", "y", ...agreeing], "resume", id);
  expect([back.status, back.json().outcome.deal.term]).toEqual([0, 36]);
  expect(left.stderr + back.stderr).not.toContain("The bank reviews");
  expect(read("out/private/debrief.md")).toContain("The bank reviews");
  expect(read("out/debrief.md")).toMatch(/May be shared.*Dairy: /s);
  expect(read("out/debrief.md")).not.toMatch(/The bank reviews|worth|walk/);
  expect((await cli("explain", id, "--turn", "2")).stdout).toContain("A person made this move");

  const again = await typing(
    ["48 cents, 48 months", "", ...agreeing],
    "fork",
    id,
    "--turn",
    "2",
    "--card",
    "Packer: { style: Curt. }",
  );
  expect(again.stderr).toContain("Read as: You offer 48 cents, 48 months");
  expect([again.status, again.json().outcome.accepted]).toEqual([0, ["Dairy", "Packer"]]);
});

test("the live display keeps another's news and the secret tallies from a seated person", async () => {
  const { start, write } = user();
  write(
    "well.json",
    JSON.stringify({ ...WELL, injects: [{ round: 1, to: ["Orchard"], text: "A spy saw Xanthippe." }] }),
  );
  const watch = async (...flags) => {
    const { child, ended } = start("run", "well.json", "--model", "none", ...flags);
    child.stdin.end("pass\n\n".repeat(8));
    return (await ended).stderr;
  };
  const [watching, seated] = [await watch(), await watch("--play", "Households")];
  for (const hidden of [/Xanthippe/, /Secret ballot/]) {
    expect(watching).toMatch(hidden);
    expect(seated).not.toMatch(hidden);
  }
  expect(seated).toContain("Round 2");
});

test("a study refuses a person's seat", async () => {
  const { cli, write } = user();
  const actors = [
    { name: "A", stance: "a", model: "Human" },
    { name: "B", stance: "b" },
  ];
  write("s.json", JSON.stringify({ title: "T", situation: "S", topics: ["Q?"], actors }));
  const { status, stderr } = await cli("study", "s.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot wait for a person")]);
});
