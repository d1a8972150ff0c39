import { child, children, type Element, innerText } from "./xml.js";

/** A formula of Office's or of MathML, on one line: ((a+1)/(b^2)). */
export function writeFormula(element: Element | undefined): string {
  if (!element || element.name.endsWith("Pr") || /^(?:del$|annotation)/.test(element.name)) return "";
  if (/^(?:t|mi|mn|mo|ms|mtext)$/.test(element.name)) return innerText(element);
  const parts = children(element)
    .filter(({ name }) => !name.endsWith("Pr"))
    .map(writeFormula);
  const [first = "", second = "", third = ""] = parts
    .map((part) => part.trim())
    .map((part) => (/^(?:[\p{L}\d.,]*|.|\([^()]*\))$/u.test(part) ? part : `(${part})`));
  const setting = (name: string): string | undefined => child(element, `${element.name}Pr`, name)?.attributes.val;
  switch (element.name) {
    case "f":
    case "mfrac":
      return `(${first}/${second})`;
    case "sSup":
    case "limUpp":
    case "msup":
    case "mover":
      return `${first}^${second} `;
    case "sSub":
    case "limLow":
    case "msub":
    case "munder":
      return `${first}_${second} `;
    case "sSubSup":
    case "msubsup":
    case "munderover":
      return `${first}_${second}^${third} `;
    case "rad":
      return first === "" ? `√${second}` : `${second}^(1/${first})`;
    case "msqrt":
      return `√(${parts.join("")})`;
    case "mroot":
      return `${first}^(1/${second})`;
    case "nary":
      return `${setting("chr") ?? "∫"}${first && `_${first}`}${second && `^${second}`} ${third}`;
    case "func":
      return `${parts[0]} ${second}`;
    case "d":
      return `${setting("begChr") ?? "("}${parts.join(setting("sepChr") ?? "|")}${setting("endChr") ?? ")"}`;
    case "mfenced":
      return `(${parts.join(", ")})`;
    case "mr":
    case "mtr":
      return parts.join(", ");
    case "m":
    case "eqArr":
    case "mtable":
    case "oMathPara":
      return parts.join("; ");
    default:
      return parts.join("");
  }
}
