import { z } from "zod";
import { DissensusError } from "../../../core/errors.js";
import { MEASURES } from "../accounts/measures.js";
import { toPeriod } from "../accounts/periods.js";
import type { Fact } from "../accounts/schema.js";

const numeric = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+(?:\.\d+)?$/)
    .transform(Number),
]);
const valueSchema = z.object({
  start: z.iso.date().nullish(),
  end: z.iso.date(),
  val: numeric,
  decimals: z.union([numeric, z.literal("INF")]).nullish(),
  filed: z.iso.date().nullish(),
});
const listedSchema = valueSchema.extend({ concept: z.string() });
const gatheredSchema = z.object({
  facts: z.record(
    z.string(),
    z.record(z.string(), z.object({ units: z.record(z.string(), z.array(z.looseObject({}))) })),
  ),
});

const MEASURED = new Set(Object.values(MEASURES).flatMap(({ concepts }) => concepts.flat()));

/** The entries of a list of facts, or of the SEC's company facts, of which only those of a measure are kept. */
function findEntries(json: unknown): unknown[] | undefined {
  if (Array.isArray(json)) return json.some((each) => each?.concept && "val" in each) ? json : undefined;
  const { data } = gatheredSchema.safeParse(json);
  if (!data) return undefined;
  return Object.values(data.facts)
    .flatMap((taxonomy) => Object.entries(taxonomy))
    .filter(([concept]) => MEASURED.has(concept))
    .flatMap(([concept, { units }]) =>
      Object.values(units).flatMap((all) => all.map((each) => ({ ...each, concept }))),
    );
}

/** The facts of an XBRL file in JSON; undefined for JSON of any other kind. */
export function readFacts(file: string, text: string): Fact[] | undefined {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    const message = `${file} is not valid JSON: ${(cause as Error).message.replace(/\s+/g, " ")}`;
    throw new DissensusError("input.facts", message, "Download it again, or take it out of the folder.", { cause });
  }
  return findEntries(json)?.flatMap((entry, at): Fact[] => {
    // XBRL's nil: the line exists, and has no value.
    if ((entry as { val?: unknown } | null)?.val === null) return [];
    const { data, error } = listedSchema.safeParse(entry);
    if (!data) {
      const message = `${file}, fact ${at + 1}: "${String(error.issues[0]?.path[0] ?? "concept")}" is missing or cannot be read.`;
      const remedy = 'A fact is like { "concept": "us-gaap:Assets", "end": "2024-12-31", "val": 1500000 }.';
      throw new DissensusError("input.facts", message, remedy);
    }
    const { concept, start, end, val, decimals, filed } = data;
    const period = toPeriod(start, end);
    const step = typeof decimals === "number" ? Number(`1e${-decimals}`) : 0;
    return [{ file, concept: concept.replace(/^.*:/, ""), period, value: val, step, ...(filed && { filed }) }];
  });
}
