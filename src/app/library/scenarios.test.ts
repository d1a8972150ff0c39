import { expect, test } from "vitest";
import { createRun } from "../../engine/create.js";
import { settingsFor } from "../../engine/play.fixture.js";
import { DRAFT } from "../../scenario/draft/protocol.js";
import { openMemoryStore } from "../../store/open.js";
import { readNamedDocuments } from "../service/uploads.js";
import { listLibrary } from "./list.js";
import { keepDraft, saveScenario } from "./scenarios.js";

test("a draft becomes one scenario, with only the documents that it names, and both outlast the draft", async () => {
  const store = await openMemoryStore();
  const documents = ["lease.pdf", "diary.txt"].map((name) => ({ name, passages: [{ text: `In ${name}.` }] }));
  const brief = { text: "A lease ends.", documents, paths: ["../lease.pdf", "diary.txt"], language: "English" };
  const id = await createRun(store, {
    protocol: { name: DRAFT },
    scenario: brief,
    settings: settingsFor({}),
    title: "A lease ends.",
  });
  await expect(keepDraft(store, id)).rejects.toThrow("not a finished draft");
  const outcome = { scenario: { title: "The lease" }, yaml: "title: The lease\ndocuments: [../lease.pdf]\n" };
  await (await store.lease(id))?.end({ status: "finished", outcome });
  expect(await listLibrary(store, { limit: 9 })).toMatchObject([
    { kind: "scenario", name: "The lease", protocol: DRAFT },
  ]);

  const kept = await keepDraft(store, id);
  expect(kept.documents).toMatchObject([{ name: "../lease.pdf" }]);
  const text = kept.text.replace("The lease", "Our lease");
  await saveScenario(store, id, { text, documents: [...kept.documents], revision: kept.revision });
  expect((await keepDraft(store, id)).text).toBe(text);
  expect(await listLibrary(store, { limit: 9 })).toMatchObject([{ id, name: "Our lease", hasDraft: true }]);

  await store.remove({ runs: [id], answers: [], notes: [] });
  const attached = kept.documents.map((each) => each.id);
  expect(await readNamedDocuments(store, { scenario: text, attached })).toEqual([
    { ...documents[0], name: "../lease.pdf" },
  ]);
});
