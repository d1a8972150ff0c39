import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { DissensusError } from "../../core/errors.js";
import { ENGAGEMENTS, type Profile, USES, type Use } from "../../core/profile.js";
import { computeHash } from "../../engine/hash.js";
import type { ResolvedModel } from "../../models/open.js";
import shipped from "../../models/shipped.json" with { type: "json" };
import { list } from "../../report/prose.js";
import { profilesFolder } from "../folders.js";

type NamedModel = Pick<ResolvedModel, "name" | "address">;

export interface ChosenProfile {
  readonly profile: Profile;
  /** Tells the user why a saved or earlier profile was not used. */
  readonly notice?: string;
}

const profileSchema = z.object({
  latitude: z.enum(["guided", "free"]),
  weighing: z.enum(["tokens", "stated"]),
  window: z.int().min(512),
  challenge: z.literal([1, 2, 3, 4, 5]),
  escalation: z.number().optional(),
  engagement: z.enum(ENGAGEMENTS).optional(),
  unfit: z.array(z.enum(Object.keys(USES) as Use[])).optional(),
  weights: z.string().optional(),
  prompts: z.string(),
}) satisfies z.ZodType<Profile>;

/** Hugging Face ignores letter case in a repository's name. */
function toShippedName(name: string): string {
  return name.toLowerCase();
}

function getPath({ name, address }: NamedModel): string {
  const words = name
    .slice(-60)
    .replace(/[^\w.]+/g, "-")
    .toLowerCase();
  return join(profilesFolder(), `${words}-${computeHash(name, address).slice(0, 8)}.json`);
}

/** Gives the file's path. A run that starts meanwhile reads the old profile or the new, never half of one. */
export async function saveProfile(model: NamedModel, profile: Profile, qualification: string): Promise<string> {
  const path = getPath(model);
  const draft = `${path}.${randomUUID()}`;
  const saved = { model: model.name, address: model.address, qualification, profile };
  try {
    await mkdir(profilesFolder(), { recursive: true, mode: 0o700 });
    await writeFile(draft, `${JSON.stringify(saved, null, 2)}\n`);
    await rename(draft, path);
    return path;
  } catch (cause) {
    const message = `The profile could not be saved as ${path}: ${(cause as Error).message}.`;
    throw new DissensusError("profile.unwritable", message, "Mend that, and resume: no probe is asked again.", {
      cause,
    });
  }
}

async function readSavedProfile(model: NamedModel): Promise<Profile | undefined> {
  const path = getPath(model);
  try {
    // The decoder drops the byte order mark that an editor may have added.
    const text = new TextDecoder().decode(await readFile(path));
    return z.object({ profile: profileSchema }).parse(JSON.parse(text)).profile;
  } catch (cause) {
    if (["ENOENT", "ENOTDIR"].includes((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const why = issue ? `${issue.path.join(".")}: ${issue.message}` : (cause as Error).message;
    const remedy = `Correct or delete the file, or replace it with: dissensus qualify ${model.name}`;
    throw new DissensusError("input.profile", `The profile ${path} cannot be read: ${why}.`, remedy, { cause });
  }
}

async function isCurrent({ prompts }: Profile): Promise<boolean> {
  return prompts === undefined || prompts === (await (await import("../../lab/qualify/prompts-hash.js")).hashPrompts());
}

/** The saved profile, or else the shipped one, or else the default. One that has gone out of date is passed over. */
export async function findCurrentProfile(model: NamedModel & { readonly profile: Profile }): Promise<ChosenProfile> {
  const { name, profile: usual } = model;
  const saved = await readSavedProfile(model);
  // Only a model on disk has weights that can be seen. A served one keeps those that its qualification gave it.
  const replaced = saved !== undefined && usual.weights !== undefined && saved.weights !== usual.weights;
  // No qualification measures these, so they are always the model's own.
  const own = { ...(usual.sharp && { sharp: true }), ...(usual.distilled && { distilled: true as const }) };
  if (saved && !replaced && (await isCurrent(saved))) return { profile: { ...saved, ...own } };

  const bundled = z.record(z.string(), profileSchema).parse(shipped)[toShippedName(name)];
  const weights = usual.weights ?? saved?.weights;
  const profile =
    bundled && !weights && (await isCurrent(bundled))
      ? { ...bundled, ...own }
      : { ...usual, ...(weights && { weights }) };
  if (!saved) return { profile };
  const what = replaced ? "The model has" : "The prompts have";
  return {
    profile,
    notice: `${what} changed since ${name} was qualified, so its saved profile is not used. Qualify it again.`,
  };
}

/** A run keeps the profile that it has, unless the model or the prompts have changed under it. */
export async function findResumedProfile(
  model: NamedModel & { readonly profile: Profile },
  own?: Profile,
): Promise<ChosenProfile> {
  const current = await findCurrentProfile(model);
  if (!own) return current;
  const { weights = own.weights } = current.profile;
  if (own.weights !== undefined && own.weights !== weights) {
    const what = model.address === undefined ? "has changed" : "has been qualified again, and may have changed,";
    const notice = `${model.name} ${what} since this began. Its earlier profile and cached answers are no longer used, so what follows may not match what came before.`;
    return { profile: current.profile, notice };
  }
  if (await isCurrent(own)) return { profile: own };
  const notice = `The prompts have changed since this began. The earlier profile of ${model.name} is no longer used, nor is any answer to a changed prompt.`;
  return { profile: current.profile, notice };
}

/** Code chooses a guided model's moves and, in most protocols, its objections. Its failing at those is no cause for a warning. */
export function describeUnfitness(name: string, profile: Profile, needsChallenger = true): string | undefined {
  const { unfit = [], latitude } = profile;
  const isLeftToCode = (use: Use): boolean => use === "moves" || (use === "challenge" && !needsChallenger);
  const uses = unfit.filter((use) => latitude === "free" || !isLeftToCode(use)).map((use) => USES[use]);
  return uses.length === 0 ? undefined : `${name} is unfit for ${list(uses)}, by its qualification.`;
}
