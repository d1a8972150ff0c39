const SOURCE = Symbol("source");

/** HTML or SVG that is safe to include. Only `markup` makes it, so a plain string can never pass for it. */
export interface Markup {
  readonly [SOURCE]: string;
}

/** What a template may hold. `false`, null and undefined leave nothing, for parts that are optional. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** Characters that XML forbids, and the marks that reorder the text after them. */
const FORBIDDEN = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu;
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** A template tag that escapes every value except other markup. Attribute values must be quoted. */
export function markup(strings: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return { [SOURCE]: strings.map((string, index) => string + getSource(values[index])).join("") };
}

export function getSource(content: Content): string {
  if (content === false || content === null || content === undefined) return "";
  if (typeof content === "number") return String(Math.round(content * 100) / 100);
  if (typeof content === "string") {
    return content.replace(FORBIDDEN, "").replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
  }
  return SOURCE in content ? content[SOURCE] : content.map(getSource).join("");
}
