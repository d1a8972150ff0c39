import { expect, test } from "vitest";
import { mock } from "../mock.fixture.js";
import { readOrder } from "../negotiator.fixture.js";
import { HAWKISH, served, TWO_HAWKS } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

const NONE = ["--model", "none"];

test("a second Enter or a double tap confirms nothing, and a guess is never chosen for the person", async () => {
  const server = await served((await mock(readOrder)).free);
  const { id } = (await server.post("/runs", { scenario: HAWKISH, people: ["Hawk"] })).body;
  const [{ link }] = (await server.get(`/runs/${id}/seats`)).body.seats;
  const { page, fill, press, see, audit } = await visit(server.url + link);
  const confirm = page.getByRole("button", { name: "Confirm" });
  let moves = 0;
  page.on("request", (request) => {
    moves += Number(request.url().endsWith("/seat/moves"));
  });

  await fill("What do you say?", "raid");
  await page.keyboard.press("Enter");
  await confirm.click({ trial: true });
  await page.getByLabel("What do you say?").press("Enter");

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await fill("What do you say?", "Raid the reef");
  await press("Say it");
  while (!(await confirm.isVisible())) await page.clock.runFor(1);
  await confirm.dispatchEvent("click");
  await page.clock.resume();

  await fill("What do you say?", "Do not raid the reef.");
  await press("Say it");
  await see("Which do you mean?");
  expect([await page.getByRole("radio", { checked: true }).count(), moves]).toEqual([0, 0]);
  await audit("guess");
  await page.getByRole("radio", { name: /Do not raid/ }).check();
  await press("Confirm");
  await page.getByRole("region", { name: "Outcome" }).waitFor();
  const log = await server.operator.stored((store) => store.log(id));
  expect(log.find(({ type, actor }) => type === "balloted" && actor === "Hawk").orders).toMatchObject([
    { unlisted: true },
  ]);
});

test("a stale tab is told that its order is settled, and settles no other", async () => {
  const server = await served(NONE);
  const { id } = (await server.post("/runs", { scenario: TWO_HAWKS })).body;
  await server.when(`/runs/${id}`, { status: "paused" });
  const reviews = `/runs/${id}/reviews`;
  const before = (await server.get(reviews)).body;
  const { page, press, see, audit } = await visit(`${server.url}/app/runs`, { refused: ["/reviews"] });
  await page.route(`**${reviews}`, (route) =>
    route.request().method() === "GET" ? route.fulfill({ json: before }) : route.continue(),
  );
  await server.post(reviews, { verdict: "replace", order: 1 });
  const teams = async () => (await server.get(reviews)).body.map(({ team }) => team);
  await expect.poll(teams, { timeout: 60_000 }).toEqual(["South"]);
  await page.goto(`${server.url}/app/runs/${id}`);
  await press("Let it stand");
  await see("Order 1, by North, has already been replaced");
  await audit("stale");
  expect(await teams()).toEqual(["South"]);
});
