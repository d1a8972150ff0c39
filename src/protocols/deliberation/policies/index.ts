import type { DeliberationPolicy } from "./policy.js";

const free: DeliberationPolicy = {
  temperature: 0.7,
  words: { objection: 50, perspective: 120, challenge: 70, recommendation: 150 },
  most: { objections: 3, conflicts: 12, sums: 12, claims: 40 },
  readingTokens: 5000,
  boundsLists: false,
  showsObjections: true,
  namesLanguage: false,
  weighsDecision: false,
};

const guided: DeliberationPolicy = {
  temperature: 0.4,
  words: { objection: 25, perspective: 50, challenge: 35, recommendation: 60 },
  most: { objections: 2, conflicts: 2, sums: 2, claims: 4 },
  readingTokens: 700,
  boundsLists: true,
  showsObjections: false,
  namesLanguage: true,
  weighsDecision: true,
};

/** There is no `none` or `person`: a deliberation is only a model's words. */
export const POLICIES = { free, guided, none: null, person: null };
