import { at } from "./failure.js";

/** OpenAI enforces a schema only if every object in it is closed and requires all its properties, and rejects others. */
export function isStrict(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return true;
  if (at(schema, "type") === "object") {
    const required = at(schema, "required");
    const names = Object.keys(at(schema, "properties") ?? {});
    const complete = names.every((name) => Array.isArray(required) && required.includes(name));
    if (!complete || at(schema, "additionalProperties") !== false) return false;
  }
  return Object.values(schema).every(isStrict);
}

export function closedObject(properties: readonly (readonly [string, unknown])[]): Record<string, unknown> {
  const named = Object.fromEntries(properties);
  return { type: "object", properties: named, required: Object.keys(named), additionalProperties: false };
}
