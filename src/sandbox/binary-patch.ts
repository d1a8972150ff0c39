// Git's binary patch: deflated bytes in base 85. Its deltas are described in gitformat-pack(5).
import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_A_LINE = 52;
const LONGEST_INSERT = 127;

function splitBytes(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

/** A line begins with a letter for its length: A for one byte, and z for 52. */
function encodeLine(bytes: Buffer): string {
  const groups = splitBytes(bytes, 4).map((group) => {
    const value = Buffer.concat([group], 4).readUInt32BE();
    return [4, 3, 2, 1, 0].map((power) => DIGITS[Math.floor(value / 85 ** power) % 85]).join("");
  });
  return `${DIGITS[9 + bytes.length]}${groups.join("")}\n`;
}

function encodeSize(size: number): number[] {
  return size < 128 ? [size] : [128 | (size % 128), ...encodeSize(Math.floor(size / 128))];
}

/** Spells out the new file, except for the `secrets` values, which are copied from their place in the old one. */
function encodeDelta(old: Buffer, now: Buffer, secrets: readonly string[]): Buffer {
  const parts: Buffer[] = [Buffer.from([...encodeSize(old.length), ...encodeSize(now.length)])];
  const values = secrets.map((value) => Buffer.from(value)).filter((value) => old.includes(value));
  for (let from = 0; from < now.length; ) {
    const [next] = values
      .map((value) => ({ value, at: now.indexOf(value, from) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at || b.value.length - a.value.length);
    for (const chunk of splitBytes(now.subarray(from, next?.at), LONGEST_INSERT))
      parts.push(Buffer.of(chunk.length), chunk);
    if (!next) break;
    const copy = Buffer.alloc(8, 0xff);
    copy.writeUInt32LE(old.indexOf(next.value), 1);
    copy.writeUIntLE(next.value.length, 5, 3);
    parts.push(copy);
    from = next.at + next.value.length;
  }
  return Buffer.concat(parts);
}

function encodeHunk(old: Buffer | undefined, now: Buffer | undefined, secrets: readonly string[]): string {
  const isDelta = old && now?.length && secrets.length > 0;
  const data = isDelta ? encodeDelta(old, now, secrets) : (now ?? Buffer.alloc(0));
  return `${isDelta ? "delta" : "literal"} ${data.length}\n${splitBytes(deflateSync(data), BYTES_A_LINE).map(encodeLine).join("")}\n`;
}

function hashBlob(bytes: Buffer | undefined): string {
  return bytes ? createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex") : "0".repeat(40);
}

/** The reverse hunk is left out if it would spell out a credential, or the whole of a deleted file. */
export function writeBinaryPatch(old: Buffer | undefined, now: Buffer | undefined, secrets: readonly string[]): string {
  const isReversible = now && secrets.every((value) => now.includes(value)) && (!old || secrets.length > 0);
  const back = isReversible ? encodeHunk(now, old, secrets) : "";
  return `index ${hashBlob(old)}..${hashBlob(now)}\nGIT binary patch\n${encodeHunk(old, now, secrets)}${back}`;
}
