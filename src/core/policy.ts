import type { ActContext } from "./protocol.js";

/**
 * What chooses an actor's moves: a capable model (`free`), code with a weak model's help (`guided`), code alone
 * (`none`), or a human (`person`).
 */
export type PolicyName = "free" | "guided" | "none" | "person";

/** Picks, among a protocol's policies, the one that plays this act. No other code asks which is in use. */
export function pickPolicy<Policy>(
  policies: Readonly<Record<PolicyName, Policy>>,
  { person, voice }: Pick<ActContext, "person" | "voice">,
): Policy {
  return policies[person ? "person" : (voice?.profile.latitude ?? "none")];
}
