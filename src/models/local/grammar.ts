/** As much of JSON Schema as a grammar keeps. Every property is written, in order, whether or not it is required. */
export interface Schema {
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly prefixItems?: readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
}

/** A stretch of a reply: code writes `lead`, and the model then writes one value and the character `end`. */
export interface Field {
  readonly lead: string;
  /** In llama.cpp's GBNF. */
  readonly grammar: string;
  readonly end: string;
}

/** llama.cpp refuses a grammar that counts further. */
const MOST_REPEATS = 1000;
/** A range of whole numbers up to this wide is kept by listing them. */
const MOST_LISTED = 200;
const TYPES = ["string", "number", "boolean", "null", "array", "object"];

/** A space may follow a colon or a comma, where it shares a token with what comes next. No other may be written. */
const COMMON_RULES = String.raw`
char ::= [^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,15})?
comma ::= "," " "?
colon ::= ":" " "?`;

/** Splits an object at its keys, since reading a key is several times faster than writing it. */
export function planFields(schema: Schema): Field[] {
  const entries = schema.type === "object" ? Object.entries(schema.properties ?? {}) : [];
  if (entries.length === 0) return [{ lead: "", grammar: writeGrammar(schema, schema, "\n"), end: "\n" }];
  return entries.map(([key, value], index) => {
    const end = index === entries.length - 1 ? "}" : ",";
    return {
      lead: `${index === 0 ? "{" : " "}${JSON.stringify(key)}:`,
      grammar: writeGrammar(value, schema, end),
      end,
    };
  });
}

/** Whether `text`, which follows the field's lead, is a whole value and its end. */
export function isFilled({ end }: Field, text: string): boolean {
  if (!text.endsWith(end)) return false;
  try {
    JSON.parse(text.slice(0, -1));
    return true;
  } catch {
    return false;
  }
}

function writeGrammar(value: Schema, root: Schema, end: string): string {
  const names = new Map<Schema, string>();
  const rules: string[] = [];
  const anything: Schema = {};

  /** A schema is named before it is described, so that it may refer to itself. */
  function name(schema: Schema): string {
    const known = names.get(schema);
    if (known) return known;
    const fresh = `r${names.size}`;
    names.set(schema, fresh);
    rules.push(`${fresh} ::= ${describe(schema)}`);
    return fresh;
  }

  function describe(schema: Schema): string {
    if (schema.$ref) return name(schema.$ref === "#" ? root : (root.$defs?.[schema.$ref.slice(8)] ?? anything));
    const values = "const" in schema ? [schema.const] : schema.enum;
    if (values) return listValues(values);
    const branches = (schema.anyOf ?? schema.oneOf)?.map(name);
    return (branches ?? [schema.type ?? TYPES].flat().map((type) => describeType(type, schema))).join(" | ");
  }

  function describeType(type: string, schema: Schema): string {
    if (type === "string") return `"\\"" char${countRepeats(schema.minLength, schema.maxLength)} "\\""`;
    if (type === "array") return `"[" ${describeItems(schema)} "]"`;
    if (type === "object") return `"{" ${describeProperties(schema)} "}"`;
    if (type === "integer") return describeInteger(schema);
    return type === "number" ? type : listValues(type === "boolean" ? [true, false] : [null]);
  }

  function describeItems({ prefixItems, items = anything, minItems = 0, maxItems = Infinity }: Schema): string {
    if (prefixItems) return prefixItems.map(name).join(" comma ");
    if (maxItems === 0) return "";
    const more = `${name(items)}-more`;
    rules.push(`${more} ::= comma ${name(items)}`);
    const list = `${name(items)} ${maxItems > 1 ? more + countRepeats(Math.max(0, minItems - 1), maxItems - 1) : ""}`;
    return minItems > 0 ? list : `(${list})?`;
  }

  function describeProperties({ properties = {}, additionalProperties: rest }: Schema): string {
    const pairs = Object.entries(properties).map(([key, each]) => `${listValues([key])} colon ${name(each)}`);
    if (pairs.length > 0 || rest === false) return pairs.join(" comma ");
    const pair = `${name({ type: "string" })} colon ${name(typeof rest === "object" ? rest : anything)}`;
    return `(${pair} (comma ${pair})*)?`;
  }

  const start = `root ::= " "? ${name(value)} ${quote(end)}`;
  return `${[start, ...new Set(rules)].join("\n")}${COMMON_RULES}\n`;
}

function describeInteger({ minimum = -Infinity, maximum = Infinity }: Schema): string {
  const [least, most] = [Math.ceil(minimum), Math.floor(maximum)];
  if (most - least > MOST_LISTED) return "integer";
  return listValues(Array.from({ length: most - least + 1 }, (_, index) => least + index));
}

function countRepeats(least = 0, most = Infinity): string {
  return `{${Math.min(least, MOST_REPEATS)},${most > MOST_REPEATS ? "" : most}}`;
}

function listValues(values: readonly unknown[]): string {
  return values.map((value) => quote(JSON.stringify(value))).join(" | ");
}

/** GBNF reads a string as JSON does. */
function quote(text: string): string {
  return JSON.stringify(text);
}
