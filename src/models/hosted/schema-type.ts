type Schema = Readonly<Record<string, unknown>>;

const PLAIN_TYPES: readonly unknown[] = ["string", "number", "integer", "boolean"];

/** A chat sends the same schema with every request. */
const DESCRIBED = new WeakMap<Schema, string>();

/**
 * A JSON Schema as TypeScript would write it, in about a quarter of the characters. A part that says more than its
 * type, such as a bound or a description, stays as it is.
 */
export function describeType(whole: Schema): string {
  /** Where each type of object first stands, so that none is spelled out twice. */
  const paths = new Map<string, string>();

  function describe(schema: Schema, path: string): string {
    const { type, properties, items, enum: choices, required, default: _, additionalProperties, ...rest } = schema;
    if (Object.keys(rest).length > 0 || additionalProperties) return JSON.stringify(schema);
    if (Array.isArray(choices)) return `(${choices.map((choice) => JSON.stringify(choice)).join("|")})`;
    if (type === "array" && items) return `${describe(items as Schema, `${path}[0]`)}[]`;
    if (type !== "object" || !properties) return PLAIN_TYPES.includes(type) ? String(type) : JSON.stringify(schema);
    const json = JSON.stringify(schema);
    if (paths.has(json)) return `(typeof ${paths.get(json)})`;
    paths.set(json, path);
    const fields = Object.entries(properties).map(([name, field]) => {
      const isRequired = Array.isArray(required) && required.includes(name);
      return `${JSON.stringify(name)}${isRequired ? "" : "?"}:${describe(field, path ? `${path}.${name}` : name)}`;
    });
    return `{${fields.join(",")}}`;
  }

  const described = DESCRIBED.get(whole) ?? describe(whole, "");
  DESCRIBED.set(whole, described);
  return described;
}
