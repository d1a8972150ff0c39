import { DissensusError } from "../core/errors.js";
import { LOG_FORMAT } from "../core/event.js";
import type { Ending, RunRecord, Stop } from "../core/store.js";
import { damaged } from "./failures.js";
import { type Holder, stillHolds } from "./holder.js";
import type { RunRow } from "./schema.js";

const NOT_STARTED: Stop = { code: "run.waiting", reason: "The run has not started.", remedy: "Resume it to start it." };
const ABANDONED: Stop = {
  code: "run.abandoned",
  reason: "The process that played the run ended before the run did.",
  remedy: "Resume it to go on from where it stopped.",
};

/** SQLite keeps no checksums, so damage inside a row shows only when it is read. */
export function decodeOrThrow<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw damaged("A record in the database of runs", error);
  }
}

export function parseJson<T>(json: string): T {
  return decodeOrThrow(() => JSON.parse(json));
}

export function findLiveHolder(row: RunRow): Holder | null {
  if (row.lease_holder === null || row.lease_expires_at === null) return null;
  const holder = parseJson<Holder>(row.lease_holder);
  return stillHolds(holder, row.lease_expires_at) ? holder : null;
}

function buildStanding(row: RunRow): Ending | { status: "running" } {
  if (row.ending !== null) return parseJson<Ending>(row.ending);
  if (findLiveHolder(row)) return { status: "running" };
  return { status: "paused", pause: row.lease_token === null ? NOT_STARTED : ABANDONED };
}

export function readPart({ part_of, part_name }: RunRow): Pick<RunRecord, "part"> {
  return part_of === null ? {} : { part: { of: part_of, name: parseJson<string>(part_name ?? "") } };
}

export function readName({ name }: Pick<RunRow, "name">): Pick<RunRecord, "name"> {
  return name === null ? {} : { name: parseJson<string>(name) };
}

export function toRecord(row: RunRow): RunRecord {
  const standing = buildStanding(row);
  return {
    id: row.id,
    protocol: row.protocol,
    title: parseJson(row.title),
    ...readName(row),
    ...standing,
    outcome: standing.status === "finished" ? (standing.outcome ?? null) : null,
    usage: parseJson(row.usage),
    budget: parseJson(row.budget),
    ...readPart(row),
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

export function refuseNewerFormat({ id, format }: RunRow): void {
  if (format <= LOG_FORMAT) return;
  throw new DissensusError(
    "input.log-format",
    `Run ${id} has a log of format ${format}, and this version of Dissensus reads formats up to ${LOG_FORMAT}.`,
    "Upgrade Dissensus to read or resume it.",
  );
}
