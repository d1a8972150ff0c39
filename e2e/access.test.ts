import { mkdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checked, writing } from "../src/protocols/swarm/swarm.fixture.js";
import { LIMITS } from "../src/server/limits.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { clientOf, served, TOKEN, WELL } from "./server.fixture.js";

const NONE = ["--model", "none"];

/** `fetch` will not set a Host, or declare a length that it does not send. */
function statusWith(url: string, headers: Record<string, string>, method = "GET"): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers }, ({ statusCode }) => {
      resolve(statusCode);
      sent.destroy();
    });
    sent.on("error", reject).flushHeaders();
  });
}

describe("who gets in", () => {
  it.each([
    [{}, ["--host", "0.0.0.0"], "needs tokens"],
    [{}, ["--url", "https://rehearse.example"], "needs tokens"],
    [{ DISSENSUS_TOKENS: "secret" }, [], "at least 24 characters"],
  ])("does not start with %j and %j", async (env, flags, complaint) => {
    const { status, stderr } = await user(env).cli("serve", "--port", "0", ...NONE, ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(complaint)]);
  });

  it("refuses a foreign Host or Origin, a large body and a flood", async () => {
    const { url, post } = await served(NONE);
    const { port } = new URL(url);
    expect(url).toContain("127.0.0.1");
    for (const path of ["/runs", "/health", "/app"]) {
      for (const host of ["rebound.example", `127.0.0.1.rebound.example:${port}`])
        expect(await statusWith(url + path, { host })).toBe(403);
      for (const origin of ["https://other.example", "null", "http://127.0.0.1:1"])
        expect(await statusWith(url + path, { origin })).toBe(403);
    }
    expect(await statusWith(`${url}/runs`, { host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(
      200,
    );
    expect(await statusWith(`${url}/runs`, { authorization: "Bearer seat.abc.guess" })).toBe(401);
    expect(await statusWith(`${url}/runs`, { "content-length": String(LIMITS.bytes.operator + 1) }, "POST")).toBe(413);

    const flood = await Promise.all(Array.from({ length: LIMITS.work + 1 }, () => post("/runs", {})));
    const refused = flood.find(({ status }) => status === 429);
    expect(Number(refused?.headers.get("retry-after"))).toBeGreaterThan(0);
  });

  it("lets a request choose only the operator's models, within the operator's limits, and read no file", async () => {
    const [model, operator] = [await mock(), user()];
    operator.write("private.txt", "The combination is in the teapot.");
    operator.write("summit", JSON.stringify({ ...WELL, title: "From the working folder" }));
    const path = join(operator.folder, "private.txt");
    const { post, get, when } = await served([...model.guided, "--max-requests", "2"], { as: operator });
    const { id } = (await post("/runs", { scenario: WELL, model: "none" })).body;
    await when(`/runs/${id}`, { status: "finished" });

    const withSeat = (card: object) => ({ ...WELL, actors: [WELL.actors[0], { ...WELL.actors[1], ...card }] });
    const changed = (card: object) => ({ change: { actors: [{ name: "Orchard", ...card }] } });
    const other = "openai-compatible:other";
    const attempts: [string, object, string][] = [
      ["/runs", { scenario: WELL, model: other }, "does not offer"],
      ["/runs", { scenario: WELL, model: `local:${path}` }, "does not offer"],
      ["/runs", { scenario: WELL, baseUrl: model.url }, "Unrecognized key"],
      ["/runs", { scenario: WELL, out: operator.folder }, "Unrecognized key"],
      ["/runs", { scenario: withSeat({ model: other }) }, "does not offer"],
      ["/runs", { scenario: { ...WELL, chair: { model: other } } }, "does not offer"],
      ["/deliberate", { question: "Sign?", roles: [{ name: "Legal", model: other }] }, "does not offer"],
      ["/studies", { scenario: WELL, models: [other] }, "does not offer"],
      [`/runs/${id}/forks`, changed({ model: `local:${path}` }), "does not offer"],
      [`/runs/${id}/forks`, { model: other }, "does not offer"],
      [`/runs/${id}/interviews`, { actor: "Orchard", questions: ["Why?"], model: other }, "does not offer"],
      [`/runs/${id}/explanations`, { model: other }, "does not offer"],
      ["/runs", { scenario: path }, "no bundled scenario"],
      ["/runs", { scenario: { ...WELL, documents: [path] } }, "was not sent"],
      ["/runs", { scenario: withSeat({ documents: ["private.txt"] }) }, "was not sent"],
      ["/runs", { scenario: { protocol: "deliberation", question: "Sign?", documents: [path] } }, "was not sent"],
      ["/studies", { scenario: { ...WELL, variants: { v: { documents: [path] } } }, variants: ["v"] }, "was not sent"],
      [`/runs/${id}/forks`, changed({ documents: [path] }), "was not sent"],
      [`/runs/${id}/forks`, { change: path }, "does not say what changes"],
    ];
    for (const [route, body, complaint] of attempts) {
      expect((await post(route, body)).body.error?.message, JSON.stringify(body)).toContain(complaint);
    }
    expect((await get(`/runs/${id}/artifacts/${encodeURIComponent(path)}`)).status).toBe(404);
    expect((await post("/scenarios/check", { scenario: "summit" })).body.title).toBe("The AI summit of 2026");
    expect(model.requests).toEqual([]);

    const asked = (await post("/deliberate", { question: "Sign?", documents: [path], maxRequests: 50 })).body;
    expect(asked.pause.code).toBe("budget.spent");
    await post(`/runs/${asked.id}/resume`, { maxRequests: null });
    await when(`/runs/${asked.id}`, { status: "paused", budget: { maxRequests: 2 } });
    expect(model.requests.length).toBeLessThanOrEqual(2);
    expect(JSON.stringify(model.requests)).not.toContain("teapot");
  });

  it("runs a task's commands only with --solve, in the sandbox, and never in a folder of the server's", async () => {
    const [model, operator] = [await mock(() => writing("a.conf", "right")), user()];
    operator.write("private.txt", "The combination is in the teapot.");
    const verify = `cat ${join(operator.folder, "private.txt")}; sh check.sh`;
    const task = { protocol: "swarm", goal: "Put it right.", verify, files: checked("a") };

    const off = await served(model.free, { as: operator });
    for (const path of ["/runs", "/studies", "/scenarios/check"])
      expect((await off.post(path, { scenario: task })).body.error.code).toBe("access.solve");

    const { post, get, when, raw } = await served([...model.free, "--solve"], { as: operator });
    const { id } = (await post("/runs", { scenario: task })).body;
    await when(`/runs/${id}`, { status: "finished", outcome: { verified: true } });
    expect(await (await raw(`/runs/${id}/artifacts/patch.diff`)).text()).toContain("+right");
    const calls = JSON.stringify((await get(`/runs/${id}/calls`)).body);
    expect(calls).toContain("No such file");
    expect(calls).not.toContain("teapot");
    expect((await off.post(`/runs/${id}/forks`)).body.error.code).toBe("access.protocol");

    for (const [keys, complaint] of [
      [{ access: { unsandboxed: true } }, '"access"'],
      [{ files: {} }, "no files"],
      [{ files: { "../a.conf": "" } }, "not inside the workspace"],
      [{ fallback: { model: "openai-compatible:other" } }, "does not offer"],
      [{ swarm: { roles: [{ name: "executor", model: "openai-compatible:other" }] } }, "does not offer"],
    ] as const) {
      expect((await post("/runs", { scenario: { ...task, ...keys } })).body.error?.message).toContain(complaint);
    }

    mkdirSync(join(operator.folder, "project"));
    operator.write("project/a.conf", "wrong");
    const flags = ["--workspace", "project", "--verify", "false", "--max-requests", "0", "--json", ...model.free];
    const own = (await operator.cli("solve", "Put it right.", ...flags)).json();
    expect(own.status).toBe("paused");
    for (const route of ["resume", "forks"])
      expect((await post(`/runs/${own.id}/${route}`)).body.error.code).toBe("access.protocol");
  });

  it("opens each route to its own kind of token and no other", async () => {
    const first = await served(NONE, { token: TOKEN });
    const { post, get, operator } = first;
    let { url } = first;
    const { id } = (await post("/runs", { scenario: WELL, people: ["Orchard"] })).body;
    const [{ token }] = (await get(`/runs/${id}/seats`)).body.seats;
    const [student] = (await post("/classes", { scenario: WELL, students: 1 })).body.students;
    const tokens = { stranger: undefined, seat: token, student: student.token, operator: TOKEN };
    const paths: Record<string, Record<string, { security: object[] }>> = (await clientOf(url).get("/openapi.json"))
      .body.paths;
    const operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { security }]) => ({ path, method, opens: security.flatMap(Object.keys) })),
    );
    expect(operations.filter(({ opens }) => opens.length === 0).map(({ path }) => path)).toEqual(["/health", "/ready"]);
    for (const [at, { path, method, opens }] of operations.filter(({ opens }) => opens.length > 0).entries()) {
      // There are more routes than a stranger may call in a minute, and each process counts for itself.
      if (at % 50 === 49) ({ url } = await served(NONE, { as: operator }));
      expect(opens).toEqual([/^\/(seat|student)/.exec(path)?.[1] ?? "operator"]);
      for (const [role, each] of Object.entries(tokens).filter(([role]) => !opens.includes(role))) {
        const { status } = await clientOf(url, each).raw(path.replace("{id}", id), { method });
        expect(status, `${role} at ${method} ${path}`).toBe(role === "stranger" ? 401 : 403);
      }
    }
    expect((await clientOf(url, `${token}x`).get("/seat")).status).toBe(401);
  });

  it("shows two people at one table their own views and nothing else, until the debriefs are released", async () => {
    const { url, post, get, when, operator } = await served(NONE, { token: TOKEN });
    const injects = [{ topic: "bore", to: ["Households"], text: "A dowser found water at Xanadu." }];
    const { id } = (await post("/runs", { scenario: { ...WELL, injects }, people: ["Orchard", "Households"] })).body;
    const seats: { actor: string; token: string }[] = (await get(`/runs/${id}/seats`)).body.seats;

    /** Passes and agrees to the end, and gives all that the seat was sent. */
    async function sit({ token }: { token: string }): Promise<string> {
      const seat = clientOf(url, token);
      const streams = [seat.stream("/seat/events"), seat.stream("/seat/scenes")];
      const seen: unknown[] = [];
      for (;;) {
        const until = ({ event, data }: { event?: string; data: { cue: unknown; status: string } }) =>
          event === "seat" && (data.cue !== null || data.status === "finished");
        const { cue } = (await seat.stream("/seat/events", { until })).at(-1)?.data ?? {};
        if (!cue) return JSON.stringify([seen, await seat.get("/seat"), await Promise.all(streams)]);
        const move = { step: cue.step, text: cue.question.includes("floor") ? "pass" : "yes" };
        seen.push(cue, await seat.post("/seat/readings", move));
        expect((await seat.post("/seat/moves", move)).status).toBe(202);
        expect((await seat.post("/seat/moves", move)).body.error.code).toBe("run.not-your-turn");
      }
    }
    const [orchard = "", households = ""] = await Promise.all(seats.map(sit));
    await when(`/runs/${id}`, { status: "finished" });
    for (const own of ["Zanzibar", "Xanadu", "37.25", "a tenth of"]) {
      expect(households).toContain(own);
      expect(orchard).not.toContain(own);
    }
    expect(orchard).toContain("Quillfeather");
    expect(households).not.toContain("Quillfeather");

    const seat = clientOf(url, seats[0]?.token);
    const log = await operator.stored((store) => store.log(id));
    const sent = (await seat.stream("/seat/events?actor=Households")).filter(({ event }) => event === "event");
    expect(sent.map(({ data }) => data)).toEqual(
      log.filter(({ audience }) => audience === "all" || audience?.includes("Orchard")),
    );
    await post(`/runs/${id}/debriefs`);
    expect(JSON.stringify((await seat.get("/seat")).body.debrief)).toContain("Zanzibar");
  });

  it("keeps a rival team's papers, talk and ballots from a seat in a wargame", async () => {
    const { url, post, get, when, operator } = await served(NONE);
    const { places } = (await post("/scenarios/check", { scenario: "strait" })).body;
    const { id } = (await post("/runs", { scenario: "strait", people: [places[0]] })).body;
    await when(`/runs/${id}`, { pause: { code: "run.person" } });
    const [{ token }] = (await get(`/runs/${id}/seats`)).body.seats;
    const sent = JSON.stringify(
      await clientOf(url, token).stream("/seat/scenes", { until: ({ event }) => event === "seat" }),
    );

    const [{ scenario }] = (await operator.stored((store) => store.log(id))) as never as [
      { scenario: { teams: { brief: string; members: string[] }[]; actors: { name: string; stance: string }[] } },
    ];
    const [own, rival] = scenario.teams;
    const rivals = scenario.actors.filter(({ name }) => rival?.members.includes(name));
    const quoted = (text = "") => JSON.stringify(text).slice(1, -1);
    expect(sent).toContain(quoted(own?.brief));
    for (const hidden of [rival?.brief, ...rivals.map(({ stance }) => stance)])
      expect(sent).not.toContain(quoted(hidden));
  });
});

it("without tokens, another user of the machine is not the operator", async () => {
  const { url, get } = await served(["--model", "none"]);
  expect((await get("/runs")).status).toBe(200);
  // Only root can be somebody else, and only Linux tells the server so.
  if (process.platform !== "linux" || process.geteuid?.() !== 0) return;
  const script = `process.setuid(65534); fetch("${url}/runs").then(({ status }) => console.log(status))`;
  expect((await user().node("-e", script).ended).stdout).toBe("401\n");
});
