import type { Moment } from "../../src/protocols/conference/policies/person/seat.fixture.js";

const CARTONS = { scenario: "cartons", actor: "Dairy" };
const SUPPLIER = { scenario: "supplier", actor: "Noor Haverlund", last: "Matteo Quillfeld" };
const SUMMIT = { scenario: "summit", actor: "Maud Oyelaran", last: "Dex Carrowby" };
const BATTERIES = { price: "index", term: "five" };

/** The moments at which the entries are typed. */
export const MOMENTS = {
  opening: CARTONS,
  counter: { ...CARTONS, last: "Packer", draft: { price: "48", term: "36", stock: "creamery" } },
  price: { ...SUPPLIER, topic: "price" },
  trade: { ...SUPPLIER, topic: "price", trade: ["price:freeze", "term:five"] },
  straw: { ...SUPPLIER, phase: "poll", draft: BATTERIES },
  final: { ...SUPPLIER, phase: "vote", draft: BATTERIES },
  weights: { ...SUMMIT, topic: "weights", said: { weights: "locked", jobs: "retraining" } },
  summit: { ...SUMMIT, draft: { licence: "register", weights: "open", jobs: "market", powers: "trade" } },
} as const satisfies Record<string, Moment & { scenario: string }>;

/**
 * An entry, and each reading that would be right. A reading lists its moves with commas between. An offer lists how it
 * differs from the draft, and "talk" is speech that moves nothing.
 */
export type Item = readonly [moment: keyof typeof MOMENTS, typed: string, ...right: string[]];
