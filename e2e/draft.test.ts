import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { pdfOf, wordOf } from "../src/documents/files.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { served } from "./server.fixture.js";

const BRIEF = "Who pays for the roof?";

/** Takes the first two words of a sentence for its speaker. */
function reader() {
  return mock((request) =>
    request.prompt.includes("Copy the name")
      ? (/(The \w+)[^\n]*$/.exec(request.prompt)?.[1] ?? "Nobody")
      : steady(request),
  );
}

describe("draft", () => {
  it("reads PDF, Word and Markdown, and writes a file that passes check from another folder", async () => {
    const [model, { cli, read, write, folder }] = [await reader(), user()];
    mkdirSync(join(folder, "papers"));
    writeFileSync(join(folder, "papers/a.pdf"), await pdfOf([["Minutes."], ["The tenants oppose a higher rent."]]));
    writeFileSync(join(folder, "b.docx"), await wordOf(["# Owner", "The landlord wants a higher rent."]));
    write("c.md", "\uFEFF# Bank\r\n\r\n- The lender **insists** on a survey.\r\n");
    const flags = ["--doc", "papers/a.pdf", "--doc", "b.docx", "--doc", "c.md", "--out", "plans", ...model.guided];
    expect((await cli("draft", BRIEF, ...flags)).status).toBe(0);

    const yaml = read("plans/scenario.yaml");
    expect(parse(yaml).actors).toMatchObject([{ name: "Tenants" }, { name: "Landlord" }, { name: "Lender" }]);
    for (const place of ["a.pdf, page 2", "b.docx, under “Owner”", "c.md, under “Bank”: “The lender insists"])
      expect(yaml).toContain(`# From ${place}`);
    expect((await cli("check", "plans/scenario.yaml", "--json")).json().dealPossible).toBe(true);
  });

  it("resumes after a spent budget, and never replaces a file", async () => {
    const [model, { cli, read, write }] = [await reader(), user()];
    write("scenario.yaml", "mine");
    const paused = await cli("draft", BRIEF, "--max-requests", "1", "--json", ...model.guided);
    expect(paused.status).toBe(3);
    expect((await cli("resume", paused.json().id, "--max-requests", "none")).status).toBe(0);
    expect([read("scenario.yaml"), parse(read("scenario-2.yaml")).title]).toEqual(["mine", BRIEF]);
  });

  it("refuses bad input before it stores anything", async () => {
    const { cli, stored } = user();
    for (const [args, complaint] of [
      [[" "], "empty"],
      [["word ".repeat(2000)], "as a document"],
      [[BRIEF, "--doc", "lost.pdf"], "no such file"],
      [[BRIEF, "--model", "none"], "needs a model"],
    ] as const) {
      expect(await cli("draft", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(complaint) });
    }
    expect(await stored((store) => store.runs())).toEqual([]);
  });

  it("leads over HTTP from a paragraph to a report, with its document sent once", async () => {
    const { post, when, raw } = await served((await reader()).guided);
    const contents = "The tenants oppose a higher rent. The landlord wants one.";
    const documents = [{ name: "Müller.txt".normalize("NFD"), contents }];
    const { id: draft } = (await post("/drafts", { brief: BRIEF, documents })).body;
    const { scenario } = (await when(`/runs/${draft}`, { status: "finished" })).outcome;
    expect((await post("/runs", { scenario })).body.error.code).toBe("input.document-missing");
    const { id } = (await post("/runs", { scenario, draft })).body;
    await when(`/runs/${id}`, { status: "finished" });
    expect(await (await raw(`/runs/${id}/artifacts/report.html`)).text()).toContain("Landlord");
  });
});
