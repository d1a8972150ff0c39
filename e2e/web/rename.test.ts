import { expect, test } from "vitest";
import { advise, SITUATION } from "../../src/app/prepare/prepare.fixture.js";
import { mock } from "../mock.fixture.js";
import { served } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

test("a brief that is renamed in the library has that name on its page", async () => {
  const { url, post, when } = await served((await mock(advise)).free);
  const { id } = (await post("/preparations", { situation: SITUATION, as: "Marek", runs: 0, yes: true })).body;
  await when(`/preparations/${id}`, { stage: "done" });
  const { page, press, fill, follow, see } = await visit(`${url}/app/library`);
  await press(/^Rename /);
  await fill("New name", "For Friday");
  await press("Rename");
  await follow(/^For Friday/);
  await see("Keep it from the other side.");
  expect(await page.locator("h1").innerText()).toBe("For Friday");
});
