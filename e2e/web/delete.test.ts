import { expect, test } from "vitest";
import { served, WELL } from "../server.fixture.js";
import { visit } from "./page.fixture.js";

test("a run is deleted from its page once its fork has been named, and the fork from the list", async () => {
  const { url, post, get, when } = await served(["--model", "none"]);
  const { id } = (await post("/runs", { scenario: WELL })).body;
  await when(`/runs/${id}`, { status: "finished" });
  const fork = (await post(`/runs/${id}/forks`, { seed: 2 })).body;
  const forked = `${WELL.title} (fork)`;

  const { press, see, audit } = await visit(`${url}/app/runs/${id}`);
  await press(`Delete ${WELL.title}`);
  await see(`The fork “${forked}” depends on it.`);
  await audit("delete");
  await press("Delete for good");
  await press(`Delete ${forked}`);
  await see(`The conference “${forked}” goes`);
  expect((await get("/runs")).body).toMatchObject([{ id: fork.id }]);
  await press("Close");
  await audit("runs-deletable");
  await press(`Delete ${forked}`);
  await press("Delete for good");
  await see("Your library is empty.");
});
