import { z } from "zod";

const share = z.number().min(0).max(1);

export const traitsSchema = z.strictObject({
  assertiveness: share.optional().describe("How often it takes the floor, interrupts and challenges."),
  openness: share.optional().describe("How far a good point moves what it believes."),
  conformity: share.optional().describe("How far the room's opinion moves what it says."),
  patience: share.optional().describe("How long it holds out before conceding."),
  risk: share.optional().describe("How readily it gambles on a trade or a refusal."),
});

export type Traits = Required<z.infer<typeof traitsSchema>>;

export function traitsOf(actor: { readonly traits?: Partial<Traits> }): Traits {
  return { assertiveness: 0.5, openness: 0.5, conformity: 0.2, patience: 0.5, risk: 0.5, ...actor.traits };
}
