import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pdfOf } from "../src/documents/files.fixture.js";
import type { Received } from "../src/models/server.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { negotiator } from "./negotiator.fixture.js";

const QUESTION = "Should we move the depot?";
const CLAUSE = "The lease has no break clause.";
const LIBRARY = new URL("../dist/index.js", import.meta.url).href;

function objecting(request: Received, otherwise = steady): string {
  if (!request.prompt.includes(CLAUSE) || !request.prompt.includes('"quotation"')) return otherwise(request);
  const text = "We could never leave under that lease.";
  return JSON.stringify(
    request.prompt.includes('"concerns"')
      ? { concerns: [{ side: "for", option: "short", quotation: CLAUSE, text }] }
      : { objections: [{ quotation: CLAUSE, objection: text, fix: "Ask for one." }] },
  );
}

describe("deliberate", { timeout: 120_000 }, () => {
  it.each(["guided", "free"] as const)("gives the run as JSON and writes the memo, on a %s model", async (latitude) => {
    const [{ cli, read }, model] = [user(), await mock()];
    const done = await cli(
      "deliberate",
      QUESTION,
      "--roles",
      "legal, finance,",
      "--out",
      "out",
      "--json",
      ...model[latitude],
    );
    expect(done.status).toBe(0);
    const { protocol, outcome } = done.json();
    expect(protocol).toBe("deliberation");
    expect(outcome.perspectives).toMatchObject([{ role: "legal" }, { role: "finance" }, { role: expect.any(String) }]);
    expect(outcome.challenges).toHaveLength(2);
    expect(outcome.synthesis).toContain("We weigh the");
    expect(read("out/memo.md")).toContain(outcome.recommendation);
  });

  it("resumes without its document, and prints the memo", async () => {
    const [{ cli, write, read, folder }, model] = [user(), await mock(objecting)];
    write("plan.md", `# Lease\n${CLAUSE}`);
    const paused = await cli(
      "deliberate",
      QUESTION,
      "--doc",
      "plan.md",
      "--max-requests",
      "2",
      "--json",
      ...model.free,
    );
    expect(paused.status).toBe(3);
    rmSync(join(folder, "plan.md"));
    await cli("report", paused.json().id, "--out", "out");
    expect(read("out/memo.md")).toContain("has not finished");
    const done = await cli("resume", paused.json().id, "--max-requests", "99", "--out", "out");
    expect(read("out/memo.md")).toContain(`“${CLAUSE}” (plan.md, under “Lease”)`);
    expect(done.stdout).toContain(read("out/memo.md"));
  });

  it("refuses bad input before anything starts", async () => {
    const [{ cli, folder, stored }, model] = [user(), await mock()];
    writeFileSync(join(folder, "scan.pdf"), await pdfOf([null]));
    const cases = [
      [[QUESTION, "--model", "none"], "--model local"],
      [[" ", ...model.free], "There is no question"],
      [["Why? ".repeat(2000), ...model.free], "--doc FILE"],
      [[QUESTION, "--rounds", "4", ...model.free], "0, 1, 2 or 3"],
      [[QUESTION, "--roles", "legal,Legal", ...model.free], "already called"],
      [[QUESTION, "--doc", "scan.pdf", ...model.free], "scanned"],
    ] as const;
    for (const [args, words] of cases) {
      expect(await cli("deliberate", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    }
    expect(await stored((store) => store.runs())).toEqual([]);
    expect(model.requests).toEqual([]);
  });

  it("checks and plays a scenario, with a seat's own model and a document beside the file", async () => {
    const [{ cli, write, folder, stored }, model] = [user(), await mock(objecting)];
    mkdirSync(join(folder, "case"));
    write("case/plan.txt", CLAUSE);
    write(
      "case/ask.yaml",
      `protocol: deliberation\nquestion: ${QUESTION}\ndocuments: plan.txt\nrounds: 1\nroles: [a, b, { name: c, focus: Cash }]\nchallenger: { model: "openai-compatible:other-70b" }\n`,
    );
    const checked = (await cli("check", "case/ask.yaml", "--json", ...model.free)).json();
    expect(model.requests).toEqual([]);
    const { id, outcome } = (await cli("run", "case/ask.yaml", "--json", ...model.free)).json();
    expect(outcome.ledger).toMatchObject([
      { quotation: { place: "plan.txt, paragraph 1" } },
      { raisedBy: [{ role: "Challenger" }] },
    ]);
    const calls = await stored((store) => store.calls(id));
    expect(calls.filter((call) => call.model.includes("other")).map(({ actor }) => actor)).toEqual(["Challenger"]);
    expect(Math.abs(checked.estimate.requests - calls.length)).toBeLessThan(5);
  });

  it("is a library call that takes a document's contents", async () => {
    const [{ node }, model] = [user(), await mock(objecting)];
    const options = {
      model: model.free[1],
      baseUrl: model.url,
      rounds: 0,
      documents: [{ name: "plan.txt", contents: CLAUSE }],
    };
    const script = `const { deliberate } = await import(${JSON.stringify(LIBRARY)});
      console.log(JSON.stringify(await deliberate("Sign?", ${JSON.stringify(options)})));`;
    const { outcome } = (await node("--input-type=module", "-e", script).ended).json();
    expect(outcome).toMatchObject({ challenges: [], ledger: [{ quotation: { text: CLAUSE } }] });
  });

  it("shares its reader with a conference, whose saved scenario keeps the citation", async () => {
    const [{ cli, write, read }, model] = [user(), await mock((request) => objecting(request, negotiator))];
    write("lease.md", `# Exit\n${CLAUSE}`);
    write(
      "talks.yaml",
      `title: Lease
situation: The lease ends.
rounds: 1
topics: [{ id: term, question: "How long is the lease?", options: { short: Two years, long: Ten years } }]
actors:
  - { name: Port, stance: Rebuild., positions: { term: long } }
  - { name: Ferry, stance: Stay free., positions: { term: short }, documents: [lease.md] }
`,
    );
    expect((await cli("run", "talks.yaml", "--out", "out", ...model.free)).status).toBe(0);
    expect(read("out/private/scenario.yaml")).toContain("cites: lease.md, under “Exit”");
    expect((await cli("check", "out/private/scenario.yaml", "--model", "none")).status).toBe(0);
  });
});
