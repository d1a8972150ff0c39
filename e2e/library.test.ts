import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clientOf, served, TOKEN, WELL } from "./server.fixture.js";

const ID = "villagewell";
const SURVEY = "The aquifer lies under Mossbridge.";

test("the library keeps, finds, renames and deletes the operator's work, and shows a seat no new name", async () => {
  const { url, get, post, raw, operator } = await served(["--model", "none"], { token: TOKEN });
  const list = async (query = "") =>
    (await get(`/library${query}`)).body.map(({ kind, number = "", name }) => `${kind}${number}: ${name}`);

  const unfinished = { text: "# To do.\ntitle: Le puits du café\nactors: []\n", revision: 0 };
  expect((await post(`/library/${ID}`, unfinished)).body).toEqual({ revision: 1 });
  expect(await post(`/library/${ID}`, unfinished)).toMatchObject({ status: 409 });
  expect(await post("/library/No", unfinished)).toMatchObject({ status: 400 });
  expect(await list("?find=CAFE+puits")).toEqual(["scenario: Le puits du café"]);

  const attach = async (name: string, contents: string) =>
    (await post(`/library/${ID}/documents`, { document: { name, contents } })).body;
  const documents = [await attach("survey.txt", SURVEY), await attach("diary.txt", "Nobody may read Thistledown.")];
  const text = JSON.stringify({ ...WELL, documents: ["survey.txt"] });
  await post(`/library/${ID}`, { text, documents, revision: 1 });
  expect((await get(`/library/${ID}/versions/1`)).body).toEqual({ text: unfinished.text, documents: [] });
  expect((await get(`/library/${ID}/versions/99999999999`)).status).toBe(404);

  const request = { scenario: text, attached: documents.map(({ id }) => id) };
  const watched = (await post("/runs", request)).body.id;
  const played = JSON.stringify(await operator.stored((store) => store.log(watched)));
  expect([played.includes(SURVEY), played.includes("Thistledown")]).toEqual([true, false]);
  const seated = (await post("/runs", { scenario: WELL, people: ["Orchard"] })).body.id;
  const course = (await post("/classes", { scenario: "salary", students: 2 })).body;
  const student = clientOf(url, course.students[0].token);
  expect((await student.post("/student/attempts")).status).toBeLessThan(300);
  expect(await list()).toEqual([
    "class: The job offer",
    "run2: The village well",
    "run1: The village well",
    "scenario: The village well",
  ]);

  await post(`/runs/${seated}/name`, { name: " Households fold\nat 37 " });
  await post(`/library/${ID}/name`, { name: "For Thursday" });
  expect((await post(`/library/${ID}/name`, { name: " " })).body.error.message).toBe("The name is empty.");
  expect(await list("?kind=run")).toEqual(["run: Households fold at 37", "run: The village well"]);
  expect(await list("?find=quillfeather")).toEqual(["scenario: For Thursday"]);
  expect((await get(`/runs/${seated}`)).body.title).toBe("Households fold at 37");
  const seat = clientOf(url, (await get(`/runs/${seated}/seats`)).body.seats[0].token);
  expect((await seat.get("/seat")).body.title).toBe(WELL.title);

  expect((await get(`/runs/${watched}/deletion`)).body.summary).toContain(
    "The scenario “For Thursday” stays in the library, with its documents and secrets.",
  );
  const isOnDisk = () =>
    ["dissensus.db", "dissensus.db-wal"].some((file) =>
      readFileSync(join(operator.home, file)).includes("Thistledown"),
    );
  expect(isOnDisk()).toBe(true);
  await raw(`/library/${ID}`, { method: "DELETE" });
  expect(isOnDisk()).toBe(false);
  expect(await list("?find=village")).toHaveLength(2);
});
