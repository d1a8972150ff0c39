import type { Format } from "../../core/format.js";
import type { Problem } from "./problem.js";
import { readShape } from "./shape.js";
import { lineAt, type MapTree } from "./tree.js";

/** The result means nothing if any problem was added. */
export function readTree<Read>(format: Format<Read>, tree: MapTree, problems: Problem[]): Read | undefined {
  const authored = readShape(format.authored, tree, problems);
  if (authored === undefined) return undefined;
  return format.resolve(authored, (path, cause, fix) => problems.push({ line: lineAt(tree, path), cause, fix }));
}
