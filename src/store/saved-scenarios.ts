import type { SavedScenario, SavedScenarios, ScenarioContent, ScenarioSave } from "../core/saved-scenarios.js";
import { parseJson, readName } from "./rows.js";
import { type Db, insertRow } from "./schema.js";

function selectLatest(db: Db) {
  return db
    .selectFrom("scenarios")
    .innerJoin("scenario_versions", (join) => join.onRef("scenario_id", "=", "id").onRef("number", "=", "latest"))
    .selectAll();
}

type LatestRow = Awaited<ReturnType<ReturnType<typeof selectLatest>["executeTakeFirstOrThrow"]>>;

function toSavedScenario({ id, name, title, revision, sitting, saved_at, content }: LatestRow): SavedScenario {
  return {
    ...{ id, title: parseJson<string>(title), ...readName({ name }), revision },
    ...{ sitting: parseJson<string>(sitting), savedAt: saved_at, ...parseJson<ScenarioContent>(content) },
  };
}

/** Moves the scenario to its next revision, which only one of any two writers can do. */
async function claimRevision(db: Db, id: string, { revision, title }: ScenarioSave): Promise<boolean> {
  const changes = { revision: revision + 1, ...(title !== undefined && { title: JSON.stringify(title) }) };
  if (revision > 0) {
    const update = db.updateTable("scenarios").set(changes).where("id", "=", id).where("revision", "=", revision);
    return (await update.executeTakeFirst()).numUpdatedRows > 0;
  }
  const insert = db.insertInto("scenarios").values({ id, title: '""', latest: 0, ...changes });
  return Boolean(
    (await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst()).numInsertedOrUpdatedRows,
  );
}

async function writeVersion(db: Db, id: string, { text, documents, sitting }: ScenarioSave): Promise<void> {
  const last = await selectLatest(db).where("id", "=", id).executeTakeFirst();
  const row = {
    sitting: JSON.stringify(sitting),
    content: JSON.stringify({ text, documents }),
    saved_at: new Date().toISOString(),
  };
  if (last?.sitting === row.sitting) {
    const version = db.updateTable("scenario_versions").where("scenario_id", "=", id).where("number", "=", last.number);
    await version.set(row).execute();
    return;
  }
  const number = (last?.number ?? 0) + 1;
  await insertRow(db, "scenario_versions", { scenario_id: id, number, ...row });
  await db.updateTable("scenarios").set({ latest: number }).where("id", "=", id).execute();
}

export function createSavedScenarios(db: Db): SavedScenarios {
  const selectVersions = (id: string) => db.selectFrom("scenario_versions").where("scenario_id", "=", id);
  return {
    all: async () => (await selectLatest(db).orderBy("saved_at", "desc").orderBy("id").execute()).map(toSavedScenario),

    async find(id) {
      const row = await selectLatest(db).where("id", "=", id).executeTakeFirst();
      return row && toSavedScenario(row);
    },

    save: (id, save) =>
      db.transaction().execute(async (transaction) => {
        if (!(await claimRevision(transaction, id, save))) return false;
        await writeVersion(transaction, id, save);
        return true;
      }),

    versions: (id) => selectVersions(id).select(["number", "saved_at as savedAt"]).orderBy("number", "desc").execute(),

    async version(id, number) {
      const row = await selectVersions(id).select("content").where("number", "=", number).executeTakeFirst();
      return row && parseJson(row.content);
    },

    async attach(scenario_id, id, document) {
      const insert = db.insertInto("scenario_documents").values({ id, scenario_id, body: JSON.stringify(document) });
      await insert.onConflict((conflict) => conflict.doNothing()).execute();
    },

    async document(id) {
      const row = await db.selectFrom("scenario_documents").select("body").where("id", "=", id).executeTakeFirst();
      return row && parseJson(row.body);
    },

    async rename(id, name) {
      await db
        .updateTable("scenarios")
        .set({ name: JSON.stringify(name) })
        .where("id", "=", id)
        .execute();
    },

    async remove(id) {
      await db.deleteFrom("scenarios").where("id", "=", id).execute();
    },
  };
}
