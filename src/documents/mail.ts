import iconv from "iconv-lite";
import PostalMime, { type Address } from "postal-mime";
import { DissensusError } from "../core/errors.js";
import { readHtml } from "./html.js";
import { checkTotalLength } from "./limits.js";
import { markUnread } from "./marks.js";
import type { TextBlock } from "./passages.js";
import { readPlainText } from "./plain-text.js";

const MOST_ATTACHMENTS = 20;
const [LINE_FEED, RETURN] = [0x0a, 0x0d];

/** The headers, the body and each attachment that `readAttached` can read. Any other is named. */
export async function readMail(
  file: string,
  bytes: Uint8Array,
  readAttached: (name: string, bytes: Uint8Array) => Promise<TextBlock[]>,
): Promise<TextBlock[]> {
  // The parser ends a line only at a line feed.
  const lines = bytes.includes(LINE_FEED) ? bytes : bytes.map((byte) => (byte === RETURN ? LINE_FEED : byte));
  const mail = await PostalMime.parse(lines, { rfc822Attachments: true }).catch((cause: unknown) => {
    throw new DissensusError("input.document-damaged", `${file} is damaged.`, "Save the mail again.", { cause });
  });
  const headers = {
    From: listPeople(mail.from ? [mail.from] : []),
    To: listPeople(mail.to),
    Cc: listPeople(mail.cc),
    Date: mail.headers.find(({ key }) => key === "date")?.value,
    Subject: mail.subject,
  };
  let blocks: TextBlock[] = [
    ...Object.entries(headers).flatMap(([name, value]) => (value ? { text: `${name}: ${value}`, part: "header" } : [])),
    ...(mail.html ? readHtml(file, mail.html) : readPlainText(mail.text ?? "")),
  ].map((block) => ({ ...block, text: mendWindows1252(block.text) }));
  // A picture in the body has been named there.
  const attachments = mail.attachments.filter(
    ({ contentId }) => !contentId || !mail.html?.includes(`cid:${contentId.replace(/[<>]/g, "")}`),
  );
  for (const [index, { filename, mimeType, content }] of attachments.entries()) {
    const name = filename ?? (mimeType === "message/rfc822" ? "message.eml" : "unnamed");
    const part = `attachment “${name}”`;
    const read =
      index < MOST_ATTACHMENTS
        ? await readAttached(name, Buffer.from(content as ArrayBuffer)).catch((error: unknown) => {
            if (!(error instanceof DissensusError)) throw error;
            return [{ text: markUnread(`the whole file, as ${error.message.replace(/\.$/, "")}`) }];
          })
        : [{ text: markUnread(`the whole file, as only ${MOST_ATTACHMENTS} attachments are read`) }];
    blocks = blocks.concat(
      read.map((block: TextBlock) => ({ ...block, part: block.part ? `${part}, ${block.part}` : part })),
    );
    checkTotalLength(file, blocks);
  }
  return blocks;
}

/** The parser uses Node's TextDecoder, which in some releases gives control codes for "€" and curly quotes. */
function mendWindows1252(text: string): string {
  return text.replace(/[\u0080-\u009f]/g, (code) => iconv.decode(Buffer.from(code, "latin1"), "windows-1252"));
}

function listPeople(people: readonly Address[] = []): string {
  return people
    .map(({ name, address, group }) => (group ? listPeople(group) : name ? `${name} <${address}>` : address))
    .join(", ");
}
