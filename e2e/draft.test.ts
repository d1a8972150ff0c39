import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { pdfOf, wordOf } from "../src/documents/files.fixture.js";
import { replyOnRoof } from "../src/scenario/draft/replies.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { served } from "./server.fixture.js";

const BRIEF = "Who pays for the roof?";

function reader() {
  return mock((request) => replyOnRoof(request.prompt) ?? steady(request));
}

describe("draft", () => {
  it("reads PDF, Word and Markdown, and writes a file that passes check from another folder", async () => {
    const [model, { cli, read, write, folder }] = [await reader(), user()];
    mkdirSync(join(folder, "papers"));
    writeFileSync(join(folder, "papers/a.pdf"), await pdfOf([["Minutes."], ["The tenants oppose a higher rent."]]));
    writeFileSync(join(folder, "b.docx"), await wordOf(["# Owner", "The landlord wants a higher rent."]));
    write("c.md", "\uFEFF# Bank\r\n\r\n- The lender **insists** on a survey.\r\n");
    const flags = [
      "--doc",
      "papers/a.pdf",
      "--shared-doc",
      "b.docx",
      "--doc",
      "c.md",
      "--out",
      "plans",
      ...model.guided,
    ];
    expect((await cli("draft", BRIEF, ...flags)).status).toBe(0);

    const yaml = read("plans/scenario.yaml");
    expect(parse(yaml)).toMatchObject({
      documents: ["../b.docx"],
      actors: [{ name: "Tenants" }, { name: "Landlord" }],
    });
    expect(yaml).not.toContain("../c.md");
    for (const place of ["a.pdf, page 2", "b.docx, under “Owner”"]) expect(yaml).toContain(`# From ${place}`);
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
      [[BRIEF, "--as", " "], "the party that you are"],
      [[BRIEF, "--model", "none"], "needs a model"],
    ] as const) {
      expect(await cli("draft", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(complaint) });
    }
    expect(await stored((store) => store.runs())).toEqual([]);
  });

  it("leads over HTTP from a paragraph to a report, with its documents sent once and only the shared one read", async () => {
    const model = await reader();
    const { post, when, raw } = await served(model.guided);
    const contents = "The tenants oppose a higher rent. The landlord wants one.";
    const documents = [
      { name: "Müller.txt".normalize("NFD"), contents },
      { name: "own.txt", contents: "The roof fund is in the teapot." },
    ];
    const { id: draft } = (await post("/drafts", { brief: BRIEF, documents, shared: ["Müller.txt"] })).body;
    const { scenario } = (await when(`/runs/${draft}`, { status: "finished" })).outcome;
    expect((await post("/runs", { scenario })).body.error.code).toBe("input.document-missing");
    const drafting = model.requests.length;
    const { id } = (await post("/runs", { scenario, draft })).body;
    await when(`/runs/${id}`, { status: "finished" });
    expect(await (await raw(`/runs/${id}/artifacts/report.html`)).text()).toContain("Landlord");
    const played = model.requests
      .slice(drafting)
      .map(({ prompt }) => prompt)
      .join();
    expect([played.includes("The landlord wants one"), played.includes("teapot")]).toEqual([true, false]);
  });
});
