import type { ZodType } from "zod";
import type { Complain, Problem } from "./problem.js";
import { shapeReader } from "./shape.js";
import { lineAt, type MapTree } from "./tree.js";
import type { Keyed } from "./variant.js";

/** How one protocol's scenarios are read. */
export interface Format<Scenario> {
  /** The scenario as people write it, without `variants`. */
  readonly authored: ZodType;
  readonly keyed: Keyed;
  /** The result means nothing if any problem was added. */
  read(tree: MapTree, problems: Problem[]): Scenario | undefined;
}

export function defineFormat<Authored, Scenario>(parts: {
  readonly authored: ZodType<Authored>;
  readonly keyed: Keyed;
  /** Fills in ids and checks references. */
  readonly resolve: (authored: Authored, complain: Complain) => Scenario;
}): Format<Scenario> {
  const readShape = shapeReader(parts.authored);
  return {
    authored: parts.authored,
    keyed: parts.keyed,
    read(tree, problems) {
      const authored = readShape(tree, problems);
      if (authored === undefined) return undefined;
      return parts.resolve(authored, (path, cause, fix) => problems.push({ line: lineAt(tree, path), cause, fix }));
    },
  };
}
