import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { count, list } from "../../../../../report/prose.js";
import { type Compromise, compromiseTitle, listCompromises } from "../../findings/compromises.js";
import {
  buildRecommendations,
  type Recommendation,
  recommendationsHeading,
  STATUS_WORDS,
} from "../../findings/recommendations.js";
import type { Proceedings } from "../../record/proceedings.js";
import { findingContent, quotationBlock } from "./findings.js";

function recommendation(item: Recommendation, index: number): Markup {
  const dissent = item.dissent.map((each) => markup`<div class="dissent">${findingContent(each)}</div>`);
  return markup`<div class="item"><h3>${index + 1}. ${item.title}</h3>
<p class="aside"><span class="result ${item.status === "agreed" ? "passed" : "unknown"}">${STATUS_WORDS[item.status]}</span>${item.question && markup` · ${item.question}`}</p>
<dl><dt>Who does what</dt><dd>${findingContent(item.action)}</dd>
<dt>Condition</dt><dd>${item.condition}</dd>
<dt>Backed by</dt><dd>${item.backing}</dd>
<dt>Dissent</dt><dd>${dissent.length > 0 ? dissent : "None on record."}</dd></dl></div>\n`;
}

export function recommendationsSection(proceedings: Proceedings): Markup {
  const all = buildRecommendations(proceedings);
  return section("recommendations", "Resolution", recommendationsHeading(proceedings, all), [
    all.shortfall && markup`<p>${all.shortfall}</p>`,
    all.items.map(recommendation),
  ]);
}

function spokenCompromise(each: Compromise): Markup {
  return markup`<div class="item"><h3>${compromiseTitle(each)}</h3>
<dl><dt>Given</dt><dd>${each.gave}</dd><dt>In return</dt><dd>${each.got}</dd>
<dt>Limit</dt><dd>${each.limit}</dd><dt>Result</dt><dd>${each.fate}</dd>
${each.quotation && markup`<dt>As spoken</dt><dd>${quotationBlock(each.quotation)}</dd>`}</dl></div>\n`;
}

export function compromisesSection(proceedings: Proceedings): Markup {
  const all = listCompromises(proceedings);
  const spoken = all.filter(({ kind }) => kind !== "signature");
  const signed = all.filter(({ kind }) => kind === "signature");
  const parts = [
    ...(spoken.length > 0 ? [`${count(spoken.length, "compromise was", "compromises were")} spoken aloud`] : []),
    ...(signed.length > 0 ? [`${count(signed.length, "signer")} gave ground`] : []),
  ];
  const rows = signed.map(
    ({ who, gave, got }) => markup`<tr><th scope="row">${who}</th><td>${gave}</td><td>${got}</td></tr>\n`,
  );
  return section("compromises", "Who gave what, for what", list(parts) || "No compromise was reached", [
    spoken.map(spokenCompromise),
    rows.length > 0 &&
      markup`<h3>What each signer gave up</h3>
<p class="aside">Worked out from first positions, not spoken. Each holds only as part of the whole package.</p>
<table><thead><tr><th scope="col">Signer</th><th scope="col">Gave up</th><th scope="col">In return</th></tr></thead><tbody>${rows}</tbody></table>`,
  ]);
}
