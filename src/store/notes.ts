import type { Notes } from "../core/store.js";
import type { Db } from "./schema.js";

export function createNotes(db: Db): Notes {
  const insert = (kind: string, name: string, body: string) => db.insertInto("notes").values({ kind, name, body });
  const ofKind = (kind: string) => db.selectFrom("notes").where("kind", "=", kind);
  return {
    get: async (kind, name) => (await ofKind(kind).select("body").where("name", "=", name).executeTakeFirst())?.body,
    names: async (kind) => (await ofKind(kind).select("name").orderBy("name").execute()).map(({ name }) => name),
    all: (kind) => ofKind(kind).select(["name", "body"]).execute(),
    async add(kind, name, body) {
      const added = insert(kind, name, body).onConflict((conflict) => conflict.doNothing());
      return Boolean((await added.executeTakeFirst()).numInsertedOrUpdatedRows);
    },
    async put(kind, name, body) {
      await insert(kind, name, body)
        .onConflict((conflict) => conflict.columns(["kind", "name"]).doUpdateSet({ body }))
        .execute();
    },
    async remove(kind, name, body) {
      const named = db.deleteFrom("notes").where("kind", "=", kind).where("name", "=", name);
      await (body === undefined ? named : named.where("body", "=", body)).execute();
    },
  };
}
