import { folded } from "../file/names.js";
import type { Problem } from "../file/problem.js";
import { childOf, itemsOf, type MapTree, textOf } from "../file/tree.js";

/** The part of the format that cannot be played yet: a person's seat. */
export function unsupportedIn(tree: MapTree): Problem[] {
  return ["chair", "actors"]
    .flatMap((key) => itemsOf(childOf(tree, key)))
    .flatMap((seat) => {
      const model = childOf(seat, "model");
      if (!model || folded(textOf(model) ?? "") !== "human") return [];
      return [
        { line: model.line, cause: '"model: human" is not supported yet.', fix: "Name a model, or leave it out." },
      ];
    });
}
