import { drawHeat, type HeatCell } from "../../../../../drawings/heat.js";
import { type Markup, markup } from "../../../../../drawings/markup.js";
import { section } from "../../../../../report/page.js";
import { count, percent } from "../../../../../report/prose.js";
import { capped } from "../../findings/finding.js";
import { buildNetwork, type Network } from "../../findings/network.js";
import type { Proceedings } from "../../record/proceedings.js";
import { findingList } from "./findings.js";

function toCell(link: Network["links"][number][number]): HeatCell {
  if (!link) return { share: 0, figure: "–" };
  const [first, last] = [percent(link.first), percent(link.last)];
  return first === last
    ? { share: link.last, figure: last }
    : { share: link.last, figure: `${first} → ${last}`, mark: "changed during the run" };
}

export function networkSection(proceedings: Proceedings): Markup {
  const { actors } = proceedings;
  const { links, changes } = buildNetwork(proceedings);
  const levels = new Set(links.flat().flatMap((link) => (link ? [link.first, link.last].map(percent) : [])));
  const rows = links.map((row, seat) => ({ label: actors[seat] ?? "", cells: row.map(toCell) }));
  const heading =
    changes.length > 0
      ? `Trust changed over ${count(changes.length, "claim or promise", "claims and promises")}`
      : "No claim or promise was put to the test, so trust did not change";
  return section("credence", "Who believes whom", heading, [
    levels.size > 1 &&
      markup`${drawHeat({ corner: "Listener ↓, speaker →", columns: actors, rows })}
<p class="aside">The share of a speaker’s point that each listener lets count, on the average topic. It starts at 50% unless the author set it.</p>`,
    markup`<div class="moves">${findingList(capped(changes, 12))}</div>`,
  ]);
}
