import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { DissensusError } from "../core/errors.js";

/** Unicode, and the code pages that Windows saves in. With rarer ones to choose from, short texts are misread. */
const ENCODINGS = (
  "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be gb18030 big5hkscs cp932 cp949 " +
  "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256"
).split(" ");

/** The text of a user's file, in whichever encoding it was saved, without its byte order mark. */
export function decodeText(name: string, bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const text = iconv.decode(bytes, encoding?.replace(/-sig$/i, "") ?? "utf-8");
  if (!text.includes("\0") && (encoding !== null || isUtf8(bytes))) return text;
  throw new DissensusError("input.document-not-text", `${name} is a binary file, not text.`, "Save it as UTF-8 text.");
}
