import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Call } from "../core/store.js";
import { damaged } from "./failures.js";
import { decodeOrThrow, parseJson } from "./rows.js";
import type { Db, Tables } from "./schema.js";

type CallRow = Pick<Tables["calls"], "position" | "base" | "body">;

/** A call that a later one can be compressed against. `depth` counts the calls that must be read before it. */
interface Base {
  readonly position: number;
  readonly dictionary: Buffer;
  readonly depth: number;
}

/** Deflate looks back a little under 32 KiB, and what prompts share comes first. */
const DICTIONARY_BYTES = 32_000;
/** Bounds the rows that reading one call takes, and that one damaged row takes with it. */
const DEEPEST = 32;

function buildDictionary(json: Buffer): Buffer {
  return Buffer.from(json.subarray(0, DICTIONARY_BYTES));
}

/**
 * Makes a writer of one run's calls, which go after position `last`. A prompt is mostly what its actor was last sent
 * for the same purpose, so each call is compressed against that one, or failing that against another actor's.
 */
export function callWriter(
  last: number,
  insert: (step: string, row: CallRow) => Promise<void>,
): (call: Call) => Promise<void> {
  const bases = new Map<string, Base>();
  let next = last + 1;
  return async (call) => {
    const [own, anyone] = [JSON.stringify([call.purpose, call.actor]), JSON.stringify([call.purpose])];
    const latest = bases.get(own) ?? bases.get(anyone);
    const base = latest && latest.depth < DEEPEST ? latest : undefined;
    const json = Buffer.from(JSON.stringify(call));
    const position = next++;
    const body = deflateRawSync(json, { dictionary: base?.dictionary });
    await insert(call.step, { position, base: base?.position ?? null, body });
    const written = { position, dictionary: buildDictionary(json), depth: base ? base.depth + 1 : 0 };
    bases.set(own, written).set(anyone, written);
  };
}

export async function readCalls(db: Db, id: string, step?: string): Promise<Call[]> {
  const all = db.selectFrom("calls").select(["position", "base", "body"]).where("run_id", "=", id).orderBy("position");
  const dictionaries = new Map<number, Buffer>();

  async function dictionaryFor({ position, base }: CallRow): Promise<Buffer | undefined> {
    if (base === null) return undefined;
    const known = dictionaries.get(base);
    if (known) return known;
    const row = base < position ? await all.where("position", "=", base).executeTakeFirst() : undefined;
    if (!row) throw damaged("A record in the database of runs", new Error(`Call ${base} is missing.`));
    return buildDictionary(await inflated(row));
  }

  async function inflated(row: CallRow): Promise<Buffer> {
    const dictionary = await dictionaryFor(row);
    const json = decodeOrThrow(() => inflateRawSync(row.body, { dictionary }));
    dictionaries.set(row.position, buildDictionary(json));
    return json;
  }

  const rows = await (step === undefined ? all : all.where("step", "=", JSON.stringify(step))).execute();
  const calls: Call[] = [];
  for (const row of rows) calls.push(parseJson((await inflated(row)).toString()));
  return calls;
}
