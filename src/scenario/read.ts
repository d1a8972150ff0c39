import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { DissensusError } from "../core/errors.js";
import type { Scenario } from "../core/format.js";
import { folded } from "../core/names.js";
import { nearest, suggestion } from "./file/names.js";
import { quoted } from "./file/problem.js";
import { createSizeError, MOST_BYTES } from "./file/yaml.js";
import { type Formats, parseScenario, type ReadOptions } from "./parse.js";

const BUNDLED = fileURLToPath(new URL("../../scenarios/", import.meta.url));

export function bundledPath(name: string): string {
  return join(BUNDLED, `${name}.yaml`);
}

/** The names of the scenarios that come with the package. */
export async function bundledScenarios(): Promise<string[]> {
  const files = await readdir(BUNDLED);
  return files.flatMap((file) => (file.endsWith(".yaml") ? basename(file, ".yaml") : [])).sort();
}

/** The text of a scenario that comes with the package. No name leads to any other file. */
export async function bundledText(name: string): Promise<string> {
  const names = await bundledScenarios();
  if (names.includes(folded(name))) return readText(bundledPath(folded(name)));
  throw new DissensusError("input.example", `There is no bundled scenario ${quoted(name)}.`, suggestion(name, names));
}

/** Reads a file, or else the bundled scenario of that name. Throws only `input.` errors. */
export async function readScenario(pathOrName: string, formats: Formats, options: ReadOptions = {}): Promise<Scenario> {
  const path = await locateScenario(pathOrName);
  return parseScenario(await readText(path), path, formats, options);
}

export async function locateScenario(pathOrName: string): Promise<string> {
  const found = await stat(pathOrName).catch(() => undefined);
  if (found && !found.isDirectory()) return pathOrName;
  const names = await bundledScenarios();
  if (names.includes(folded(pathOrName))) return bundledPath(folded(pathOrName));
  const meant = nearest(pathOrName, names);
  const hint = meant === undefined ? "" : `Did you mean ${quoted(meant)}? `;
  throw new DissensusError(
    "input.file",
    found ? `${pathOrName} is a folder.` : `There is no file or bundled scenario called ${pathOrName}.`,
    `${hint}Give the path of a YAML or JSON file, or one of: ${names.join(", ")}.`,
  );
}

export async function readText(path: string): Promise<string> {
  // Reading one byte past the limit is enough to refuse, whatever the file's size.
  const bytes = await buffer(createReadStream(path, { end: MOST_BYTES })).catch((cause: Error) => {
    const message = `${path} cannot be read: ${cause.message}.`;
    throw new DissensusError("input.file", message, "Check the file's permissions.", { cause });
  });
  if (bytes.length > MOST_BYTES) throw createSizeError(path);
  // Loading the detector of encodings takes longer than reading a scenario does.
  if (isAscii(bytes) && !bytes.includes(0)) return bytes.toString();
  return (await import("../documents/encoding.js")).decodeText(path, bytes);
}
