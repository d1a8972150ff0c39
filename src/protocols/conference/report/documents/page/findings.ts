import { type Markup, markup } from "../../../../../drawings/markup.js";
import { excerpt } from "../../../../../report/prose.js";
import { type CheckGrade, RESULT_WORDS } from "../../checks/check.js";
import type { Finding, TurnQuotation } from "../../findings/finding.js";

const SIGNS: Readonly<Record<CheckGrade, string>> = { passed: "✓", failed: "✕", unknown: "?" };

export function resultMark(result: CheckGrade, words = RESULT_WORDS[result]): Markup {
  return markup`<span class="result ${result}"><span aria-hidden="true">${SIGNS[result]}</span> ${words}</span>`;
}

export function quotationBlock({ speaker, text, speech, template }: TurnQuotation): Markup {
  return markup`<blockquote><span dir="auto">“${excerpt(text, 600)}”</span><cite>${speaker}, <a href="#speech-${speech}">speech ${speech}</a>${template && ", template wording"}</cite></blockquote>`;
}

export function findingContent({ text, quotation, speeches = [] }: Finding): Markup {
  const links = speeches.map((speech, at) => markup`${at > 0 && ", "}<a href="#speech-${speech}">${speech}</a>`);
  const sources =
    links.length > 0 && markup` <small>(${links.length > 1 ? "speeches" : "speech"}&nbsp;${links})</small>`;
  return markup`${text}${sources}${quotation && quotationBlock(quotation)}`;
}

export function findingList(findings: readonly Finding[]): Markup | false {
  return (
    findings.length > 0 && markup`<ul>${findings.map((each) => markup`<li>${findingContent(each)}</li>\n`)}</ul>\n`
  );
}
