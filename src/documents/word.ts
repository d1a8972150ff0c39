import mammoth from "mammoth";
import { DissensusError } from "../core/errors.js";
import { blocksOfHtml } from "./html.js";
import type { Block } from "./passages.js";

/** Begins an OLE container, which Word uses for the old format and for a .docx with a password. */
const OLE = Buffer.from("d0cf11e0", "hex");

export async function blocksOfWord(name: string, bytes: Uint8Array): Promise<Block[]> {
  const buffer = Buffer.from(bytes);
  if (buffer.subarray(0, OLE.length).equals(OLE)) {
    throw new DissensusError(
      "input.document-encrypted",
      `${name} is encrypted with a password, or is an old .doc file under another name.`,
      "Open it in Word, and save a copy as .docx with no password.",
    );
  }
  try {
    const { value } = await mammoth.convertToHtml(
      { buffer },
      {
        styleMap: ["p[style-name='Title'] => h1:fresh"],
        convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
      },
    );
    return blocksOfHtml(value);
  } catch (cause) {
    throw new DissensusError(
      "input.document-damaged",
      `${name} is damaged, or is not a Word document.`,
      "Open it in Word, and save it again as .docx.",
      { cause },
    );
  }
}
