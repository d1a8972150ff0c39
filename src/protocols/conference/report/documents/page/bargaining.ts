import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { count } from "../../../../../report/prose.js";
import { buildBargaining, type DealWorth, type Descent } from "../../findings/bargaining.js";
import { capped } from "../../findings/finding.js";
import type { Proceedings } from "../../record/proceedings.js";
import { findingList } from "./findings.js";

const ASKS_SHOWN = 8;
const SCORES = new Intl.NumberFormat("en-GB", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 1,
  roundingPriority: "morePrecision",
} as Intl.NumberFormatOptions);

function score(value: DealWorth | undefined): string {
  if (value === null) return "Unknown";
  return value === undefined ? "None" : SCORES.format(value);
}

function row({ actor, asks, tabled, walkAway }: Descent): Markup {
  const all = asks.map(score);
  const shown = all.length > ASKS_SHOWN ? [...all.slice(0, 2), "…", ...all.slice(3 - ASKS_SHOWN)] : all;
  return markup`<tr><th scope="row">${actor}</th><td>${shown.join(" → ")}</td><td>${score(tabled)}</td><td>${score(walkAway)}</td></tr>\n`;
}

export function bargainingSection(proceedings: Proceedings): Markup {
  const { descents, caucuses, holds, alliances } = buildBargaining(proceedings);
  const lowered = descents.filter(({ asks }) => asks.some((ask) => ask !== null && ask < (asks[0] ?? 0))).length;
  const parts = [
    descents.length > 0 && `${lowered} of ${count(descents.length, "actor")} came down`,
    alliances.formed > 0 &&
      `${count(alliances.formed, "private alliance")} formed, and ${alliances.broken || "none"} broke`,
  ];
  const columns = [
    "Actor",
    "From its first positions, what it would sign",
    proceedings.deal ? "The deal" : "Last package",
    "Walk-away value",
  ];
  return section("bargaining", "Behind the offers", parts.filter(Boolean).join("; ") || "No private alliance formed", [
    descents.length > 0 &&
      markup`<p class="aside">In each actor’s own scores, which nobody else saw. Rows cannot be compared with each other. An option that an actor invented has no score, so a package with one is of unknown worth.</p>
<div class="scroll"><table class="figures"><thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>${descents.map(row)}</tbody></table></div>`,
    markup`<div class="moves">${findingList([...capped(caucuses, 12), ...capped(holds, 12)])}</div>`,
  ]);
}
