import { expect, it } from "vitest";
import { findNamedPath, giveFirstReader, setReader } from "./readers.js";

it("a new document is for everyone only while none is private, and has one reader once that is chosen", () => {
  const scenario = { actors: [{ name: "Ann" }, { name: "Bo" }] };
  giveFirstReader(scenario, "lease.pdf");
  expect(scenario).toHaveProperty("documents", ["lease.pdf"]);
  setReader(scenario, "lease.pdf", 2);
  giveFirstReader(scenario, "budget.pdf");
  expect(scenario).toEqual({ actors: [{ name: "Ann" }, { name: "Bo", documents: ["lease.pdf"] }] });
});

it("a file takes the path by which the scenario names it, unless several would fit", () => {
  const scenario = { documents: ["papers/lease.pdf", "a/notes.md"], chair: { documents: "b/notes.md" } };
  expect(["lease.pdf", "notes.md"].map((file) => findNamedPath(scenario, file))).toEqual([
    "papers/lease.pdf",
    "notes.md",
  ]);
});
