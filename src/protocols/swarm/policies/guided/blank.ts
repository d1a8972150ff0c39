/** A longer body holds too much that the tests may not cover. */
const LONGEST_BODY = 15;

const DEFINITION = /^(?=\S).*?\b(?:(?:function|def|func|fn)\s+(\w+)|(\w+)\s*=.*(?:=>|\bfunction\b))/;

/**
 * The file with one short function's body left out: the only function, or the only one that `hints` names. A small
 * model that is shown a mistake tends to copy it, and often writes the same function well from its name and tests.
 */
export function blankFunction(
  text: string,
  hints: string,
): { readonly name: string; readonly text: string } | undefined {
  const lines = text.split(/\r?\n/);
  const functions = lines.flatMap((line, at) => {
    const found = DEFINITION.exec(line.slice(0, 200));
    if (!found) return [];
    const next = lines.findIndex((each, index) => index > at && /^\S/.test(each));
    const end = lines.findLastIndex((each, index) => (next < 0 || index < next) && each.trim() !== "") + 1;
    return { name: found[1] ?? found[2] ?? "", from: at + 1, length: end - at - 1 };
  });
  const words = new Set(hints.match(/\w+/g));
  const [chosen, other] = functions.length === 1 ? functions : functions.filter(({ name }) => words.has(name));
  if (!chosen || other || chosen.length === 0 || chosen.length > LONGEST_BODY) return undefined;
  const indent = /^\s*/.exec(lines[chosen.from] ?? "")?.[0] ?? "";
  return { name: chosen.name, text: lines.toSpliced(chosen.from, chosen.length, `${indent}...`).join("\n") };
}
