import type { ScenarioData } from "./reading.js";
import { isKeyed } from "./shape.js";

/** Where a scenario says who reads a document: the scenario itself for everyone, or one of its parties. */
export function listHolders(scenario: ScenarioData): ScenarioData[] {
  return [scenario, ...[scenario.actors, scenario.chair].flat().filter(isKeyed)];
}

export function listDocumentNames({ documents }: ScenarioData): string[] {
  return [documents ?? []].flat().map((name) => String(name).normalize("NFC").trim());
}

/** Gives a document to the holder at that place and to no other, or to nobody. */
export function setReader(scenario: ScenarioData, name: string, place: number | undefined): void {
  for (const [at, holder] of listHolders(scenario).entries()) {
    const names = listDocumentNames(holder);
    if (names.includes(name) === (at === place)) continue;
    const next = at === place ? [...names, name] : names.filter((each) => each !== name);
    holder.documents = next.length > 0 ? next : undefined;
  }
}

/** A new document is for everyone, unless some are private: then it may be too, and nobody reads it until that is said. */
export function giveFirstReader(scenario: ScenarioData, name: string): void {
  const [shared = [], ...own] = listHolders(scenario).map(listDocumentNames);
  if (!shared.includes(name) && own.flat().length === 0) setReader(scenario, name, 0);
}

/** A file that was written for a terminal names its documents by their paths, and a browser gives only a file's name. */
export function findNamedPath(scenario: ScenarioData | undefined, file: string): string {
  const names = scenario ? listHolders(scenario).flatMap(listDocumentNames) : [];
  const matches = new Set(names.filter((name) => name.replace(/.*[\\/]/, "") === file.normalize("NFC")));
  return matches.size === 1 ? ([...matches][0] as string) : file;
}
