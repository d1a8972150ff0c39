import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Received } from "../../src/models/server.fixture.js";
import { checked, writing } from "../../src/protocols/swarm/swarm.fixture.js";
import { user } from "../cli.fixture.js";
import { mock, uncritical } from "../mock.fixture.js";
import { served, WELL } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const NEWS = "A survey has found water at ninety metres.";

describe("looking back in the browser", () => {
  it("descends from the timeline to a raw call, sees as an actor, interviews and forks", async () => {
    const model = await mock();
    const server = await served(model.guided);
    const { id } = (await server.post("/runs", { scenario: WELL })).body;
    await server.when(`/runs/${id}`, { status: "finished" });
    const { page, press, follow, fill, see, unfold, audit } = await visit(`${server.url}/app/runs/${id}`);
    await see("Read the report");
    await audit("table");
    await follow("Report");
    await audit("report");
    await follow("Timeline");
    await page.getByRole("columnheader", { name: "Households" }).waitFor();
    await audit("timeline");

    const move = page.getByRole("button", { name: /^Turn 2\b(?!\.)/ });
    await move.focus();
    await page.keyboard.press("Enter");
    await see(/^The moves that .* weighed$/);
    await page.keyboard.press("Escape");
    await page.locator(".move:focus", { hasText: "Turn 2" }).waitFor();
    await move.click();
    await page.reload();
    await audit("turn");
    await press("Test the causes");
    await see(/Asked again with nothing removed/);
    await unfold("Raw calls");
    await unfold(/^Say/);
    const turn = (await server.get(`/runs/${id}/turns/2`)).body;
    const shown = await page.locator("dialog pre").allTextContents();
    expect(shown.at(-1)).toContain("We weigh the");
    expect(model.requests.some(({ body }) => body.messages[0]?.content === shown[0])).toBe(true);
    await audit("causes");

    await follow("See as this actor");
    const [own, other] = turn.actor === "Orchard" ? ["Quillfeather", "Zanzibar"] : ["Zanzibar", "Quillfeather"];
    await see(own);
    expect(await page.content()).not.toContain(other);
    await audit("view");

    await press(/^Turn 2:/);
    await follow("Interview");
    await fill("Question", "What would change your mind?");
    await press("Ask");
    await page.locator(".exchange", { hasText: "as of turn 2" }).getByText("We weigh the").waitFor();
    await audit("interview");

    await page.goBack();
    await press("Close");
    await page.getByLabel("See as").selectOption("");
    await press(/^Turn 2:/);
    await press("Fork from here");
    await fill("The news", NEWS);
    await audit("fork");
    await press("Fork the run");
    await see("Forked at turn 2");
    await page.locator(".transcript").getByText(NEWS).first().waitFor();
    await follow("Read the report");
    await see("Beside the earlier run");
    await audit("fork-report");
  });

  it("studies an example against a variant, and descends from its plots to a single run", async () => {
    const server = await served(["--model", "none"]);
    const { page, press, follow, fill, see, audit } = await visit(`${server.url}/app/examples/supplier`);
    await press("Study");
    await fill("Runs", "4");
    await page.getByRole("group", { name: "Compare with variants" }).getByRole("checkbox").first().check();
    await audit("example");
    await press("Start the study");
    await page.locator(".embedded svg").first().waitFor();
    await page.locator(".embedded").getByText(/of 4/).first().waitFor();
    await audit("study");
    await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Runs" }).click();
    await page.locator(".seed").nth(7).waitFor();
    await audit("study-runs");
    await follow(/^Seed 3/);
    await see("seed 3");
    await page.locator(".move, .turn").first().waitFor();
    await follow("Study");
    await page.locator(".seed").first().waitFor();
    await page
      .getByRole("region", { name: /^Variant/ })
      .getByRole("link")
      .first()
      .click();
    await page.locator(".kicker", { hasText: "Variant “rival-bid”" }).waitFor();

    const { id } = (await server.post("/studies", { scenario: "supplier", variant: "rival-bid", runs: 1 })).body;
    await page.goto(`${server.url}/app/studies/${id}/runs`);
    for (const name of [/\(variant “rival-bid”\)$/, /^Variant “rival-bid”$/])
      await page.getByRole("heading", { name }).waitFor();
    const readReport = async (name: string) => (await server.raw(`/runs/${id}/artifacts/${name}`)).text();
    expect(await readReport("private/study.md")).toMatch(/# .*variant “rival-bid”/);
    expect(await readReport("study.md")).not.toContain("rival-bid");
    await follow("Findings");
    await page.locator(".embedded").getByText("Method and cost").waitFor();
    expect(
      await page
        .locator(".embedded")
        .getByText(new RegExp(`${id}|dissensus [a-z]`))
        .count(),
    ).toBe(0);
  });

  it("shows a swarm's work and its patch", async () => {
    const model = await mock(() => writing("pump.conf", "right\n"));
    const operator = user();
    const task = { protocol: "swarm", goal: "Put the pump right.", verify: "sh check.sh", files: checked("pump") };
    operator.write("task.json", JSON.stringify(task));
    const { id } = (await operator.cli("solve", "--config", "task.json", "--json", ...model.free)).json();
    const server = await served(["--model", "none"], { as: operator });
    const { page, press, follow, audit } = await visit(`${server.url}/app/runs/${id}`);
    expect(await page.getByRole("list", { name: "Tasks" }).innerText()).toContain("Merged");
    await page.locator(".transcript").getByText("changed pump.conf").first().waitFor();
    await audit("swarm");
    await follow("Report");
    await page.locator(".embedded").getByText("+right").waitFor();
    await audit("swarm-report");
    const [download] = await Promise.all([page.waitForEvent("download"), press(/patch\.diff/)]);
    expect(readFileSync(await download.path(), "utf8")).toContain("-wrong\n+right");
  });
});

describe("markup in a name, a speech or a document", () => {
  const MARKUP = `<img src=x onerror="planted()"><u id=planted>&amp;%25</u></svg></script>`;

  it("stays text in every view, and in the files that a browser can open", async () => {
    const model = await mock((request: Received) => uncritical(request).replace(/^We weigh/, `${MARKUP} We weigh`));
    const server = await served(model.guided);
    const name = "<u id=planted>O'R&amp;%25</u>";
    const scenario = JSON.parse(
      JSON.stringify(WELL)
        .replace(
          /village|August|deeper|Equal|trees|borrow|Quillfeather/g,
          (word) => `${word} ${JSON.stringify(MARKUP).slice(1, -1)}`,
        )
        .replace('"Orchard"', JSON.stringify(name)),
    );
    const documents = [{ name: `${name}.md`, contents: `A survey of the well. ${MARKUP}` }];
    const start = async (path: string, body: object) => (await server.post(path, { documents, ...body })).body.id;
    const run = await start("/runs", { scenario });
    const study = await start("/studies", { scenario, runs: 2, model: "none" });
    const memo = await start("/deliberate", {
      question: `Should we dig? ${MARKUP}`,
      roles: [name, "Legal", "Finance"],
    });
    const seated = await start("/runs", { scenario, people: [name], model: "none" });
    for (const id of [run, study]) await server.when(`/runs/${id}`, { status: "finished" });
    const [{ link }] = (await server.get(`/runs/${seated}/seats`)).body.seats;

    const { page, audit } = await visit(`${server.url}/app`, { refused: ["favicon"] });
    const views = [
      ["/app/runs", ".rows"],
      [`/app/runs/${run}`, ".speech > p"],
      [`/app/runs/${run}?${new URLSearchParams({ as: name })}`, ".papers"],
      [`/app/runs/${run}/negotiation`, ".course"],
      [`/app/runs/${run}/timeline`, "thead"],
      [`/app/runs/${run}?turn=1`, "dialog .chances"],
      [`/app/runs/${run}/report`, ".embedded"],
      [`/app/runs/${memo}/report`, ".memo"],
      [`/app/studies/${study}`, ".embedded"],
      [`/app/runs/${seated}/seats`, ".card h2"],
      [`/runs/${run}/artifacts/report.html`, "body"],
      [`/runs/${run}/artifacts/seating.svg`, "svg"],
      [`/runs/${study}/artifacts/study.html`, "body"],
      [link, ".papers"],
    ];
    for (const [path, part = ""] of views) {
      await page.goto(server.url + path);
      await page.locator(part, { hasText: "<u id=planted>" }).first().waitFor();
      expect(await page.locator("#planted, [onerror]").count(), path).toBe(0);
    }
    await audit("markup");
  });
});
