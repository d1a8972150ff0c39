import { z } from "zod";
import { DissensusError } from "../core/errors.js";
import { type Event, LOG_FORMAT, type Logged, type Started } from "../core/event.js";
import type { Call } from "../core/store.js";

export const BUNDLE_FORMAT = 1;

const id = z.string().regex(/^[0-9a-y]{8}$/);
const stop = z.object({ code: z.string(), reason: z.string(), remedy: z.string() });
const usage = z.looseObject({
  ...{ requests: z.number(), inputTokens: z.number(), outputTokens: z.number(), cachedTokens: z.number() },
  cost: z.number().nullable(),
});
const event = z.looseObject({ type: z.string() });

const runSchema = z.object({
  id,
  title: z.string(),
  name: z.string().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  ending: z
    .discriminatedUnion("status", [
      z.object({ status: z.literal("finished"), outcome: z.unknown().optional() }),
      z.object({ status: z.literal("paused"), pause: stop }),
      z.object({ status: z.literal("failed"), failure: stop }),
    ])
    .nullable(),
  usage,
  budget: z.partialRecord(z.enum(["maxRequests", "maxTokens", "maxCost"]), z.number()),
  part: z.object({ of: id, name: z.string().max(500) }).optional(),
});

const startedSchema = z.looseObject({
  type: z.literal("started"),
  format: z.int().positive(),
  protocol: z.string().regex(/^[\w-]+$/),
  settings: z.looseObject({ model: z.string(), seats: z.array(z.object({})), profiles: z.object({}) }),
  parent: z.looseObject({ id }).optional(),
});

const lineSchema = z.union([
  z.strictObject({ run: runSchema }),
  z.strictObject({ events: z.array(event.extend({ seq: z.int(), step: z.string() })).min(1) }),
  z.strictObject({ call: z.looseObject({ kind: z.string(), step: z.string(), actor: z.string(), usage }) }),
  z.strictObject({ post: z.array(event).min(1) }),
  z.strictObject({ runs: z.int(), lines: z.int() }),
]);

/** One run, as a bundle holds it. */
export interface Packed {
  readonly run: z.infer<typeof runSchema>;
  readonly started: Started;
  readonly batches: readonly (readonly Logged[])[];
  readonly calls: readonly Call[];
  readonly posts: readonly (readonly Event[])[];
}

function refuseBundle(why: string, remedy = "Export it again with --format bundle."): DissensusError {
  return new DissensusError(
    "input.bundle",
    `The bundle cannot be imported: ${why}.`,
    `Nothing was imported. ${remedy}`,
  );
}

/** Checks a line, and gives it as it was written: a schema's own output would reorder its keys. */
function checkLine<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    const value = JSON.parse(text);
    return schema.safeParse(value).success ? value : undefined;
  } catch {
    return undefined;
  }
}

function completeRun(packed: Omit<Packed, "started">, seen: Set<string>): Packed {
  const { run, batches } = packed;
  const log = batches.flat();
  if (!startedSchema.safeParse(log[0]).success || batches[0]?.length !== 1 || log.some(({ seq }, at) => seq !== at))
    throw refuseBundle(`the log of run ${run.id} is not whole`);
  const started = log[0] as Logged<Started>;
  if (started.format > LOG_FORMAT)
    throw refuseBundle(`run ${run.id} has a log of a newer format`, "Upgrade Dissensus.");
  // A fork needs no parent, which may have been deleted.
  if (run.part && !seen.has(run.part.of))
    throw refuseBundle(`run ${run.id} needs run ${run.part.of}, which does not come before it`);
  seen.add(run.id);
  return { ...packed, started };
}

export async function* readPacked(lines: AsyncIterable<string>): AsyncGenerator<Packed> {
  const seen = new Set<string>();
  let open: { run: Packed["run"]; batches: Logged[][]; calls: Call[]; posts: Event[][] } | undefined;
  let [number, ended] = [0, false];
  for await (const text of lines) {
    if (++number === 1) {
      const head = checkLine(z.object({ bundle: z.int() }), text);
      if (!head) throw refuseBundle("it does not begin as a bundle does");
      if (head.bundle > BUNDLE_FORMAT) throw refuseBundle("it has a newer format", "Upgrade Dissensus.");
      continue;
    }
    const line = checkLine(lineSchema, text);
    if (!line || ended) throw refuseBundle(`line ${number} is damaged`);
    if ("run" in line || "runs" in line) {
      if (open) yield completeRun(open, seen);
      open = "run" in line ? { run: line.run, batches: [], calls: [], posts: [] } : undefined;
      ended = "runs" in line && line.runs === seen.size && line.lines === number;
    } else if (!open) throw refuseBundle(`line ${number} belongs to no run`);
    else if ("events" in line) open.batches.push(line.events);
    else if ("call" in line) open.calls.push(line.call as unknown as Call);
    else open.posts.push(line.post);
  }
  if (!ended) throw refuseBundle("it is cut short, or lines of it are missing");
}
