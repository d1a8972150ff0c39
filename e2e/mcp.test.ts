import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { replyOnRoof } from "../src/scenario/draft/replies.fixture.js";
import { connected } from "./mcp.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { WELL } from "./server.fixture.js";

describe("mcp", () => {
  it("completes a deliberation for the official client, with progress, and fetches its memo", async () => {
    const { client, call } = await connected((await mock()).free);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["deliberate", "draft", "run", "study", "report"]),
    );
    const heard: { progress: number; message?: string }[] = [];
    const { run, text } = await call(
      "deliberate",
      { question: "Should we sign?" },
      { onprogress: (each) => heard.push(each) },
    );
    expect(run).toMatchObject({ status: "finished", outcome: { challenges: [{ round: 1 }, { round: 2 }] } });
    expect(text).toContain("## Recommendation");
    expect(heard.map(({ message }) => message)).toContain("Challenge 2 of 2");
    expect(heard.map(({ progress }) => progress)).toEqual(heard.map((_, at) => at + 1));
    expect((await call("report", { id: run.id, artifact: "memo.md" })).text).toContain(run.outcome.recommendation);
  });

  it("puts the summary and the warnings in the structured result", async () => {
    const refusals = ["I can't assist with that."];
    const model = await mock((request) => refusals.shift() ?? steady(request));
    const { run, text } = await (await connected(model.guided)).call("run", { scenario: WELL });
    expect(run.warnings).toEqual([expect.stringContaining("refused")]);
    expect(run.summary.length).toBeGreaterThan(1);
    expect(text.startsWith(run.summary.join("\n"))).toBe(true);

    const broken = await (await connected((await mock(() => "")).guided)).call("run", { scenario: "supplier" });
    expect(JSON.stringify(broken.run)).toContain("Do not rely on this run");
  });

  it("drafts a scenario that its run tool plays, and reads none of the machine's files", async () => {
    const { call, operator } = await connected(
      (await mock((request) => replyOnRoof(request.prompt) ?? steady(request))).guided,
    );
    const heard: (string | undefined)[] = [];
    const drafted = await call(
      "draft",
      { brief: "Who pays for the roof?", documents: ["The roof leaks."] },
      { onprogress: ({ message }) => heard.push(message) },
    );
    expect(drafted.text).toContain("# From the brief: “Who pays for the roof?”");
    expect(heard).toContain("The interests and limits of Tenants");
    const { run } = await call("run", { scenario: drafted.run.outcome.yaml, draft: drafted.run.id, model: "none" });
    expect((await call("report", { id: run.id })).text).toContain("Artifacts: transcript.md");

    operator.write("private.txt", "The combination is in the teapot.");
    const scenario = { ...WELL, documents: [join(operator.folder, "private.txt")] };
    expect(await call("run", { scenario })).toMatchObject({ isError: true, text: expect.stringContaining("not sent") });
  });

  it("seats a person, who confirms a move that binds", async () => {
    const { call } = await connected((await mock()).guided);
    const { run, text } = await call("run", { scenario: "cartons", people: ["Dairy"], model: "none" });
    expect(text).toContain("Dairy is asked");
    expect(text).not.toContain("The bank reviews");
    const entry = { id: run.id, text: "41 cents, 24 months, depot" };
    const words = (await call("seat", entry)).text.split("\n").at(-1);
    expect(words).toContain("You offer 41 cents");
    expect((await call("seat", { ...entry, words })).text).toMatch(/Dairy: 41 cents.*Dairy is asked/s);
  });

  it("coaches a person once their meeting is over, and seats them again at one of their turns", async () => {
    const { call } = await connected(["--model", "none"]);
    const { id } = (await call("run", { scenario: "salary", people: ["Imke Dalgaard"] })).run;
    for (const tool of ["coach", "retry"]) expect((await call(tool, { id })).isError).toBe(true);
    const entry = { id, text: "walk out: This is not for me." };
    const words = (await call("seat", entry)).text.split("\n").at(-1);
    expect((await call("seat", { ...entry, words })).text).toContain("its status: finished");
    expect((await call("coach", { id })).text).toContain("You left without a deal");
    expect((await call("retry", { id, turn: "99" })).text).toContain("not one of your turns");
    const again = await call("retry", { id });
    expect([again.run.id === id, again.run.status]).toEqual([false, "paused"]);
    expect(again.text).toContain("Imke Dalgaard is asked");
  });

  it("runs and studies, pauses a cancelled call, and gives an error its remedy", async () => {
    const model = await mock();
    const { call, operator } = await connected(model.guided);
    expect((await call("study", { scenario: WELL, runs: 2, model: "none" })).text).toMatch(/a deal/i);
    expect(await call("run", { scenario: "sumit" })).toMatchObject({
      isError: true,
      text: expect.stringContaining('"summit"'),
    });

    const cancel = new AbortController();
    model.holdAt(3).then(() => cancel.abort());
    await expect(call("run", { scenario: WELL }, { signal: cancel.signal })).rejects.toThrow();
    const newest = async () => (await operator.stored((store) => store.runs()))[0];
    await expect.poll(async () => (await newest())?.pause?.code, { timeout: 60_000 }).toBe("run.interrupted");
    model.release();
    expect((await call("resume", { id: (await newest())?.id })).run.status).toBe("finished");
  });
});
