import { DissensusError } from "../core/errors.js";
import { locked } from "./dialect.js";
import type { Db, RunRow } from "./schema.js";

const CANDIDATES_SHOWN = 5;

/** Finds the one run whose id begins with what was typed, in either case. `lock` keeps it until the commit. */
export async function findRun(db: Db, typed: string, { lock = false } = {}): Promise<RunRow> {
  const prefix = typed.trim().toLowerCase();
  const rows = /^[0-9a-z]+$/.test(prefix)
    ? await db
        .selectFrom("runs")
        .selectAll()
        // Ids hold no "z", so this range is exactly those with the prefix, and unlike `like` it uses the index.
        .where("id", ">=", prefix)
        .where("id", "<", `${prefix}z`)
        .orderBy("id")
        .limit(CANDIDATES_SHOWN + 1)
        .$if(lock, (query) => query.modifyEnd(locked(db, "update")))
        .execute()
    : [];
  const [row] = rows;
  if (!row) {
    throw new DissensusError(
      "input.run-unknown",
      `There is no run ${JSON.stringify(typed)}.`,
      "`dissensus runs` lists the runs. If one is missing, check DISSENSUS_HOME and DISSENSUS_DATABASE_URL.",
    );
  }
  if (rows.length === 1) return row;
  const ids = rows.map(({ id }, index) => (index < CANDIDATES_SHOWN ? id : "and more"));
  throw new DissensusError(
    "input.run-ambiguous",
    `Several runs begin with "${prefix}": ${ids.join(", ")}.`,
    "Type more of the id.",
  );
}

export function findMatchingRun(db: Db, columns: Partial<RunRow>): Promise<{ id: string } | undefined> {
  const ids = db.selectFrom("runs").select("id");
  return ids.where((row) => row.and(columns)).executeTakeFirst();
}

export function selectInbox(db: Db, id: string) {
  return db.selectFrom("inbox").select(["position", "events"]).where("run_id", "=", id).orderBy("position");
}
