import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { DATABASE_FILE } from "../src/store/open.js";
import { NO_POSTGRES, startPostgres } from "../src/store/servers.fixture.js";
import { playSeat } from "./class.fixture.js";
import { user } from "./cli.fixture.js";
import { mock } from "./mock.fixture.js";
import { clientOf, served, TOKEN, WELL } from "./server.fixture.js";

const NONE = ["--model", "none"];
const CASE = { ...WELL, rounds: 1 };
const NAMES = ["Anna", '=HYPERLINK("x")', "Zoë"];

async function onPostgres() {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  const url = await postgres.database();
  const teacher = user({ DISSENSUS_TOKENS: TOKEN, DISSENSUS_DATABASE_URL: url });
  teacher.start("worker");
  return { teacher, dump: async () => JSON.stringify(await postgres.query(url, "select * from dissensus.notes")) };
}

async function onSqlite() {
  const teacher = user({ DISSENSUS_TOKENS: TOKEN });
  return {
    teacher,
    dump: async () =>
      readdirSync(teacher.home)
        .flatMap((name) => (name.startsWith(DATABASE_FILE) ? teacher.read(`home/${name}`) : []))
        .join(),
  };
}

describe.each([
  ["SQLite", onSqlite, false],
  ["PostgreSQL", onPostgres, NO_POSTGRES],
] as const)("a class on %s", (_, open, isSkipped) => {
  test.skipIf(isSkipped)(
    "keeps each student to their own attempts, outlasts a restart, and is deleted whole",
    async () => {
      const { teacher, dump } = await open();
      const first = await served(NONE, { as: teacher, token: TOKEN });
      const made = await first.post("/classes", { scenario: CASE, students: NAMES, attempts: 2, holdDebriefs: true });
      const path = `/classes/${made.body.id}`;
      const tokens = made.body.students.map(({ token }) => token);
      const starts = await Promise.all(
        [0, 0, 0, 1].map((at) => clientOf(first.url, tokens[at]).post("/student/attempts")),
      );
      const [seat, again, third, other] = starts.map(({ body }) => body);
      expect([again, third, (await first.get("/runs")).body.length]).toEqual([seat, seat, 2]);
      expect(other.run).not.toBe(seat.run);

      first.child.kill();
      await first.ended;
      const { url, get, post, raw } = await served(NONE, { as: teacher, token: TOKEN });
      const [anna, annasSeat] = [clientOf(url, tokens[0]), clientOf(url, seat.token)];
      await playSeat(url, seat.token, "Equal shares");
      expect((await annasSeat.get("/seat")).body.debrief).toBeNull();
      expect((await anna.get("/student")).body.attempts).toMatchObject([{ state: "finished", result: null }]);
      expect((await annasSeat.post("/seat/retries")).status).toBe(400);

      await post(`${path}/debriefs`);
      const retries = await Promise.all([annasSeat.post("/seat/retries"), annasSeat.post("/seat/retries")]);
      const [retry, ...more] = retries.flatMap(({ body }) => (body.token ? body : []));
      expect([more, (await get("/runs")).body.length]).toEqual([[], 3]);
      expect((await get(`/runs/${retry.run}`)).body.budget.maxRequests).toBe(500);
      await playSeat(url, retry.token, "Equal shares");
      for (const refusal of [
        await anna.post("/student/attempts"),
        await clientOf(url, retry.token).post("/seat/retries"),
      ])
        expect(refusal.body.error.code).toBe("access.attempts");
      const standing = (await anna.get("/student")).body;
      expect(standing.attempts).toMatchObject([{ from: null, result: { hints: 0 } }, { from: { attempt: 1 } }]);
      expect(JSON.stringify(standing)).not.toMatch(new RegExp(`Zoë|HYPERLINK|${other.run}`));
      expect((await get("/attempts")).body).toEqual([]);

      const rows = (await (await raw(`${path}/results.csv`)).text()).trim().split("\r\n").slice(1);
      expect(rows.map((row) => row.split(",").slice(0, 3).join())).toEqual([
        "Anna,1,finished",
        "Anna,2,finished",
        `"'=HYPERLINK(""x"")",1,playing`,
        "Zoë,,not started",
      ]);

      expect(await dump()).toContain("HYPERLINK");
      expect((await raw(path, { method: "DELETE" })).status).toBe(200);
      expect([(await get("/runs")).body, (await get("/classes")).body, (await get(path)).status]).toEqual([
        [],
        [],
        404,
      ]);
      expect([(await anna.get("/student")).status, (await annasSeat.get("/seat")).status]).toEqual([401, 401]);
      expect(await dump()).not.toMatch(new RegExp(`HYPERLINK|Quillfeather|${made.body.id}|${seat.run}`));
    },
  );
});

