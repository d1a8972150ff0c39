import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Message } from "../core/model.js";
import type { Call } from "../core/store.js";
import { damaged } from "./failures.js";
import { decodeOrThrow, parseJson } from "./rows.js";
import type { Db, Tables } from "./schema.js";

type CallRow = Pick<Tables["calls"], "position" | "base" | "body">;

/** A call as it is stored. It leaves out its first `repeats` messages, which are those of its base. */
type StoredCall = Call & { readonly repeats?: number };

/** What a later call can be stored against. */
interface Base {
  readonly dictionary: Buffer;
  readonly messages: readonly Message[];
}

/** `depth` counts the calls that must be read before it. */
interface WrittenBase extends Base {
  readonly position: number;
  readonly depth: number;
}

/** Deflate looks back a little under 32 KiB, and what prompts share comes first. */
const DICTIONARY_BYTES = 32_000;
/** Bounds the rows that reading one call takes, and that one damaged row takes with it. */
const DEEPEST = 32;

function buildDictionary(json: Buffer): Buffer {
  return Buffer.from(json.subarray(0, DICTIONARY_BYTES));
}

function listMessages(call: Call): readonly Message[] {
  return call.kind === "say" ? call.request.messages : [];
}

/** A chat soon outgrows what deflate can look back on, so the messages that it repeats are not stored again. */
function dropRepeats(call: Call, earlier: readonly Message[]): StoredCall {
  if (call.kind !== "say" || !call.request.messages[0]?.opensChat) return call;
  const { messages } = call.request;
  const differs = messages.findIndex(
    ({ role, content }, at) => role !== earlier[at]?.role || content !== earlier[at].content,
  );
  const repeats = differs < 0 ? messages.length : differs;
  return { ...call, request: { ...call.request, messages: messages.slice(repeats) }, repeats };
}

function restoreRepeats({ repeats, ...call }: StoredCall, earlier: readonly Message[]): Call {
  if (call.kind !== "say" || !repeats) return call;
  return { ...call, request: { ...call.request, messages: [...earlier.slice(0, repeats), ...call.request.messages] } };
}

/**
 * Makes a writer of one run's calls, which go after position `last`. A prompt is mostly what its actor was last sent
 * in its chat or for the same purpose, so each call is compressed against that one, or failing that against another actor's.
 */
export function callWriter(
  last: number,
  insert: (step: string, row: CallRow) => Promise<void>,
): (call: Call) => Promise<void> {
  const bases = new Map<string, WrittenBase>();
  let next = last + 1;
  return async (call) => {
    const messages = listMessages(call);
    const series = messages[0]?.opensChat ? null : call.purpose;
    const [own, anyone] = [JSON.stringify([series, call.actor]), JSON.stringify([series])];
    const latest = bases.get(own) ?? bases.get(anyone);
    const base = latest && latest.depth < DEEPEST ? latest : undefined;
    const json = Buffer.from(JSON.stringify(dropRepeats(call, base?.messages ?? [])));
    const position = next++;
    const body = deflateRawSync(json, { dictionary: base?.dictionary });
    await insert(call.step, { position, base: base?.position ?? null, body });
    const written = { position, dictionary: buildDictionary(json), messages, depth: base ? base.depth + 1 : 0 };
    bases.set(own, written).set(anyone, written);
  };
}

export async function readCalls(db: Db, id: string, step?: string): Promise<Call[]> {
  const all = db.selectFrom("calls").select(["position", "base", "body"]).where("run_id", "=", id).orderBy("position");
  const bases = new Map<number, Base>();

  async function findBase({ position, base }: CallRow): Promise<Base | undefined> {
    if (base === null) return undefined;
    if (!bases.has(base)) {
      const row = base < position ? await all.where("position", "=", base).executeTakeFirst() : undefined;
      if (!row) throw damaged("A record in the database of runs", new Error(`Call ${base} is missing.`));
      await readCall(row);
    }
    return bases.get(base);
  }

  async function readCall(row: CallRow): Promise<Call> {
    const base = await findBase(row);
    const json = decodeOrThrow(() => inflateRawSync(row.body, { dictionary: base?.dictionary }));
    const call = restoreRepeats(parseJson(json.toString()), base?.messages ?? []);
    bases.set(row.position, { dictionary: buildDictionary(json), messages: listMessages(call) });
    return call;
  }

  const rows = await (step === undefined ? all : all.where("step", "=", JSON.stringify(step))).execute();
  const calls: Call[] = [];
  for (const row of rows) calls.push(await readCall(row));
  return calls;
}
