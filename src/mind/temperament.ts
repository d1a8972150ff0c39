import type { Mind } from "./mind.js";
import { DEFAULT_TRAITS, type Traits } from "./traits.js";

/** What a low and a high value of each trait mean. */
const MEANINGS: Record<keyof Traits, readonly [low: string, high: string]> = {
  assertiveness: ["You speak briefly, and avoid a head-on clash.", "You push hard, and challenge people directly."],
  openness: ["It takes very strong evidence to change your mind.", "Good evidence readily changes your mind."],
  conformity: [
    "Standing alone does not trouble you.",
    "You dislike standing alone, and may say what the room wants before you believe it.",
  ],
  patience: ["You want this settled soon, and will pay something for that.", "You can wait, and you give ground late."],
  risk: ["You prefer a sure deal to a gamble on a better one.", "You will risk the whole deal to get a better one."],
};

/** A trait this close to its default is not worth a sentence. */
const NOTICEABLE = 0.15;

export function describeTrust(trust: number): string {
  return trust < 0.25
    ? "hardly at all"
    : trust < 0.45
      ? "little"
      : trust <= 0.6
        ? "as far as anyone"
        : trust <= 0.8
          ? "well"
          : "fully";
}

/** An actor's traits and its authored trust in the others, in sentences for its own model. */
export function describeTemperament({ actor, traits, off, conduct }: Mind): string[] {
  const sentences = (Object.keys(MEANINGS) as (keyof Traits)[]).flatMap((trait) => {
    const gap = traits[trait] - DEFAULT_TRAITS[trait];
    return Math.abs(gap) < NOTICEABLE - 1e-9 ? [] : [MEANINGS[trait][gap < 0 ? 0 : 1]];
  });
  const trusts = Object.entries(off.includes("trust") ? {} : (actor.trust ?? {})).flatMap(([other, trust]) =>
    typeof trust === "number"
      ? [`You trust ${other} ${describeTrust(trust)}.`]
      : Object.entries(trust).map(([topic, value]) => `On ${topic}, you trust ${other} ${describeTrust(value)}.`),
  );
  return [...sentences, ...(conduct ? [conduct] : []), ...trusts];
}
