import { isAbsolute, relative } from "node:path";
import { isScalar, isSeq, parseDocument, visit } from "yaml";

/** The scenario with its documents named from the folder that it is saved in, so that they can be moved together. */
export function relateDocuments(yaml: string, folder: string): string {
  const scenario = parseDocument(yaml);
  visit(scenario, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || key.value !== "documents" || !isSeq(value)) return;
      for (const path of value.items.filter(isScalar))
        if (typeof path.value === "string" && isAbsolute(path.value)) path.value = relative(folder, path.value);
    },
  });
  return scenario.toString({ lineWidth: 120 });
}
