import { type Block, bullets, type ListItem, type TextSpan } from "../../../../report/blocks.js";
import { excerpt } from "../../../../report/prose.js";
import type { Finding, TurnQuotation } from "../findings/finding.js";

/** `file` holds the speeches that the links lead to. It is empty for a document that holds them itself. */
export function citeQuotation({ speaker, text, speech, template }: TurnQuotation, file = ""): Block {
  const link = { link: `speech ${speech}`, href: `${file}#speech-${speech}` };
  return {
    kind: "quote",
    text: excerpt(text, 600),
    source: [`${speaker}, `, link, template ? ", template wording" : ""],
  };
}

/** Links to speeches, to follow a sentence. */
export function citeSpeeches(speeches: readonly number[], file = ""): TextSpan[] {
  const links = speeches.flatMap((speech, at): TextSpan[] => [
    at > 0 ? ", " : " ",
    { link: String(speech), href: `${file}#speech-${speech}` },
  ]);
  return speeches.length > 0 ? [" ", { small: [speeches.length > 1 ? "(speeches" : "(speech", ...links, ")"] }] : [];
}

export function citeFinding({ text, quotation, speeches = [] }: Finding, file = ""): ListItem {
  return {
    text: speeches.length > 0 ? [text, ...citeSpeeches(speeches, file)] : text,
    blocks: quotation ? [citeQuotation(quotation, file)] : [],
  };
}

export function listFindings(findings: readonly Finding[], file = ""): Block {
  return bullets(findings.map((finding) => citeFinding(finding, file)));
}