test("a student's token opens no other route, and their attempt keeps to the teacher's limit and difficulty", async () => {
  const model = await mock();
  const { url, get, post } = await served(model.guided, { token: TOKEN });
  const { id, students } = (
    await post("/classes", { scenario: CASE, students: 2, maxRequests: 2, difficulty: "hardball" })
  ).body;
  const student = clientOf(url, students[0].token);
  const { run, token } = (await student.post("/student/attempts", { difficulty: "cooperative" })).body;
  const seat = clientOf(url, token);
  async function playOn() {
    const { cue } = (await seat.get("/seat")).body;
    if (cue)
      await seat.post("/seat/moves", { step: cue.step, text: /sign/.test(cue.question) ? "yes" : "Equal shares" });
    return (await student.get("/student")).body.attempts;
  }
  await expect
    .poll(playOn, { timeout: 60_000, interval: 300 })
    .toMatchObject([{ state: "stopped", difficulty: "hardball" }]);
  expect(model.requests.length).toBeLessThanOrEqual(2);
  expect(JSON.stringify(model.requests)).not.toContain("Student 1");

  const opened = [];
  for (const [path, methods] of Object.entries<object>((await get("/openapi.json")).body.paths)) {
    for (const method of Object.keys(methods)) {
      const filled = path.replace("{class}", id).replace(/\{\w+\}/g, run);
      if ((await student.raw(filled, { method })).status !== 403) opened.push(path);
    }
  }
  expect(opened).toEqual(["/health", "/ready", "/student", "/student/attempts"]);
  const asClassmate = students[0].token.replace(`${id}.0.`, `${id}.1.`);
  expect((await clientOf(url, asClassmate).get("/student")).status).toBe(401);

  for (const [body, complaint] of [
    [{ students: ["Ann", " ann"] }, "Two students"],
    [{ students: [" "] }, "from 1 to 500"],
    [{ attempts: 21 }, "from 1 to 20"],
    [{ play: "Chair" }, "not an actor"],
    [{ scenario: "strait" }, "no coach"],
    [{ model: "openai:gpt-4o" }, "does not offer"],
  ] as const) {
    expect((await post("/classes", { scenario: CASE, students: 2, ...body })).body.error.message).toContain(complaint);
  }
});

test("the command line makes a class for the server, and shows progress outside one too", async () => {
  const teacher = user();
  teacher.write("well.json", JSON.stringify(CASE));
  teacher.write("names.txt", "Anna\r\n\r\nZoë\r\n");
  const [{ url, post, get }, taught] = await Promise.all([
    served(NONE, { as: teacher }),
    teacher.cli("teach", "well.json", "--names", "names.txt", "--play", "House"),
  ]);
  const [, token] = /^Zoë +http:\S+\/app\/student#(\S+)$/m.exec(taught.stdout) ?? [];
  const own = (await post("/runs", { scenario: CASE, people: ["Orchard"] })).body.id;
  const seats = [
    (await clientOf(url, token).post("/student/attempts")).body,
    (await get(`/runs/${own}/seats`)).body.seats[0],
  ];
  await Promise.all(seats.map((seat) => playSeat(url, seat.token, "Shares by use")));

  const [{ id }] = (await get("/classes")).body;
  const [shown, attempts, unconfirmed] = await Promise.all([
    teacher.cli("classes", id),
    teacher.cli("attempts"),
    teacher.cli("classes", id, "--delete"),
  ]);
  expect(shown.stdout).toMatch(/as Households\. 1 of 2 students finished.*^Anna +0$.*^Zoë +1 +100%/ms);
  expect(attempts.stdout.trim().split("\n")).toEqual([
    "The village well, as Orchard",
    expect.stringMatching(/^ATTEMPT/),
    expect.stringMatching(new RegExp(`^1 +${own} +14%`)),
  ]);
  expect([unconfirmed.status, (await get("/classes")).body.length]).toEqual([2, 1]);
});
