import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { list } from "../../../../../report/prose.js";
import type { ChecklistItem } from "../../checks/check.js";
import { type Checklists, inOrder } from "../../checks/checklists.js";
import { listInputs } from "../../findings/inputs.js";
import type { Trust } from "../../findings/trust.js";
import type { Proceedings } from "../../record/proceedings.js";
import { findingList, resultMark } from "./findings.js";

export function trustSection({ verdict, caveats }: Trust, checklists: Checklists): Markup {
  const tiles = inOrder(checklists).map(
    ({ title, result }) => markup`<li><a href="#${title.toLowerCase()}">${title}</a> ${resultMark(result)}</li>`,
  );
  return section("trust", "How far to trust it", verdict, [
    markup`<ul class="tiles lists">${tiles}</ul>`,
    findingList(caveats),
  ]);
}

/** The inputs that a model wrote, which the author has not vouched for. */
export function inputsTable(proceedings: Proceedings): Markup | false {
  const rows = listInputs(proceedings).map(
    ({ owner, derived, doubtful }) =>
      markup`<tr><th scope="row">${owner}</th><td>${doubtful.join("; ") || "None"}</td><td>${derived.join("; ") || "None"}</td></tr>\n`,
  );
  return (
    rows.length > 0 &&
    markup`<h3>Inputs that a model filled in</h3>
<table><thead><tr><th scope="col">For</th><th scope="col">Doubtful</th><th scope="col">Other derived parts</th></tr></thead><tbody>${rows}</tbody></table>`
  );
}

function check({ claim, result, evidence }: ChecklistItem): Markup {
  return markup`<div class="check">${resultMark(result)}<div><p>${claim}</p>${findingList(evidence)}</div></div>\n`;
}

export function checksSection(checklists: Checklists): Markup {
  const results = inOrder(checklists).flatMap(({ checks }) => checks.map(({ result }) => result));
  const of = (wanted: ChecklistItem["result"]): number => results.filter((result) => result === wanted).length;
  const parts = [
    `${of("passed")} of ${results.length} checks passed`,
    ...(of("failed") > 0 ? [`${of("failed")} failed`] : []),
    ...(of("unknown") > 0 ? [`${of("unknown")} cannot tell`] : []),
  ];
  return section(
    "checks",
    "Checklists, computed from the log",
    list(parts),
    inOrder(checklists).map(
      ({ title, checks }) => markup`<h3 id="${title.toLowerCase()}">${title}</h3>${checks.map(check)}`,
    ),
  );
}
