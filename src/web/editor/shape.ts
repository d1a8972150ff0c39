// The forms draw a scenario that is unfinished or has faults, so long as each part is of the kind that its form needs.
// Each of these gives a copy of a part in that kind, or throws. An empty value passes as it is.

export type Shape = (value: unknown) => unknown;

const SWITCHES = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

export class ShapeError extends Error {}

export function isKeyed(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readScalar(read: (text: string) => unknown): Shape {
  return (value) => {
    if (value === null) return null;
    if (typeof value === "object") throw new ShapeError();
    return read(String(value));
  };
}

export const asText = readScalar((text) => text);

/** What is not a number stays, for the check to find. */
export const asNumber = readScalar((text) => (/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : text));

export const asSwitch = readScalar((text) => SWITCHES.get(text.trim().toLowerCase()) ?? text);

/** A lone value is a list of one. */
export function asList(item: Shape): Shape {
  return (value) =>
    value === null || value === "" ? null : [value].flat().flatMap((each) => (each === null ? [] : [item(each)]));
}

/** Keys that are not listed have the shape `other`. */
export function asKeys(known: Readonly<Record<string, Shape>>, other: Shape = (value) => value): Shape {
  const shapes = new Map(Object.entries(known));
  return (value) => {
    if (value === null) return null;
    if (!isKeyed(value)) throw new ShapeError();
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, (shapes.get(key) ?? other)(each)]));
  };
}

export function asMap(each: Shape): Shape {
  return asKeys({}, each);
}

/** An empty value counts as left out. Its key stays, so that its line and its comment do. */
export function leaveOutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(leaveOutEmpty);
  if (!isKeyed(value)) return value ?? undefined;
  // In a variant, an empty value deletes.
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, key === "variants" ? (each ?? undefined) : leaveOutEmpty(each)]),
  );
}
