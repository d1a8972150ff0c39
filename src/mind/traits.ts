import { z } from "zod";

export interface Traits {
  assertiveness: number;
  openness: number;
  conformity: number;
  patience: number;
  risk: number;
}

export const DEFAULT_TRAITS: Readonly<Traits> = {
  assertiveness: 0.5,
  openness: 0.5,
  conformity: 0.2,
  patience: 0.5,
  risk: 0.5,
};

const PRESETS = {
  hardliner: { assertiveness: 0.8, openness: 0.2, conformity: 0, patience: 0.9, risk: 0.5 },
  firebrand: { assertiveness: 0.95, openness: 0.35, conformity: 0.05, patience: 0.4, risk: 0.8 },
  dealmaker: { assertiveness: 0.65, openness: 0.6, conformity: 0.2, patience: 0.25, risk: 0.9 },
  diplomat: { assertiveness: 0.35, openness: 0.7, conformity: 0.45, patience: 0.5, risk: 0.4 },
  analyst: { assertiveness: 0.4, openness: 0.9, conformity: 0.05, patience: 0.7, risk: 0.2 },
  follower: { assertiveness: 0.15, openness: 0.5, conformity: 0.9, patience: 0.2, risk: 0.2 },
} as const satisfies Record<string, Traits>;

const share = z.number().min(0).max(1);
const preset = z.enum(Object.keys(PRESETS) as (keyof typeof PRESETS)[]).describe("A named temperament.");

export const traitsSchema = z.union([
  z.strictObject({
    preset: preset.optional(),
    assertiveness: share.optional().describe("How often it takes the floor, interrupts and challenges."),
    openness: share.optional().describe("How far a good point moves what it believes."),
    conformity: share.optional().describe("How far the room's opinion moves what it says."),
    patience: share.optional().describe("How long it holds out before conceding."),
    risk: share.optional().describe("How readily it gambles on a trade or a refusal."),
  }),
  preset,
]);

/** An actor's own numbers, over its preset's, over the defaults. */
export function resolveTraits({ traits = {} }: { readonly traits?: z.infer<typeof traitsSchema> }): Traits {
  if (typeof traits === "string") return { ...PRESETS[traits] };
  const { preset, ...own } = traits;
  return { ...(preset ? PRESETS[preset] : DEFAULT_TRAITS), ...own };
}
