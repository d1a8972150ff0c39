import { distance } from "fastest-levenshtein";
import { folded } from "../../core/names.js";
import { quoted } from "./problem.js";

const MOST_LISTED = 12;
const LONGEST_COMPARED = 80;

/** The known name that was probably meant, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const wanted = folded(typed).slice(0, LONGEST_COMPARED);
  const close = known.flatMap((name) => {
    const other = folded(name).slice(0, LONGEST_COMPARED);
    const edits = distance(wanted, other);
    const shorter = Math.min(wanted.length, other.length);
    const contained = shorter >= 3 && (other.includes(wanted) || wanted.includes(other));
    return contained || edits <= Math.min(shorter / 2, 2 + shorter / 5) ? [{ name, edits }] : [];
  });
  return close.sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** The fix for a name that is not among those known. */
export function suggestion(typed: string, known: readonly string[]): string {
  const meant = nearest(typed, known);
  if (meant !== undefined) return `Did you mean ${quoted(meant)}?`;
  const listed = known.slice(0, MOST_LISTED).map(quoted).join(", ");
  return `Use one of ${listed}${known.length > MOST_LISTED ? ", …" : "."}`;
}
