import { expect, test } from "vitest";
import { describeType } from "./schema-type.js";

const object = (properties: object, required: string[] = Object.keys(properties)) => ({
  ...{ type: "object", properties, required, additionalProperties: false },
});

test("a type names every field and choice, and spells out a repeated object once", () => {
  const move = object({ kind: { type: "string", enum: ["ask", "pass"], default: "" }, to: { type: "string" } }, [
    "kind",
  ]);
  const reply = object({ moves: { type: "array", items: move }, other: move, sure: { type: "boolean" } });
  expect(describeType(reply)).toBe(
    '{"moves":{"kind":("ask"|"pass"),"to"?:string}[],"other":(typeof moves[0]),"sure":boolean}',
  );
});

test.each([
  { type: "number", minimum: 0 },
  { type: "string", description: "A name." },
  { type: ["string", "null"] },
  { type: "object", additionalProperties: { type: "number" } },
])("%j loses nothing", (field) => {
  expect(describeType(object({ field }))).toBe(`{"field":${JSON.stringify(field)}}`);
});
