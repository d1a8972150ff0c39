import { capitalised } from "../../../core/language.js";
import { count } from "../../../report/prose.js";
import type { Figures, StoredValidation } from "../validation.js";

export const decimals = (value: number | null, digits = 3): string => (value === null ? "–" : value.toFixed(digits));

export function formatP(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** Finding no difference does not show that the two sides are alike, above all with few rows. */
export function describeFinding({
  different,
  error,
  uniform,
}: Pick<Figures, "different" | "error" | "uniform">): string {
  if (!different) return "no difference was found, which is not proof that there is none";
  return `the simulation differs from them, and is ${error < uniform ? "nearer" : "no nearer"} than choosing at random`;
}

/** Which kind of validation a study has (Larooij and Törnberg, arXiv 2504.03274). */
export function describeValidations(validations: readonly StoredValidation[] = []): string {
  const each = validations.map(
    (validation) =>
      `${capitalised(validation.kind)}, ${count(validation.real, "row")} of ${validation.file}: ${describeFinding(validation)} (error ${decimals(validation.error)}; a perfect simulator ${decimals(validation.floor)}).`,
  );
  if (validations.some(({ kind }) => kind === "human data")) return each.join(" ");
  return `${each.join(" ") || "None."} Nothing here was compared with real people, so use it to rehearse and never to predict.`;
}
