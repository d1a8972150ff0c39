import type { Mind } from "./mind.js";
import type { Traits } from "./traits.js";

/** A broad way of talking. A small model keeps whichever its first words are in. */
export type Register = "breezy" | "fiery" | "grave" | "warm" | "dry";

type Temperament = Pick<Traits, "assertiveness" | "openness" | "patience" | "risk">;

const REGISTERS: Record<Register, { readonly words: RegExp; readonly traits: Temperament }> = {
  breezy: {
    words: /brash|breez|casual|chatty|cheer|informal|jok|playful|slang|upbeat/gi,
    traits: { assertiveness: 0.8, openness: 0.5, patience: 0.2, risk: 0.8 },
  },
  fiery: {
    words: /aggress|angry|blunt|combat|fierce|fiery|indignant|passion|sarcas|scorn/gi,
    traits: { assertiveness: 0.9, openness: 0.3, patience: 0.6, risk: 0.7 },
  },
  grave: {
    words: /careful|cautious|formal|grave|measured|quiet|serious|sober|solemn|stern/gi,
    traits: { assertiveness: 0.5, openness: 0.3, patience: 0.8, risk: 0.2 },
  },
  warm: {
    words: /courte|curious|diploma|friend|gentle|kind|polite|thoughtful|warm/gi,
    traits: { assertiveness: 0.3, openness: 0.8, patience: 0.7, risk: 0.4 },
  },
  dry: {
    words: /brief|clipped|deadpan|\bdry|figures|laconic|precise|technical|terse/gi,
    traits: { assertiveness: 0.5, openness: 0.5, patience: 0.4, risk: 0.3 },
  },
};

/** The register that the card's style names or, failing that, the one nearest to the actor's traits. */
export function buildRegister({ actor, traits }: Mind): Register {
  const suits = (register: Register): number => {
    const { words, traits: typical } = REGISTERS[register];
    const gaps = Object.entries(typical).map(([trait, level]) => level - traits[trait as keyof Temperament]);
    return 2 * (actor.style?.match(words)?.length ?? 0) - Math.hypot(...gaps);
  };
  return (Object.keys(REGISTERS) as Register[]).reduce((best, each) => (suits(each) > suits(best) ? each : best));
}
