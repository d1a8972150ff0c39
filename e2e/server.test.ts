import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generateSource } from "oazapfts";
import { describe, expect, it, onTestFinished } from "vitest";
import { pdfOf } from "../src/documents/files.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { HAWKISH, served, WELL } from "./server.fixture.js";

const NONE = ["--model", "none"];

describe("serve", () => {
  it("completes a deliberation through a client generated from its OpenAPI file", async () => {
    const model = await mock((request) => (request.body.response_format ? "{}" : steady(request)));
    const { url, get } = await served(model.free);
    // Inside the project, so that the client finds its runtime.
    const out = fileURLToPath(new URL("../out", import.meta.url));
    mkdirSync(out, { recursive: true });
    const folder = mkdtempSync(join(out, "client-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "client.ts"), await generateSource((await get("/openapi.json")).body));
    const client = await import(join(folder, "client.ts"));

    const contents = Buffer.from(await pdfOf([["The lease has no break clause."]])).toString("base64");
    const documents = [{ name: "lease.pdf", contents, encoding: "base64" }, "Rent is due on Fridays."];
    const { status, data } = await client.deliberate(
      { question: "Should we sign?", roles: ["Legal"], documents },
      {},
      { baseUrl: url },
    );
    expect([status, data.status]).toEqual([200, "finished"]);
    expect(data.outcome.perspectives).toHaveLength(3);
    expect(data.outcome.challenges).toHaveLength(2);
    expect(data.outcome.synthesis).toContain("We weigh the");
    const prompts = model.requests.map(({ prompt }) => prompt).join();
    for (const words of ["no break clause", "due on Fridays"]) expect(prompts).toContain(words);
    expect((await client.getArtifact(data.id, "memo.md", { baseUrl: url })).data).toContain(
      data.outcome.recommendation,
    );
  });

  it("streams a run's log, and goes on after a dropped connection with nothing lost or repeated", async () => {
    const model = await mock();
    const { post, stream, operator } = await served(model.guided);
    const { status, body } = await post("/runs", { scenario: WELL });
    expect([status, body.status, body.outcome]).toEqual([202, "running", null]);

    const path = `/runs/${body.id}/events`;
    const before = await stream(path, { until: ({ data }) => (data as { type: string }).type === "spoke" });
    const after = await stream(path, { headers: { "last-event-id": before.at(-1)?.id ?? "" } });
    const events = [...before, ...after].filter(({ event }) => event === "event").map(({ data }) => data);
    expect(events).toEqual(await operator.stored((store) => store.log(body.id)));
    expect(after.findLast(({ event }) => event === "run")?.data).toMatchObject({
      status: "finished",
      outcome: { turns: expect.any(Number) },
    });

    const linesOf = async (headers = {}) =>
      (await stream(`/runs/${body.id}/scenes`, { headers })).flatMap(({ data }) => data.lines ?? []);
    const all = await linesOf();
    expect(await linesOf({ "last-event-id": String(all[3].seq) })).toEqual(all.filter(({ seq }) => seq > all[3].seq));
  });

  it("makes one run of repeated submissions, even at once or after a restart", async () => {
    const first = await served(NONE);
    const key = { "idempotency-key": "k1" };
    const together = await Promise.all([1, 2, 3].map(() => first.post("/runs", { scenario: "supplier" }, key)));
    expect((await first.post("/runs", { scenario: "summit" }, key)).body.error.code).toBe("input.idempotency");
    // A refused request leaves its key free.
    expect((await first.post("/runs", { scenario: "sumit" }, { "idempotency-key": "k2" })).status).toBe(400);
    expect((await first.post("/runs", { scenario: WELL }, { "idempotency-key": "k2" })).status).toBe(202);
    first.child.kill("SIGTERM");
    expect((await first.ended).status).toBe(0);

    const second = await served(NONE, { as: first.operator });
    const again = await second.post("/runs", { scenario: "supplier" }, key);
    expect(new Set([...together, again].map(({ body }) => body.id))).toEqual(
      new Set([expect.stringMatching(/^\w{8}$/)]),
    );
    expect((await second.get("/runs")).body).toHaveLength(2);
  });

  it.each(["SIGKILL", "SIGTERM"] as const)(
    "goes on with a run after %s, and leaves a paused one paused",
    async (signal) => {
      const model = await mock();
      const first = await served(model.guided);
      const spent = (await first.post("/runs", { scenario: WELL, maxRequests: 0 })).body;
      await first.when(`/runs/${spent.id}`, { status: "paused", pause: { code: "budget.spent" } });
      expect((await first.raw(`/runs/${spent.id}/events`, { method: "HEAD" })).status).toBe(200);
      const held = model.holdAt(3);
      const { id } = (await first.post("/runs", { scenario: WELL })).body;
      await held;
      first.child.kill(signal);
      await first.ended;
      model.release();

      const second = await served(model.guided, { as: first.operator });
      await second.when(`/runs/${id}`, { status: "finished" });
      expect((await second.get(`/runs/${spent.id}`)).body).toMatchObject({ status: "paused", usage: { requests: 0 } });
      await second.post(`/runs/${spent.id}/resume`, { maxRequests: null });
      await second.when(`/runs/${spent.id}`, { status: "finished" });
    },
  );

  it("pauses through a second server on the same store, takes news, and resumes", async () => {
    const model = await mock();
    const first = await served(model.guided);
    const other = await served(model.guided, { as: first.operator });
    const held = model.holdAt(4);
    const { id } = (await first.post("/runs", { scenario: WELL })).body;
    await held;
    await other.post(`/runs/${id}/pause`);
    await other.when(`/runs/${id}`, { status: "paused", pause: { code: "run.interrupted" } });
    model.release();

    expect((await other.post(`/runs/${id}/injects`, { text: "Rain.", to: ["Orchid"] })).body.error.remedy).toContain(
      '"Orchard"',
    );
    const news = { text: "The county offers a meter free.", for: "use", to: ["Orchard"] };
    for (const _ of [1, 2])
      expect((await other.post(`/runs/${id}/injects`, news, { "idempotency-key": "n" })).status).toBe(202);
    await other.post(`/runs/${id}/resume`);
    const heard = async (actor: string) =>
      (await first.stream(`/runs/${id}/events?actor=${actor}`)).filter(({ data }) => data.type === "injected");
    expect(await heard("Orchard")).toMatchObject([{ data: { point: { text: news.text, option: "use" } } }]);
    expect(await heard("Households")).toEqual([]);
    expect((await first.post(`/runs/${id}/injects`, news)).status).toBe(409);
  });

  it("explains, interviews and forks a run, down to its calls", async () => {
    const model = await mock();
    const { post, get, when } = await served(model.guided);
    const { id } = (await post("/runs", { scenario: WELL })).body;
    await when(`/runs/${id}`, { status: "finished" });
    const { turn, actor, step } = (await get(`/runs/${id}/turns`)).body.findLast(
      ({ spoken }: { spoken: boolean }) => spoken,
    );
    expect((await get(`/runs/${id}/turns/${turn}`)).body).toMatchObject({ decision: { actor }, causes: null });
    const calls = (await get(`/runs/${id}/calls?step=${encodeURIComponent(step)}`)).body;
    expect(new Set(calls.map((call: { actor: string }) => call.actor))).toEqual(new Set([actor]));

    const { links, origin } = (await post(`/runs/${id}/explanations`, { turn })).body;
    expect((await get(`/runs/${id}/turns/${turn}`)).body.causes).toEqual({ links, origin });
    const { exchanges } = (await post(`/runs/${id}/interviews`, { actor, questions: ["Why?"] })).body;
    expect(exchanges).toMatchObject([{ question: "Why?", answer: expect.stringContaining("We weigh") }]);
    expect((await get(`/runs/${id}/interviews`)).body).toMatchObject([{ actor, exchanges }]);

    const change = { actors: [{ name: "Orchard", walkAway: 99 }] };
    const fork = (await post(`/runs/${id}/forks`, { turn: 2, change, inject: "The pump has failed." })).body;
    const { parent } = await when(`/runs/${fork.id}`, { status: "finished", parent: { id, turn: "2" } });
    expect(parent.changes.join()).toMatch(/Orchard.*The pump has failed/);
  });

  it("holds an order for review, and plays on after a verdict", async () => {
    const { post, get, when, raw } = await served(NONE);
    const { id } = (await post("/runs", { scenario: HAWKISH })).body;
    await when(`/runs/${id}`, { status: "paused", pause: { code: "run.held" } });
    const [{ held, milder }] = (await get(`/runs/${id}/reviews`)).body;
    expect(held.severity).toBeGreaterThan(milder.severity);
    await post(`/runs/${id}/reviews`, { verdict: "replace", note: "Too soon." });
    await expect.poll(async () => (await get(`/runs/${id}`)).body.status, { timeout: 60_000 }).not.toBe("running");
    expect(await (await raw(`/runs/${id}/artifacts/private%2Ftranscript.md`)).text()).toContain("Too soon.");
  });

  it("studies a scenario that was sent, beside its variant", async () => {
    const { post, get, when, raw } = await served(NONE);
    const stubborn = { actors: WELL.actors.map(({ name }) => ({ name, walkAway: 90 })) };
    const { status, body } = await post("/studies", {
      scenario: { ...WELL, variants: { stubborn } },
      runs: 3,
      variants: ["stubborn"],
    });
    expect([status, body.status]).toEqual([202, "running"]);
    const { arms } = await when(`/studies/${body.id}`, { status: "finished" });
    expect(arms.map(({ runs }: { runs: { ending: string }[] }) => runs.map(({ ending }) => ending))).toEqual([
      ["a deal", "a deal", "a deal"],
      ["no deal", "no deal", "no deal"],
    ]);
    expect((await get(`/runs/${arms[1].runs[0].id}`)).body.partOf).toBe(body.id);
    const page = await raw(`/runs/${body.id}/artifacts/study.html`);
    expect(page.headers.get("content-type")).toContain("text/html");
    expect(await page.text()).toContain(WELL.title);
  });

  it("gives every error a code and a remedy, and a scenario's faults their places", async () => {
    const { post, get, raw } = await served(NONE);
    const actors = [WELL.actors[0], { ...WELL.actors[1], stance: "", positions: { bore: "usage" } }];
    const refusals = [
      [await get("/runs/zzzz"), 404, "input.run-unknown"],
      [await get("/nowhere"), 404, "input.route"],
      [await post("/runs", { scenario: "summit", seed: -1 }), 400, "input.request"],
      [await post("/runs", { scenario: "sumit" }), 400, "input.example"],
      [
        await post("/deliberate", {
          question: "Sign?",
          documents: [{ name: "a.pdf", contents: "%", encoding: "base64" }],
        }),
        400,
        "input.request",
      ],
      [await post("/deliberate", { question: "Sign?" }), 400, "input.model"],
      [await post("/scenarios/check", { scenario: { ...WELL, actors } }), 400, "input.scenario"],
    ] as const;
    for (const [{ status, body }, wanted, code] of refusals) {
      expect([status, body.error]).toEqual([
        wanted,
        expect.objectContaining({ code, remedy: expect.stringMatching(/\w/) }),
      ]);
    }
    expect(refusals.at(-1)?.[0].body.error.problems[0].path).toEqual(["actors", 1, "stance"]);
    for (const body of ["{", Buffer.from(JSON.stringify({ scenario: { ...WELL, title: "Café" } }), "latin1")])
      expect((await raw("/runs", { method: "POST", body })).status).toBe(400);
    expect((await get("/runs")).body).toEqual([]);
  });
});
