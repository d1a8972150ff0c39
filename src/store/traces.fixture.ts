import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { constants, inflateRawSync } from "node:zlib";

/** A call is deflated against another. With a blank dictionary, all that it does not share with that one can be read. */
const SALVAGE = { dictionary: Buffer.alloc(32_768), finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 2 ** 22 };

/** What begins to inflate, at any offset of a database file, up to the end of its page. */
function* salvaged(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length - 2; at++) {
    // A last block with its own codes, of which there may be only so many, whose code lengths are a complete code.
    if (((bytes[at] as number) & 7) !== 5 || !hasCompleteCode(bytes, at)) continue;
    for (const length of [4096, 2048, 1024, 512, 256]) {
      try {
        yield inflateRawSync(bytes.subarray(at, at + length), SALVAGE);
        break;
      } catch {}
    }
  }
}

function hasCompleteCode(bytes: Buffer, at: number): boolean {
  const bits = (from: number, count: number): number =>
    (((bytes[at + (from >> 3)] ?? 0) | ((bytes[at + (from >> 3) + 1] ?? 0) << 8)) >> (from & 7)) & (2 ** count - 1);
  let space = 0;
  for (let code = 0; code < bits(13, 4) + 4; code++) space += (128 >> bits(17 + 3 * code, 3)) % 128;
  return space === 128;
}

/** The files under a folder that hold a text, as it is or `(deflated)`, in live rows, free pages or a log alike. */
export function findTraces(folder: string, marker: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
    if (!statSync(join(folder, name)).isFile()) return name.includes(marker) ? [name] : [];
    const bytes = readFileSync(join(folder, name));
    const isDeflated = name.includes(".db") && [...salvaged(bytes)].some((text) => text.includes(marker));
    return [...(bytes.includes(marker) ? [name] : []), ...(isDeflated ? [`${name} (deflated)`] : [])];
  });
}
