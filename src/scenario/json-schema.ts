import { z } from "zod";
import { type Formats, loadFormats } from "./parse.js";

type SchemaShape = z.core.JSONSchema.JSONSchema;

/** The JSON Schema of scenarios as people write them, for editors. It cannot check references; the reader does. */
export async function buildJsonSchema(formats: Formats): Promise<SchemaShape> {
  const shapes = [...(await loadFormats(formats))].flatMap(([protocol, format]): SchemaShape[] => {
    const { $schema: _dialect, ...shape } = z.toJSONSchema(format.authored, {
      io: "input",
      target: "draft-7",
      override: allowShorthands,
    });
    const variants: SchemaShape = {
      description: "Named changes to this scenario. Maps merge, lists replace, and null deletes.",
      type: "object",
      additionalProperties: { type: ["object", "null"] as never },
    };
    return [
      {
        ...shape,
        properties: { $schema: { type: "string" }, ...shape.properties, variants },
        required: [...new Set([...(shape.required ?? []), ...(protocol === formats.usual ? [] : ["protocol"])])],
      },
    ];
  });
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "Dissensus scenario", anyOf: shapes };
}

/** Allows the shorthands that are good style: a number as words, and a lone text for a list of texts. */
function allowShorthands(part: { jsonSchema: SchemaShape; zodSchema: z.core.$ZodTypes }): void {
  const { jsonSchema: shape, zodSchema } = part;
  if (zodSchema instanceof z.ZodString) shape.type = ["string", "number"] as never;
  if (zodSchema instanceof z.ZodArray && zodSchema.element instanceof z.ZodString) {
    shape.type = ["array", "string", "number"] as never;
  }
}
