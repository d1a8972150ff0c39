import type { Difficulty } from "../core/settings.js";
import type { Mind } from "./mind.js";
import type { Traits } from "./traits.js";

/** Code bargains by the traits, and a capable model by the conduct too. Limits stay, so the same deals are possible. */
const MANNERS: Record<Difficulty, { readonly traits: Omit<Traits, "risk">; readonly conduct: string }> = {
  cooperative: {
    traits: { assertiveness: 0.35, openness: 0.85, conformity: 0.4, patience: 0.1 },
    conduct:
      "Whatever else you were told, be cooperative: answer questions openly, short of your secrets and your limit, suggest trades that help both sides, and return every concession.",
  },
  firm: {
    traits: { assertiveness: 0.6, openness: 0.45, conformity: 0.1, patience: 0.6 },
    conduct: "Be firm and fair: open high, give reasons, and move only for a good argument or something in return.",
  },
  hardball: {
    traits: { assertiveness: 0.95, openness: 0.15, conformity: 0, patience: 1 },
    conduct:
      "Play hardball: open at an extreme, reveal nothing, dodge questions, press with deadlines and the threat to walk out, pocket concessions, and move only a little and at the last moment.",
  },
};

export function withDifficulty(mind: Mind, difficulty: Difficulty): Mind {
  const { traits, conduct } = MANNERS[difficulty];
  return { ...mind, traits: { ...mind.traits, ...traits }, conduct };
}
